"""What one replica's output and exit code say of its failure, before the others' are looked at."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from torchstep.job.diagnosis.cause import Advice, Fault
from torchstep.job.diagnosis.known_errors import Contact, Known, look_up
from torchstep.job.diagnosis.log_records import ChildExit, Error, Line, Log, Worth, read_log

TAIL_BYTES = 32 * 1024
"""How much of a replica's output is worth reading."""
KILLED = 137
_BUS_ERROR, _SEGFAULT, _TERMINATED = 135, 139, 143
_KEPT_LINES, _LINES_AFTER = 100, 2
_CONNECTION = re.compile(r"(?i)connection (?:closed|reset|refused|aborted)|broken pipe")
_SAYS_NOTHING = re.compile(
    r"Fatal Python error: Aborted|terminate called (?:recursively|without)[^\n]*$"
    r"|terminate called after throwing an instance of '[\w:]+'$"
)
_C10D = re.compile(
    r"\[[EF][^\]]*(?:ProcessGroup|TCPStore|socket|FlightRecorder|Utils)\w*\.[ch]pp:\d+\]"
)
_FAILED_RANKS = re.compile(r"CheckpointException ranks: ?dict_keys\(\[([\d, ]+)\]")
_BY_SIGNAL = {
    KILLED: (Fault.MEMORY, Advice.SUSPECT_MEMORY),
    _BUS_ERROR: (Fault.MEMORY, Advice.SUSPECT_SHARED_MEMORY),
    _TERMINATED: (Fault.PLATFORM, Advice.NONE),
}


class Blame(IntEnum):
    OWN = 1
    CONNECTION = 2
    """A connection broke, to a peer or to something else."""
    PEER = 3


class Reading(NamedTuple):
    blame: Blame = Blame.OWN
    fault: Fault = Fault.PROGRAM
    advice: Advice = Advice.NONE
    contact: Contact | None = None
    lines: tuple[Line, ...] = ()
    message: str = ""
    """Of the error that counts. Empty if there is none."""
    rank: int | None = None
    child: ChildExit | None = None
    ranks: frozenset[int] = frozenset()
    """Those that are known to be in this replica."""
    waits: str = ""
    """The text of all its errors, which may tell whom it waited for."""


@lru_cache(maxsize=512)
def read_output(output: str, code: int | None) -> Reading:
    """`code` is None for a replica that still runs."""
    log = read_log(output[-TAIL_BYTES:])
    code = log.child.code if log.child else code
    errors = _fatal_errors(log, code)
    judged = [(_judge(error, log), error) for error in errors]
    best = min(
        judged,
        key=lambda each: (each[0].blame, each[0].fault == Fault.PROGRAM, not each[1].files),
        default=None,
    )
    # Losing a peer raises or aborts. It never kills, and an abort in process 1 ends with 139.
    aborts = any(error.aborts for error in log.errors)
    was_killed = code in (KILLED, _BUS_ERROR) or (code == _SEGFAULT and not aborts)
    if best and not (was_killed and best[0].blame != Blame.OWN):
        reading, error = best
        reading = reading._replace(lines=_quoted(error, log), rank=error.rank)
    else:
        reading = Reading(
            lines=tuple(sorted({*log.others, *_relevant_warnings(log)}))[-_KEPT_LINES:]
        )
    if reading.blame == Blame.OWN and reading.fault == Fault.PROGRAM:
        reading = _with_circumstances(reading, log, code)
    return reading._replace(
        child=log.child,
        rank=log.child.rank if reading.rank is None and log.child else reading.rank,
        ranks=frozenset(error.rank for error in log.errors if error.rank is not None),
        waits="\n".join(text for error in log.errors for text in error.messages),
    )


def _fatal_errors(log: Log, code: int | None) -> list[Error]:
    """Without those that the program has outlived."""
    said = [error for error in log.errors if not _says_nothing(error.messages[0])]
    errors = [error for error in said if not error.is_incidental]
    fatal = [e for e in errors if e.is_uncaught or e.lines[-1].number > log.progress_at]
    if fatal or code is None:
        return fatal
    # Python ends with 1 on an exception, so the last one counts however much follows it.
    if code == 1 and errors and _judge(errors[-1], log).blame == Blame.OWN:
        return errors[-1:]
    return [error for error in said if error.lines[-1].number > log.progress_at]


