"""What the lifecycle's rules are given, and what they give back."""

from collections.abc import Iterable
from typing import NamedTuple

from torchstep.job.history import History
from torchstep.job.model import Job
from torchstep.job.replica import NODE_LOST, Replica
from torchstep.job.verdict import Verdict


class View(NamedTuple):
    """A job at one moment, with the replicas that count and those that are left over."""

    job: Job
    now: float
    current: dict[str, Replica]
    stale: list[Replica]

    @classmethod
    def of(cls, job: Job, replicas: Iterable[Replica], history: History, now: float) -> "View":
        def counts(replica: Replica) -> bool:
            if job.suspended or replica.name not in job.slots:
                return False
            if replica.attempt is None:  # It cannot say whether a suspension left it behind.
                return not replica.leaving or replica.name in history.started
            return replica.attempt == history.attempt

        replicas = list(replicas)
        found = {replica.name: replica for replica in replicas if counts(replica)}
        current = {name: found[name] for name in job.slots if name in found}
        return cls(job, now, current, [r for r in replicas if found.get(r.name) is not r])

    @property
    def failed(self) -> list[Replica]:
        return [replica for replica in self.current.values() if replica.failed and not replica.loss]

    def losses(self, history: History) -> dict[str, str]:
        """The unfinished replicas that had started and were then taken away, and how."""
        losses = {name: r.loss for name, r in self.current.items() if r.loss and r.started}
        losses |= dict.fromkeys(sorted(history.started - self.current.keys()), "was deleted")
        if self.failed:  # A quiet node may still be training, but not once its peers fail.
            losses |= {name: NODE_LOST for name, r in self.current.items() if r.unreachable}
        return {name: how for name, how in losses.items() if name not in history.done}


class Ruling(NamedTuple):
    history: History
    verdict: Verdict | None = None
    wake_at: float | None = None
    retry: tuple[Replica, ...] = ()


def time_limit(history: History, now: float, at: float, verdict: Verdict) -> Ruling:
    """A verdict that falls at a certain time, unless things change first."""
    return Ruling(history, verdict) if now >= at else Ruling(history, wake_at=at)


def earliest(moments: Iterable[float | None]) -> float | None:
    return min((moment for moment in moments if moment is not None), default=None)
