"""Tells the replica that failed on its own account from those that only lost their peer."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from torchstep.job.diagnosis.cause import Advice, Cause, Reason, Stall
from torchstep.job.diagnosis.replica import KUBEFLOW_INIT, Exit, Replica
from torchstep.job.diagnosis.wording import describe_frame, plain_text
from torchstep.job.spec.model import Job

TAIL_BYTES = 32 * 1024
"""How much of a failed replica's output is worth reading."""
_LINE_LIMIT = 300

_ERROR_LINE = r"(\[\w+\]: ?)?(?:[\w.]*(?:Error|Exception|Interrupt)\b| *what\(\):)"
_CONNECTION = (
    r"(?i)connection (?:closed|reset|refused|was likely closed)|broken pipe|socket timeout"
    r"|remote process exited|ncclRemoteError|Watchdog caught collective operation timeout"
    r"|Timed out (?:waiting \d+ms for|after \d+ seconds waiting for clients)|wait timeout after"
    r"|client socket has (?:timed out|failed to connect)|failed to recv, got 0 bytes"
    r"|Dist(?:Network|Store)Error|Rendezvous(?:Closed|Connection|Timeout)Error"
)
_TORCH_TRANSPORT = r"(?i)gloo|nccl|c10d|TCPStore|torch\.distributed|Rendezvous|closed by peer"
_TORCHRUN_VERDICT = r"failed \(exitcode: (-?\d+)\) local_rank: (\d+)"
_TORCHRUN_NOISE = r"Sending process \d+ closing signal"

_KNOWN_ERRORS = {
    Advice.GPU_MEMORY: r"(?i)CUDA (?:error: )?out of memory|torch\.(?:cuda\.)?OutOfMemoryError",
    Advice.SHARED_MEMORY: (
        r"(?i)insufficient shared memory|out of shared memory|unable to allocate shared memory"
        r"|/dev/shm/nccl|unable to write to file </torch_|while creating shared memory segment"
    ),
}
KILLED = 137
_SEGFAULT = 139


class Blame(IntEnum):
    OUT_OF_MEMORY = 0
    OWN = 1
    CONNECTION = 2
    """A connection broke, to a peer or to something else."""
    PEER = 3


class _Reading(NamedTuple):
    blame: Blame
    lines: tuple[str, ...]
    local_rank: int | None = None
    """The process of torchrun that a signal killed."""
    local_exit_code: int = 0


def is_bystander(exit: Exit) -> bool:
    return _read(exit).blame >= Blame.CONNECTION


def blames_peer(exit: Exit) -> bool:
    """Stricter than `is_bystander`: the error comes from the distributed machinery itself."""
    return _read(exit).blame == Blame.PEER


def first_failure(replicas: Iterable[Replica]) -> Replica | None:
    """Of the replicas whose last run failed, the first to do so on its own account."""

    def order(replica: Replica) -> tuple[int, float, int]:
        assert replica.exit
        blame = _read(replica.exit).blame
        return max(blame, Blame.OWN), replica.exit.at, blame

    return min((r for r in replicas if r.failure), key=order, default=None)


def explain(job: Job, replica: Replica) -> Cause:
    """The cause of a replica's last failure."""
    exit = replica.exit
    assert exit
    reading, line_count = _read(exit), job.settings.log_lines
    reason = Reason.OUT_OF_MEMORY if exit.out_of_memory else Reason.EXITED
    return Cause(
        Reason.STALLED if exit.stall else reason,
        replica.name,
        replica.node,
        exit.at,
        exit.code,
        init_container=exit.init_container,
        local_rank=reading.local_rank,
        local_exit_code=reading.local_exit_code,
        has_peers=len(job.slots) > 1,
        is_bystander=is_bystander(exit),
        stall=exit.stall and exit.stall._replace(stack=()),  # It is in the lines, if wanted.
        lines=reading.lines[-line_count:] if line_count else (),
        advice=_advice(replica, exit, reading),
    )


