"""Tells the replica that failed on its own account from those that only lost their peer."""

import re
import signal
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from torchstep.job.replica import KUBEFLOW_INIT, Exit, Replica

TAIL_BYTES = 32 * 1024
"""How much of a failed replica's output is worth reading."""
_LINE_LIMIT = 300
STALLED = "torchstep: stalled: "
"""Starts the last line of the replica that a stall is blamed on. The verdict follows."""
WAITED_FOR_STALLED = "torchstep: stopped, since the job stalled."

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
_ESCAPES = r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"

_KNOWN_CAUSES = {
    r"(?i)CUDA (?:error: )?out of memory|torch\.(?:cuda\.)?OutOfMemoryError": (
        "The GPU ran out of memory: lower the batch size, or shard the model."
    ),
    r"(?i)insufficient shared memory|out of shared memory|unable to allocate shared memory"
    r"|/dev/shm/nccl|unable to write to file </torch_|while creating shared memory segment": (
        "/dev/shm is too small: mount an emptyDir with medium: Memory there."
    ),
}


class Blame(IntEnum):
    OUT_OF_MEMORY = 0
    OWN = 1
    CONNECTION = 2
    """A connection broke, to a peer or to something else."""
    PEER = 3


class Cause(NamedTuple):
    """The failure that a report is about."""

    replica: str
    exit_code: int
    how: str
    lines: tuple[str, ...]
    advice: str = ""


class _Reading(NamedTuple):
    blame: Blame
    lines: tuple[str, ...]
    child: str = ""
    """How torchrun says its process died, which its own exit code hides."""
    stall: str = ""


def plain_text(text: str) -> str:
    """Text without the control codes that would act on a terminal."""
    return re.sub(_ESCAPES, "", text)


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


def explain(replica: Replica, line_count: int) -> Cause:
    exit = replica.exit
    assert exit
    reading = _read(exit)
    how = _ending(exit.code)
    if exit.out_of_memory:
        how = f"ran out of memory (OOMKilled, exit code {exit.code})"
    if exit.init_container:
        how += f" in init container {exit.init_container}"
    if reading.stall:
        how = f"stalled. {reading.stall.rstrip('.')}"
    if reading.child:
        how += f" after {reading.child}"
    lines = reading.lines[-line_count:] if line_count else ()
    return Cause(replica.name, exit.code, how, lines, _advice(replica, exit, reading))


def _ending(code: int) -> str:
    names = {128 + known.value: known.name for known in signal.Signals}
    if code in names:
        return f"was killed by {names[code]} (exit code {code})"
    return f"exited with code {code}"


def _advice(replica: Replica, exit: Exit, reading: _Reading) -> str:
    if reading.blame == Blame.OUT_OF_MEMORY:
        return "Raise its memory limit, or lower the batch size or the data loader's workers."
    if reading.stall:
        return ""
    text = "\n".join(reading.lines[-30:])
    for pattern, advice in _KNOWN_CAUSES.items():
        if re.search(pattern, text):
            return advice
    if reading.blame >= Blame.CONNECTION and replica.has_mesh_sidecar:
        return (
            "A service mesh sidecar may be blocking the rendezvous: label the pods "
            'sidecar.istio.io/inject: "false", or annotate them linkerd.io/inject: disabled.'
        )
    if reading.blame == Blame.PEER:
        return "This error only says that a peer went away or hung; look at the other replicas."
    if exit.code == 137 or "SIGKILL" in reading.child:
        return "An unexplained SIGKILL most often means that memory ran out."
    return ""


@lru_cache(maxsize=512)
def _read(exit: Exit) -> _Reading:
    lines, child_code, local_rank = _program_lines(exit.message[-TAIL_BYTES:])
    if lines and lines[-1].startswith((STALLED, WAITED_FOR_STALLED)):
        stall = lines.pop().partition(STALLED)[2][:1000]
        blame = Blame.OWN if stall else Blame.PEER
        return _Reading(blame, tuple(map(_shortened, lines[-100:])), stall=stall)
    child = f"local rank {local_rank} {_ending(128 - child_code)}" if child_code < 0 else ""
    blame, speaker = _blame(lines)
    if exit.out_of_memory:
        blame = Blame.OUT_OF_MEMORY
    elif exit.init_container == KUBEFLOW_INIT:
        blame = Blame.PEER
    elif (128 - child_code if child else exit.code) in (137, 139):
        # Losing a peer raises or aborts. It never kills or segfaults.
        blame, speaker = Blame.OWN, ""
    own = [line for line in lines if line.startswith(speaker)]
    return _Reading(blame, tuple(map(_shortened, own[-100:])), child)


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
