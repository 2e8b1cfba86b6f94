"""What the lifecycle's rules are given, and what they give back."""

from collections.abc import Iterable
from typing import NamedTuple

from torchstep.job.diagnosis.cause import Cause, Reason
from torchstep.job.diagnosis.failures import explain
from torchstep.job.diagnosis.replica import Loss, Replica
from torchstep.job.diagnosis.verdict import Verdict
from torchstep.job.lifecycle.history import Attempt, History
from torchstep.job.spec.model import Job


def has_other_size(job: Job, replica: Replica) -> bool:
    """Whether a replica was told that the job has another number of replicas than it has now."""
    return job.elastic is None and replica.job_size not in (None, len(job.slots))


def is_outdated(job: Job, history: History, replica: Replica) -> bool:
    """Whether only a new pod can run this replica as the job now needs it."""
    return has_other_size(job, replica) or (history.without_supervisor and replica.supervised)


class View(NamedTuple):
    """A job at one moment, with the replicas that count and those that are left over."""

    job: Job
    now: float
    current: dict[str, Replica]
    stale: list[Replica]

    @classmethod
    def of(cls, job: Job, replicas: Iterable[Replica], history: History, now: float) -> "View":
        def counts(replica: Replica) -> bool:
            if job.suspended or replica.name not in job.slots or is_outdated(job, history, replica):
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

    @property
    def started_at(self) -> float | None:
        """When the first of the replicas began its latest run."""
        replicas = self.current.values() or self.stale
        return earliest(replica.run_started_at for replica in replicas)

    def explain(self, first: Replica) -> Cause:
        return explain(self.job, first, self.current.values())

    def ended_by(self, cause: Cause) -> Attempt:
        return Attempt(self.started_at, self.now, cause)

    def losses(self, history: History) -> list[Cause]:
        """Of the unfinished replicas that had started and were then taken away."""
        losses = {name: r.loss for name, r in self.current.items() if r.loss and r.started}
        losses |= dict.fromkeys(sorted(history.started - self.current.keys()), Loss(Reason.DELETED))
        if self.failed:  # A quiet node may still be training, but not once its peers fail.
            quiet = (name for name, replica in self.current.items() if replica.unreachable)
            losses |= dict.fromkeys(quiet, Loss(Reason.NODE_LOST))
        nodes = {name: replica.node for name, replica in self.current.items()}
        return [
            Cause(loss.reason, name, nodes.get(name, ""), self.now, detail=loss.detail)
            for name, loss in losses.items()
            if name not in history.done
        ]


class RuleResult(NamedTuple):
    history: History
    verdict: Verdict | None = None
    wake_at: float | None = None
    retry: tuple[Replica, ...] = ()


def time_limit(history: History, now: float, at: float, verdict: Verdict) -> RuleResult:
    """A verdict that falls at a certain time, unless things change first."""
    return RuleResult(history, verdict) if now >= at else RuleResult(history, wake_at=at)


def earliest(moments: Iterable[float | None]) -> float | None:
    return min((moment for moment in moments if moment is not None), default=None)
