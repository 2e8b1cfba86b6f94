"""The life of a job, as a function of what is observed, what is remembered and the time.

The local runner and the operator carry out the same decisions. Whoever does must store the new
history before acting, and ask again on any change and at `wake_at`.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from torchstep.job.diagnosis.cause import Cause, Reason
from torchstep.job.diagnosis.replica import Outlook, Replica, Wait
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.lifecycle.finishing import as_trained, begins_to_finish, finish
from torchstep.job.lifecycle.history import History
from torchstep.job.lifecycle.phase import Phase, describe
from torchstep.job.lifecycle.recovery import RETRY_PAUSE, recover, replace_outdated
from torchstep.job.lifecycle.view import RuleResult, View, earliest, is_outdated, time_limit
from torchstep.job.lifecycle.waiting import limit_waiting, worst_wait
from torchstep.job.spec.model import Job, Slot

CLUSTER_PATIENCE = 60
"""How long a bystander's failure waits for its cause. A lost node takes most of that to show."""


class Decision(NamedTuple):
    history: History
    phase: Phase
    message: str = ""
    start: tuple[Slot, ...] = ()
    rerun: tuple[Replica, ...] = ()
    """To run again in the same pod. On a cluster the kubelet does it unasked."""
    stop: tuple[Replica, ...] = ()
    """To stop and keep, so that their logs stay readable."""
    remove: tuple[Replica, ...] = ()
    wait: Wait | None = None
    wake_at: float | None = None
    expired: bool = False
    """Whether the job has outlived its TTL."""


def decide(
    job: Job,
    replicas: Sequence[Replica],
    history: History,
    now: float,
    *,
    obstacle: Wait | None = None,
    patience: float = CLUSTER_PATIENCE,
) -> Decision:
    """What to do now. `obstacle` is whatever keeps missing replicas from being created."""
    if history.verdict:
        return _end(job, replicas, history, now)
    # Pods from the future mean that the history was lost, as by `kubectl replace`.
    history = history._replace(attempt=max([history.attempt, *(r.attempt or 0 for r in replicas)]))
    job = as_trained(job, replicas, history)
    view = View.of(job, replicas, history, now)
    course = _suspend(view, history) if job.suspended else _judge(view, history, patience)
    view = View.of(job, replicas, course.history, now)
    missing = _missing(job, replicas, course.history)
    applies = missing or (obstacle and obstacle.outlook == Outlook.HOPELESS)
    wait = worst_wait(view, obstacle if applies else None)
    waiting = limit_waiting(view, course.history, wait)
    deadline = _limit_duration(view, course.history)
    history = waiting.history
    if verdict := course.verdict or deadline.verdict or waiting.verdict:
        return _end(job, replicas, history.with_verdict(verdict, view.started_at, now), now)

    # The pause keeps a node that rejects every pod from causing a storm of them.
    lost = [(r.created_at + RETRY_PAUSE, r) for r in view.current.values() if r.loss]
    remove = [*view.stale, *(r for at, r in lost if at <= now and r.name not in history.done)]
    remove += [r for r in course.retry if not r.restarts_container]
    old_gang = any(
        r.attempt not in (None, history.attempt) or is_outdated(job, history, r) for r in view.stale
    )
    timers = (course.wake_at, waiting.wake_at, deadline.wake_at, *(t for t, _ in lost if t > now))
    return Decision(
        history,
        *describe(view, history, wait),
        start=() if old_gang else missing,
        rerun=tuple(r for r in course.retry if r.restarts_container),
        remove=tuple(r for r in remove if not r.leaving),
        wait=wait,
        wake_at=earliest(timers),
    )


def wind_down(
    replicas: Iterable[Replica], clean_pod_policy: str
) -> tuple[tuple[Replica, ...], tuple[Replica, ...]]:
    """The replicas of an ended job to stop, and those to remove."""
    stop, remove = [], []
    for replica in (r for r in replicas if not r.leaving):
        unwanted = clean_pod_policy == "Running" or not replica.scheduled
        if clean_pod_policy == "All" or (replica.alive and unwanted):
            remove.append(replica)
        elif replica.alive and not replica.stopped:
            stop.append(replica)
    return tuple(stop), tuple(remove)


def _suspend(view: View, history: History) -> RuleResult:
    if history.started_at is None:
        return RuleResult(history)
    ended = view.ended_by(Cause(Reason.SUSPENDED, at=view.now))
    return RuleResult(history.with_attempt(ended).next_attempt()._replace(started_at=None))


def _judge(view: View, history: History, patience: float) -> RuleResult:
    if history.finishing_since is None and (restarted := replace_outdated(view, history)):
        return RuleResult(restarted)
    history = _note_progress(view, history)
    if history.finishing_since is not None:
        return finish(view, history, history.finishing_since)
    return recover(view, history, patience)


def _note_progress(view: View, history: History) -> History:
    job, now, current = view.job, view.now, view.current
    started = history.started.union(name for name, r in current.items() if r.has_begun)
    started = started.intersection(job.slots)
    done = history.done.union(name for name, r in current.items() if r.succeeded)
    done = done.intersection(job.slots)
    has_gathered = history.started or len(started | done) >= job.required
    history = history._replace(
        started_at=now if history.started_at is None else history.started_at,
        started=started if has_gathered else frozenset(),
        done=done,
    )
    if history.finishing_since is None and begins_to_finish(view, done):
        leaders = [job.lead.name] if job.has_chief else list(done)
        exits = (r.exit.at for name in leaders if (r := current.get(name)) and r.exit)
        history = history._replace(finishing_since=min(exits, default=now))
    if history.refund and any(r.disruption or r.unreachable for r in view.stale):
        return history._replace(failures=history.refund, refund=None)
    return history if view.stale else history._replace(refund=None)


def _limit_duration(view: View, history: History) -> RuleResult:
    deadline = view.job.deadline
    if deadline is None or history.started_at is None:
        return RuleResult(history)
    verdict = Verdict(Ending.DEADLINE, limit=deadline)
    return time_limit(history, view.now, history.started_at + deadline, verdict)


def _missing(job: Job, replicas: Sequence[Replica], history: History) -> tuple[Slot, ...]:
    if job.suspended or (history.done and job.elastic is not None):
        return ()
    taken = history.done.union(replica.name for replica in replicas)
    return tuple(slot for name, slot in job.slots.items() if name not in taken)


def _end(job: Job, replicas: Sequence[Replica], history: History, now: float) -> Decision:
    verdict = history.verdict
    assert verdict
    expiry = None if job.ttl is None or job.suspended else history.ended_at + job.ttl
    expired = expiry is not None and now >= expiry
    stop, remove = wind_down(replicas, job.clean_pod_policy)
    return Decision(
        history,
        Phase.SUCCEEDED if verdict.succeeded else Phase.FAILED,
        verdict.report(),
        stop=stop,
        remove=remove,
        wake_at=None if expired else expiry,
        expired=expired,
    )
