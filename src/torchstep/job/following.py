"""How a step judges a job that an operator runs.

The operator's conditions come first. The step also runs the lifecycle itself, without acting on
it: that explains the waiting, and ends what Kubeflow's operator, or a dead one, never would.
"""

from collections.abc import Sequence
from typing import NamedTuple

from torchstep.job.diagnosis import first_failure
from torchstep.job.history import History
from torchstep.job.lifecycle import CLUSTER_PATIENCE, Decision, Phase, decide
from torchstep.job.model import Job
from torchstep.job.recovery import await_culprit
from torchstep.job.replica import Replica, Wait
from torchstep.job.ruling import View, earliest
from torchstep.job.state import Condition, JobState
from torchstep.job.units import format_duration
from torchstep.job.verdict import Ending, Verdict, blame
from torchstep.job.waiting import worst_wait

SILENCE_NOTICE = 10
SILENCE_LIMIT = 5 * 60
BLIND_SILENCE_LIMIT = 30 * 60
OPERATOR_GRACE = 30
"""How long an operator gets to give a verdict that it is going to give."""
_SETTLING = 2
_KUBEFLOW_DECLARES = (Ending.SUCCEEDED, Ending.REPLICA_FAILED, Ending.BACKOFF_LIMIT)
_BY_OUR_RULES = (
    Ending.SUCCEEDED,
    Ending.REPLICA_FAILED,
    Ending.REPLICA_LOST,
    Ending.FINISH_TIMEOUT,
)
_IRREVOCABLE = (Ending.REPLICA_FAILED, Ending.BACKOFF_LIMIT, Ending.CRASH_LOOP)


class Signs(NamedTuple):
    """What the cluster shows around a job."""

    obstacle: Wait | None = None
    operator_lives: bool = False
    events_readable: bool = True


class Memory(NamedTuple):
    """Kubeflow's operator deletes pods as it pleases, so what they showed has to be kept."""

    history: History = History()
    overdue: tuple[float, Verdict] | None = None
    """When to give a verdict that the replicas have shown and the operator has not."""
    culprit: Replica | None = None
    silent_since: float | None = None


class Assessment(NamedTuple):
    memory: Memory
    phase: Phase
    message: str = ""
    verdict: Verdict | None = None
    wake_at: float | None = None

    @property
    def text(self) -> str:
        return self.verdict.report() if self.verdict else self.message


def assess(
    job: Job, state: JobState, replicas: Sequence[Replica], signs: Signs, memory: Memory, now: float
) -> Assessment:
    ours = state.history is not None or any(r.attempt is not None for r in replicas)
    history = (state.history or History()) if ours else memory.history
    if state.finished and history.verdict:
        return _ended(memory, history.verdict)
    history = history._replace(started_at=state.started_at or history.started_at)
    memory = memory._replace(history=history, culprit=first_failure(replicas) or memory.culprit)
    # Anything else may yet turn out to be a suspension, or the operator's history lagging.
    if memory.overdue and (ours or job.suspended or memory.overdue[1].ending not in _IRREVOCABLE):
        proven = None
    else:
        proven = memory.overdue and memory.overdue[1]
    if failed := state.conditions.get("Failed"):
        return _explain_failure(job, failed, replicas, memory, now)
    if succeeded := state.conditions.get("Succeeded"):
        if proven:
            return _ended(memory, proven)
        return _confirm_success(job, succeeded, replicas, memory, now)
    if job.managed_elsewhere:
        return Assessment(memory, *_by_conditions(state, Decision(history, Phase.WAITING)))
    if not (state.conditions or replicas or signs.obstacle or job.suspended):
        return _judge_silence(job, signs, memory, now)

    decision = decide(job, replicas, history, now, obstacle=signs.obstacle)
    verdict = proven or decision.history.verdict
    if verdict and not job.kind.all_finish and verdict.ending in _BY_OUR_RULES:
        # Its operator has other rules for these, and may yet replace the pod.
        wait = worst_wait(View.of(job, replicas, history, now), signs.obstacle)
        note = wait.reason if wait else verdict.summary if verdict.cause else ""
        decision, verdict = (
            Decision(history._replace(started=frozenset()), Phase.RUNNING, note),
            None,
        )
    if verdict is None:
        memory = Memory(decision.history, culprit=memory.culprit)
        phase, message = _by_conditions(state, decision)
        if (
            replicas
            and not ours
            and (job.settings.stall_timeout or job.settings.restart == "in-place")
        ):
            message = (
                message or "Running. Only torchstep's operator detects stalls or restarts in place."
            )
        return Assessment(memory, phase, message, wake_at=decision.wake_at)
    grace = OPERATOR_GRACE if ours or verdict.ending in _KUBEFLOW_DECLARES else _SETTLING
    due = memory.overdue[0] if memory.overdue else now + grace
    if now >= due:
        return _ended(memory, verdict)
    phase = Phase.RUNNING if any(r.started for r in replicas) else Phase.WAITING
    return Assessment(memory._replace(overdue=(due, verdict)), phase, verdict.summary, wake_at=due)