def stalled_exit(replica: Replica, stall: Stall, now: float) -> Exit:
    """How a replica's run ends when its job has stalled."""
    started_at = replica.running_since or now
    return Exit(KILLED, started_at, now, stall=stall, caused_stall=replica.name == stall.replica)


def _advice(replica: Replica, exit: Exit, reading: _Reading) -> Advice:
    if exit.stall:
        return Advice.NONE
    if exit.supervisor_failed:
        return Advice.TURN_OFF_SUPERVISOR
    if exit.out_of_memory:
        return Advice.RAISE_MEMORY
    text = "\n".join(reading.lines[-30:])
    for advice, pattern in _KNOWN_ERRORS.items():
        if re.search(pattern, text):
            return advice
    if reading.blame >= Blame.CONNECTION and replica.has_mesh_sidecar:
        return Advice.MESH_SIDECAR
    if reading.blame == Blame.PEER:
        return Advice.LOOK_AT_PEERS
    return Advice.SUSPECT_MEMORY if KILLED in (exit.code, reading.local_exit_code) else Advice.NONE


@lru_cache(maxsize=512)
def _read(exit: Exit) -> _Reading:
    if exit.stall:
        if not exit.caused_stall:
            return _Reading(Blame.PEER, ())
        stack = (plain_text(describe_frame(frame)) for frame in exit.stall.stack)
        return _Reading(Blame.OWN, tuple(map(_shortened, stack)))
    lines, child_code, local_rank = _program_lines(exit.message[-TAIL_BYTES:])
    local_exit_code = 128 - child_code if child_code < 0 else 0
    blame, speaker = _blame(lines)
    if exit.out_of_memory:
        blame = Blame.OUT_OF_MEMORY
    elif exit.init_container == KUBEFLOW_INIT:
        blame = Blame.PEER
    elif (local_exit_code or exit.code) in (KILLED, _SEGFAULT):
        # Losing a peer raises or aborts. It never kills or segfaults.
        blame, speaker = Blame.OWN, ""
    own = [line for line in lines if line.startswith(speaker)]
    quoted = tuple(map(_shortened, own[-100:]))
    return _Reading(blame, quoted, local_rank if local_exit_code else None, local_exit_code)


def _program_lines(output: str) -> tuple[list[str], int, int]:
    """The last run's lines without torchrun's epilogue, and the exit that torchrun reports."""
    # A progress bar redraws its line; only its last state is worth quoting.
    lines = (plain_text(line.rstrip().rpartition("\r")[2]) for line in output.split("\n"))
    kept = [line for line in lines if line.strip() and not re.search(_TORCHRUN_NOISE, line)]
    verdicts = [(i, m) for i, line in enumerate(kept) if (m := re.search(_TORCHRUN_VERDICT, line))]
    if not verdicts:
        return kept, 0, 0
    end, match = verdicts[-1]
    if not any("ChildFailedError" in line for line in kept[end:]):
        return kept[end + 1 :], 0, 0  # torchrun restarted its processes, and failed later.
    start = verdicts[-2][0] + 1 if len(verdicts) > 1 else 0
    return kept[start:end], int(match[1]), int(match[2])


def _blame(lines: list[str]) -> tuple[Blame, str]:
    """Judge by the last error of each rank. Also returns the prefix of the guilty rank's lines."""
    last = {m[1] or "": line for line in lines if (m := re.match(_ERROR_LINE, line))}
    # NCCL explains its error on the lines below it, and a crash in C++ raises none.
    below = " ".join(lines[-5:])
    judged = [
        (_blame_of(f"{error} {below}" if "NCCL" in error else error), prefix)
        for prefix, error in last.items()
    ]
    blame, prefix = min(judged, default=(_blame_of(below), ""))
    return blame, prefix if len(last) > 1 else ""


def _blame_of(error: str) -> Blame:
    if not re.search(_CONNECTION, error):
        return Blame.OWN
    return Blame.PEER if re.search(_TORCH_TRANSPORT, error) else Blame.CONNECTION


def _shortened(line: str) -> str:
    return line if len(line) <= _LINE_LIMIT else f"{line[:_LINE_LIMIT]}..."
