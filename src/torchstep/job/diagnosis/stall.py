"""Finds the ranks that the others wait for, by the counts of collectives or else by stacks."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from torchstep.job.diagnosis.cause import Frame, Place, Rank, RankGroup, Stall
from torchstep.job.diagnosis.collectives import RankCounts, standing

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
    waits: bool | None = None
    """Whether it waits for another rank, if the counts of collectives tell."""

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
        waits = bool(collectives) if self.waits is None else self.waits
        return Place(Frame(own.file.rpartition("/")[2], own.line, function), waits)


def diagnose_stall(
    timeout: float,
    dumps: Mapping[str, Sequence[StackDump]],
    counts: Mapping[str, Sequence[RankCounts]],
) -> Stall:
    """`dumps` has every running replica, in rank order."""
    counted, groups = standing(counts), defaultdict[Place, list[_Process]](list)
    waits = dict.fromkeys(counted.ahead, True) | dict.fromkeys(counted.culprits, False)
    for replica, processes in dumps.items():
        for process in _training_processes(replica, processes):
            process = process._replace(waits=waits.get((replica, process.rank.pid)))
            groups[process.place].append(process)
    if not groups:
        return Stall(timeout, next(iter(dumps)), is_counted=bool(counted.ahead))
    odd = [place for place, members in groups.items() if any(p.waits is False for p in members)]
    is_mismatch = not odd and (bool(counted.ahead) or _are_in_different_collectives(groups))
    odd = odd or list(filter(None, [_odd_place(groups)]))
    places = sorted(groups, key=lambda place: (place in odd, -len(groups[place])))
    # All groups of culprits would not fit, but at least one group that waits for them does.
    del places[max(_KEPT_GROUPS - len(odd), 1) : -max(min(len(odd), _KEPT_GROUPS - 1), 1)]

    def summarised(place: Place) -> RankGroup:
        ranks = tuple(process.rank for process in groups[place])
        is_named = len(ranks) <= (_NAMED_RANKS if place in odd else 1)
        return RankGroup(place, len(ranks), ranks if is_named else ())

    blamed = groups[places[-1] if odd else next(iter(groups))][0]
    stack = tuple(reversed(blamed.frames[:_KEPT_FRAMES]))
    summary = tuple(map(summarised, places))
    return Stall(
        timeout, blamed.rank.replica, summary, bool(odd), stack, bool(counted.ahead), is_mismatch
    )


def _are_in_different_collectives(places: Collection[Place]) -> bool:
    called = {place.frame.function for place in places if place.frame}
    is_between_two = called & {"send", "recv", "isend", "irecv", "batch_isend_irecv"}
    return all(place.in_collective for place in places) and len(called) > 1 and not is_between_two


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
