"""The life of a job, as a function of what is observed, what is remembered and the time.

The local runner and the operator carry out the same decisions. Whoever does must store the new
history before acting, and ask again on any change and at `wake_at`.
"""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from torchstep.job.finishing import begins_to_finish, finish
from torchstep.job.history import History
from torchstep.job.model import Job, Slot
from torchstep.job.recovery import RETRY_PAUSE, recover
from torchstep.job.replica import Outlook, Replica, Wait
from torchstep.job.ruling import Ruling, View, earliest, time_limit
from torchstep.job.units import format_duration
from torchstep.job.verdict import Ending, Verdict
from torchstep.job.waiting import limit_waiting, worst_wait

CLUSTER_PATIENCE = 60
"""How long a bystander's failure waits for its cause. A lost node takes most of that to show."""


class Phase(str, Enum):
    WAITING = "Waiting"
    RUNNING = "Running"
    RESTARTING = "Restarting"
    SUSPENDED = "Suspended"
    SUCCEEDED = "Succeeded"
    FAILED = "Failed"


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
    view = View.of(job, replicas, history, now)
    course = _suspend(history) if job.suspended else _judge(view, history, patience)
    view = View.of(job, replicas, course.history, now)
    missing = _missing(job, replicas, course.history)
    applies = missing or (obstacle and obstacle.outlook == Outlook.HOPELESS)
    wait = worst_wait(view, obstacle if applies else None)
    waiting = limit_waiting(view, course.history, wait)
    deadline = _limit_duration(view, course.history)
    history = waiting.history
    if verdict := course.verdict or deadline.verdict or waiting.verdict:
        return _end(job, replicas, history._replace(verdict=verdict, ended_at=now), now)

    # The pause keeps a node that rejects every pod from causing a storm of them.
    lost = [(r.created_at + RETRY_PAUSE, r) for r in view.current.values() if r.loss]
    remove = [*view.stale, *(r for at, r in lost if at <= now and r.name not in history.done)]
    remove += [r for r in course.retry if not r.restarts_in_place]
    old_gang = any(r.attempt not in (None, history.attempt) for r in view.stale)
    timers = (course.wake_at, waiting.wake_at, deadline.wake_at, *(t for t, _ in lost if t > now))
    return Decision(
        history,
        *_describe(view, history, wait),
        start=() if old_gang else missing,
        rerun=tuple(r for r in course.retry if r.restarts_in_place),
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


def _suspend(history: History) -> Ruling:
    if history.started_at is None:
        return Ruling(history)
    return Ruling(history.next_attempt("")._replace(started_at=None))


def _judge(view: View, history: History, patience: float) -> Ruling:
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
        return history._replace(tally=history.refund, refund=None)
    return history if view.stale else history._replace(refund=None)


def _limit_duration(view: View, history: History) -> Ruling:
    deadline = view.job.deadline
    if deadline is None or history.started_at is None:
        return Ruling(history)
    verdict = Verdict(
        Ending.DEADLINE, f"The job passed its deadline of {format_duration(deadline)}."
    )
    return time_limit(history, view.now, history.started_at + deadline, verdict)


def _missing(job: Job, replicas: Sequence[Replica], history: History) -> tuple[Slot, ...]:
    if job.suspended or (history.done and job.elastic is not None):
        return ()
    taken = history.done.union(replica.name for replica in replicas)
    return tuple(slot for name, slot in job.slots.items() if name not in taken)


def _describe(view: View, history: History, wait: Wait | None) -> tuple[Phase, str]:
    reason = wait.reason if wait else ""
    if view.job.suspended:
        return Phase.SUSPENDED, reason
    if history.finishing_since is not None:
        left = len(view.job.slots) - len(history.done)
        hint = " If the workers only idle, set torchstep/success: master." * view.job.has_chief
        return Phase.RUNNING, f"Waiting for {left} more to finish.{hint} {reason}".strip()
    if history.setback and (history.waiting_since is not None or (view.failed and history.seen)):
        if stuck := next((r for r in view.stale if r.unreachable), None):
            reason = f"Waiting for {stuck.name} to leave a node that does not answer."
        return Phase.RESTARTING, f"{reason} {history.setback}".strip()
    return Phase.RUNNING if history.waiting_since is None else Phase.WAITING, reason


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
