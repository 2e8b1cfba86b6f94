"""Who waits for whom, by torch's own count of the collectives that each rank has entered."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

Process = tuple[str, int]
"""A replica, and a process ID in it."""


class GroupCount(NamedTuple):
    group: str
    entered: int


class RankCounts(NamedTuple):
    """What `supervisor.stacks` tells of one process."""

    pid: int
    unchanged_for: float
    groups: tuple[GroupCount, ...]
    still_for: float
    """How long its main thread has been at one instruction."""


class Standing(NamedTuple):
    ahead: frozenset[Process]
    """They are in a collective that another member of its group has not entered."""
    behind: frozenset[Process]

    @property
    def culprits(self) -> frozenset[Process]:
        """One that is behind in one group only because it waits in another is none."""
        return self.behind - self.ahead


def standing(counts: Mapping[str, Sequence[RankCounts]]) -> Standing:
    groups: dict[str, dict[Process, int]] = {}
    for replica, ranks in counts.items():
        for rank in ranks:
            for group, entered in rank.groups:
                groups.setdefault(group, {})[replica, rank.pid] = entered
    ahead: set[Process] = set()
    behind: set[Process] = set()
    for members in groups.values():
        # Under NCCL, ranks that wait may have queued different numbers of collectives.
        least, most = min(members.values()), max(members.values())
        ahead.update(process for process, entered in members.items() if entered > least)
        behind.update(process for process, entered in members.items() if entered == least < most)
    return Standing(frozenset(ahead), frozenset(behind))


def idle_for(counts: Mapping[str, Sequence[RankCounts]], silences: Iterable[float]) -> float:
    """How long a job has made no progress. Output counts as progress only while no rank waits."""
    ahead = standing(counts).ahead
    ranks = [(replica, rank) for replica, each in counts.items() for rank in each]
    # gloo counts sends too, so a rank that is ahead waits only if it also stands still.
    waits = [rank.still_for for replica, rank in ranks if (replica, rank.pid) in ahead]
    return min([max([*waits, min(silences)]), *(rank.unchanged_for for _, rank in ranks)])
