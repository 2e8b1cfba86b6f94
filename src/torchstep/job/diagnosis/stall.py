"""Reads the stacks of a silent job, and finds the rank that the others wait for."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from torchstep.job.diagnosis.cause import Frame, Place, Rank, RankGroup, Stall

# The bounds keep what a replica says from filling the job's record.
_FRAME = r'^  File "(.{0,500})", line (\d{1,9}) in (.{0,500})$'
_PLUMBING = (
    r"/torch/|/lib(?:64)?/python[\d.]+t?/(?!(?:site|dist)-packages/)|^<frozen |/bin/torchrun$"
)
_HELPER = (
    r"/torch/utils/data/_utils/worker\.py|/compile_worker/|/(?:resource_tracker|forkserver)\.py"
)
_LAUNCHER = r"/torch/distributed/elastic/agent/|/torch/multiprocessing/spawn\.py join"
_AWAITS_CHILD = r"/subprocess\.py|/multiprocessing/process\.py join"
_KEPT_GROUPS, _NAMED_RANKS, _KEPT_FRAMES = 4, 4, 8


class StackDump(NamedTuple):
    """What `supervisor.stacks` tells of one process."""

    pid: int
    ancestors: tuple[int, ...]
    rank: str
    stopped: bool
    dump: str


class _Process(NamedTuple):
    rank: Rank
    frames: list[Frame]
    """Of the main thread, innermost first."""
    stopped: bool

    def is_in(self, pattern: str) -> bool:
        return any(re.search(pattern, f"{frame.file} {frame.function}") for frame in self.frames)

    @property
    def place(self) -> Place:
        """The line of the user's own code, and the collective that it calls, if it calls one."""
        if not self.frames:
            return Place(stopped=self.stopped)
        own = next((f for f in self.frames if not re.search(_PLUMBING, f.file)), self.frames[0])
        collectives = [f for f in self.frames if f.file.endswith("/distributed_c10d.py")]
        function = collectives[-1].function if collectives else own.function
        return Place(Frame(own.file.rpartition("/")[2], own.line, function), bool(collectives))


def diagnose_stall(timeout: float, dumps: Mapping[str, Sequence[StackDump]]) -> Stall:
    """`dumps` has every running replica, in rank order."""
    groups: dict[Place, list[_Process]] = {}
    for replica, processes in dumps.items():
        for process in _training_processes(replica, processes):
            groups.setdefault(process.place, []).append(process)
    if not groups:
        return Stall(timeout, next(iter(dumps)))
    odd = _odd_place(groups)
    places = sorted(groups, key=lambda place: (place == odd, -len(groups[place])))
    del places[_KEPT_GROUPS - 1 : -1]

    def summarised(place: Place) -> RankGroup:
        ranks = tuple(process.rank for process in groups[place])
        is_named = len(ranks) <= (_NAMED_RANKS if place == odd else 1)
        return RankGroup(place, len(ranks), ranks if is_named else ())

    blamed = groups[odd or next(iter(groups))][0]
    stack = tuple(reversed(blamed.frames[:_KEPT_FRAMES]))
    return Stall(timeout, blamed.rank.replica, tuple(map(summarised, places)), bool(odd), stack)


def _training_processes(replica: str, dumps: Iterable[StackDump]) -> list[_Process]:
    """Without those that launch or serve them."""
    working: list[_Process] = []
    ancestors: set[int] = set()
    for each in dumps:
        main_thread = re.split(r"^(?:Current t|T)hread 0x", each.dump, flags=re.MULTILINE)[-1]
        found = re.findall(_FRAME, main_thread, re.MULTILINE)
        frames = [Frame(file, int(line), function) for file, line, function in found]
        process = _Process(Rank(replica, each.pid, each.rank[:9]), frames, each.stopped)
        if not process.is_in(_HELPER):
            working.append(process)
            ancestors.update(each.ancestors)
    # One that waits for another program, such as a download, is itself the rank.
    kept = [
        p
        for p in working
        if not (p.is_in(_LAUNCHER) or (p.is_in(_AWAITS_CHILD) and p.rank.pid in ancestors))
    ] or working
    # Processes that a script starts itself all inherit its RANK.
    uses = Counter(process.rank.number for process in kept)
    return [
        p if uses[p.rank.number] == 1 else p._replace(rank=p.rank._replace(number="")) for p in kept
    ]


def _odd_place(groups: Mapping[Place, list[_Process]]) -> Place | None:
    """Of those that cannot answer, else of those outside a collective, else of the fewest."""

    def innocence(place: Place) -> tuple[bool, bool, int]:
        return place.frame is not None, place.in_collective, len(groups[place])

    first, *others = sorted(groups, key=innocence)
    if not others:
        return first if len(groups[first]) == 1 else None
    return first if innocence(first) < innocence(others[0]) else None