def _ended(memory: Memory, verdict: Verdict) -> Assessment:
    return Assessment(memory, Phase.SUCCEEDED if verdict.succeeded else Phase.FAILED, "", verdict)


def _by_conditions(state: JobState, decision: Decision) -> tuple[Phase, str]:
    phase, conditions = decision.phase, state.conditions
    if phase == Phase.WAITING and "Restarting" in conditions:
        phase = Phase.RESTARTING
    elif phase == Phase.WAITING and "Running" in conditions:
        phase = Phase.RUNNING
    if decision.message or decision.phase == Phase.RUNNING:
        return phase, decision.message
    latest = [condition.message for condition in conditions.values()]
    return phase, latest[-1] if latest else "Waiting for its manager to start it."


def _judge_silence(job: Job, signs: Signs, memory: Memory, now: float) -> Assessment:
    since = now if memory.silent_since is None else memory.silent_since
    memory = memory._replace(silent_since=since)
    limit = job.settings.start_timeout
    if limit is None and not signs.operator_lives:
        limit = SILENCE_LIMIT if signs.events_readable else BLIND_SILENCE_LIMIT
    advice = (
        "An operator is at work on other jobs, so it may have a backlog."
        if signs.operator_lives
        else f"Check that an operator for {job.kind.name}s is running and watches {job.namespace}."
    )
    if limit is not None and now >= since + limit:
        summary = f"No operator picked the job up within {format_duration(limit)}. {advice}"
        return _ended(memory, Verdict(Ending.NEVER_STARTED, summary))
    end = None if limit is None else since + limit
    if now < since + SILENCE_NOTICE:
        wake_at = earliest([end, since + SILENCE_NOTICE])
        return Assessment(memory, Phase.WAITING, "Submitted.", wake_at=wake_at)
    message = f"No operator has picked the job up. {advice}"
    return Assessment(memory, Phase.WAITING, message, wake_at=end)


def _explain_failure(
    job: Job, failed: Condition, replicas: Sequence[Replica], memory: Memory, now: float
) -> Assessment:
    if "deadline" in failed.message.replace(job.name, ""):
        return _ended(memory, Verdict(Ending.DEADLINE, failed.message))
    view = View.of(job, replicas, memory.history, now)
    for replica in replicas:
        if replica.disruption and replica.started:
            summary = f"{replica.name} {replica.disruption}. {failed.message}"
            return _ended(memory, Verdict(Ending.REPLICA_LOST, summary))
    first = memory.culprit
    if first is None:
        return _ended(memory, Verdict(Ending.REPLICA_FAILED, failed.message or "The job failed."))
    if held := await_culprit(view, memory.history, first, CLUSTER_PATIENCE):
        return Assessment(memory, Phase.RUNNING, failed.message, wake_at=held.wake_at)
    return _ended(memory, blame(job, first, remark=failed.message))


def _confirm_success(
    job: Job, succeeded: Condition, replicas: Sequence[Replica], memory: Memory, now: float
) -> Assessment:
    """Kubeflow's operator looks at the Master alone, so wait for the pods it leaves running."""
    history = memory.history
    present = {r.name for r in replicas if not r.leaving or r.disruption or r.failed}
    if job.clean_pod_policy == "None":  # Then it was not the operator that deleted the others.
        present |= history.started | {replica.name for replica in replicas}
    if not job.kind.all_finish:  # Only those that decide have to have ended, for their results.
        present = {r.name for r in replicas if r.running} & {slot.name for slot in job.deciders}
    history = history._replace(
        started=history.started | present,
        done=history.done | (job.slots.keys() - present),
        finishing_since=history.finishing_since or min(now, succeeded.at),
        waiting_since=None,
        verdict=None,
    )
    # The deadline is the operator's to judge, and it has.
    decision = decide(job.with_run_policy(activeDeadlineSeconds=None), replicas, history, now)
    if verdict := decision.history.verdict:
        excused = verdict.succeeded and len(present) < len(job.slots)
        return _ended(memory, verdict._replace(summary=succeeded.message) if excused else verdict)
    return Assessment(
        Memory(decision.history), Phase.RUNNING, decision.message, None, decision.wake_at
    )