def _says_nothing(message: str) -> bool:
    """c10d logs many lines that only accompany an error, and other ones in every release."""
    if _C10D.match(message):
        return "with exception" not in message and not look_up(message)
    return bool(_SAYS_NOTHING.match(message))


def _judge(error: Error, log: Log) -> Reading:
    """By the root of the chain, unless only a later link is telling."""
    message = "\n".join(error.messages)
    relayed = _FAILED_RANKS.search(message)
    if relayed and error.rank is not None and str(error.rank) not in relayed[1].split(", "):
        return Reading(Blame.PEER, Fault.LOST_PEER, contact=Contact.LOST, message=message)
    root, whole = look_up(error.messages[0]), look_up(message)
    known = whole if whole and not (whole.contact and error.files and not root) else root
    if known and known.contact:  # NCCL gives the cause of its own failure only in a warning.
        known = _warned_of(log, error.speaker) or known
    if known:
        blame = Blame.PEER if known.contact else Blame.OWN
        return Reading(blame, known.fault, known.advice, known.contact, message=message)
    if _CONNECTION.search(error.messages[0]):
        if any("/torch/distributed/" in file for file in error.files[-1:]):
            return Reading(Blame.PEER, Fault.LOST_PEER, contact=Contact.LOST, message=message)
        return Reading(Blame.CONNECTION, message=message)
    return Reading(message=message)


def _relevant_warnings(log: Log) -> list[Line]:
    """The last warnings that name a fault of the machine. The driver's may look like any line."""
    drivers = (line for line in log.others if "NVRM" in line.text)
    late = (line for line in (*log.warnings, *drivers) if line.number > log.progress_at)
    faults = ((line, look_up(line.text)) for line in late)
    return [
        line for line, known in faults if known and known.fault in (Fault.HARDWARE, Fault.MEMORY)
    ]


def _warned_of(log: Log, speaker: str) -> Known | None:
    lines = (line for line in _relevant_warnings(log) if line.speaker in ("", speaker))
    return next((look_up(line.text) for line in lines), None)


def _with_circumstances(reading: Reading, log: Log, code: int | None) -> Reading:
    """For a failure whose own error, if it has one, is not a known one."""
    is_cudas = bool(re.search(r"(?i)cuda|nccl|gpu", reading.message))
    last_words = () if reading.message else (look_up(line.text) for line in reading.lines[-3:])
    known = next((each for each in last_words if each and not each.contact), None)
    if known := known or (_warned_of(log, "") if is_cudas else None):
        return reading._replace(fault=known.fault, advice=known.advice)
    if code in _BY_SIGNAL and (not reading.message or "Fatal Python" in reading.message):
        fault, advice = _BY_SIGNAL[code]
        return reading._replace(fault=fault, advice=advice)
    return reading


def _quoted(error: Error, log: Log) -> tuple[Line, ...]:
    first, last = error.lines[0].number, error.lines[-1].number
    own = [line for line in log.others if line.speaker == error.speaker]
    before = [line for line in own if line.number < first]
    after = (
        [] if error.is_uncaught else [line for line in own if line.number > last][-_LINES_AFTER:]
    )
    warnings = [line._replace(worth=Worth.OWN_FRAME) for line in _relevant_warnings(log)[-1:]]
    lines = (*before[-_KEPT_LINES:], *error.lines, *after, *warnings)
    return tuple(sorted({line.number: line for line in lines}.values()))


def best_lines(lines: tuple[Line, ...], count: int) -> list[str]:
    """The errors, then the user's own frames, then the rest, each from the end. In their order."""
    ranked = sorted(lines, key=lambda line: (line.worth, line.number), reverse=True)
    return [line.text for line in sorted(ranked[:count])]
