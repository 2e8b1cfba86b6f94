"""What a step does to make up for Kubeflow's operators.

Their conditions come first. The step also runs the lifecycle itself, on the live job. That explains
the waiting, ends what those operators never would, and restarts a job that was resized.
"""

from torchstep.job.diagnosis.cause import Cause, Reason
from torchstep.job.diagnosis.failures import explain, first_failure
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.diagnosis.wording import describe_cause, describe_wait
from torchstep.job.lifecycle.decision import CLUSTER_PATIENCE, Decision, decide
from torchstep.job.lifecycle.finishing import as_trained
from torchstep.job.lifecycle.phase import Phase
from torchstep.job.lifecycle.recovery import await_culprit
from torchstep.job.lifecycle.view import View, has_other_size
from torchstep.job.lifecycle.waiting import worst_wait
from torchstep.job.spec.units import format_duration
from torchstep.step.assessment import Action, Assessment, Memory, Observation, with_conditions
from torchstep.step.state import Condition

OPERATOR_GRACE = 30
"""How long an operator gets to give a verdict that it is going to give."""
_SETTLING = 2
_RESIZE_LIMIT = 10 * 60
_KUBEFLOW_DECLARES = (Ending.SUCCEEDED, Ending.REPLICA_FAILED, Ending.BACKOFF_LIMIT)
_BY_OUR_RULES = (
    Ending.SUCCEEDED,
    Ending.REPLICA_FAILED,
    Ending.REPLICA_LOST,
    Ending.FINISH_TIMEOUT,
)
_IRREVOCABLE = (Ending.REPLICA_FAILED, Ending.BACKOFF_LIMIT, Ending.CRASH_LOOP)
_RESIZED = Cause(Reason.RESIZED)
_OURS_ALONE = "Running. Only torchstep's operator detects stalls or restarts in place."


def assess(seen: Observation, memory: Memory) -> Assessment:
    """For a job that its operator has not ended."""
    job, state, replicas, now = seen.job, seen.state, seen.replicas, seen.now
    # A queue restarts a resized job itself, and owns `suspend`.
    if _was_resized(seen, memory) and not (job.suspended or state.is_queued):
        message = describe_cause(_RESIZED)
        return Assessment(
            Memory(memory.history), Phase.RESTARTING, message, action=Action.SUSPEND_FOR_RESIZE
        )
    memory = _brought_up_to_date(seen, memory)
    decision = decide(job, replicas, memory.history, now, obstacle=seen.surroundings.obstacle)
    verdict = _proven(seen, memory) or decision.history.verdict
    if verdict and not job.kind.all_replicas_exit and verdict.ending in _BY_OUR_RULES:
        decision, verdict = _left_to_its_operator(seen, memory, verdict), None
    if verdict is None:
        phase, message = with_conditions(state, decision.phase, decision.message)
        if replicas and (job.settings.stall_timeout or job.settings.restart == "in-place"):
            message = message or _OURS_ALONE
        memory = Memory(decision.history, memory.culprit)
        return Assessment(memory, phase, message, wake_at=decision.wake_at)
    grace = OPERATOR_GRACE if verdict.ending in _KUBEFLOW_DECLARES else _SETTLING
    due = memory.overdue[0] if memory.overdue else now + grace
    if now >= due:
        return Assessment.ended(memory, verdict)
    phase = Phase.RUNNING if any(r.started for r in replicas) else Phase.WAITING
    return Assessment(
        memory._replace(overdue=(due, verdict)), phase, verdict.summary(), wake_at=due
    )


def finish_resize(seen: Observation, memory: Memory) -> Assessment:
    """Suspending is the one way to have all pods replaced without Kubeflow counting a failure."""
    since = seen.now if memory.silent_since is None else memory.silent_since
    history = memory.history.next_attempt()._replace(started_at=None)
    resized = describe_cause(_RESIZED)
    if not seen.job.suspended or ("Suspended" in seen.state.conditions and not seen.replicas):
        action = Action.RESUME_AFTER_RESIZE
        return Assessment(Memory(history), Phase.RESTARTING, resized, action=action)
    limit = _RESIZE_LIMIT + max(role.grace for role in seen.job.roles.values())
    if seen.now >= since + limit:
        note = f"Its operator did not remove the old pods within {format_duration(limit)}."
        return Assessment.ended(memory, Verdict(Ending.NEVER_STARTED, note, _RESIZED))
    message = f"{resized} Waiting for its operator to remove the old pods."
    memory = Memory(history, silent_since=since)
    return Assessment(memory, Phase.RESTARTING, message, wake_at=since + limit)


def assess_ending(seen: Observation, memory: Memory) -> Assessment:
    """For a job that its operator has called a success or a failure."""
    memory = _brought_up_to_date(seen, memory)
    if failed := seen.state.conditions.get("Failed"):
        return _explain_failure(seen, failed, memory)
    if proven := _proven(seen, memory):
        return Assessment.ended(memory, proven)
    return _confirm_success(seen, seen.state.conditions["Succeeded"], memory)


def _was_resized(seen: Observation, memory: Memory) -> bool:
    job = as_trained(seen.job, seen.replicas, memory.history)
    return any(has_other_size(job, replica) for replica in seen.replicas)


def _brought_up_to_date(seen: Observation, memory: Memory) -> Memory:
    started_at = seen.state.started_at or memory.history.started_at
    return memory._replace(
        history=memory.history._replace(started_at=started_at),
        culprit=first_failure(seen.replicas) or memory.culprit,
    )


def _proven(seen: Observation, memory: Memory) -> Verdict | None:
    """A verdict that stands even if its evidence is deleted. Others may be due to a suspension."""
    verdict = memory.overdue[1] if memory.overdue and not seen.job.suspended else None
    return verdict if verdict and verdict.ending in _IRREVOCABLE else None


def _left_to_its_operator(seen: Observation, memory: Memory, verdict: Verdict) -> Decision:
    """It has other rules for these endings, and may yet replace the pod."""
    view = View.of(seen.job, seen.replicas, memory.history, seen.now)
    wait, has_failed = worst_wait(view, seen.surroundings.obstacle), verdict.cause
    note = describe_cause(has_failed) if has_failed and has_failed.exit_code else ""
    history = memory.history._replace(started=frozenset())
    return Decision(history, Phase.RUNNING, describe_wait(wait) if wait else note)


def _explain_failure(seen: Observation, failed: Condition, memory: Memory) -> Assessment:
    job, first = seen.job, memory.culprit

    def ended(ending: Ending, cause: Cause | None = None) -> Assessment:
        note = failed.message or ("" if cause else "The job failed.")
        return Assessment.ended(memory, Verdict(ending, note, cause))

    if "deadline" in failed.message.replace(job.name, ""):  # Kubeflow's reason is the same for all.
        return ended(Ending.DEADLINE)
    if _was_resized(seen, memory):
        return ended(Ending.REPLICA_LOST, _RESIZED)
    for replica in seen.replicas:
        if (loss := replica.disruption) and replica.started:
            cause = Cause(loss.reason, replica.name, replica.node, failed.at, detail=loss.detail)
            return ended(Ending.REPLICA_LOST, cause)
    if first is None:
        return ended(Ending.REPLICA_FAILED)
    view = View.of(job, seen.replicas, memory.history, seen.now)
    if held := await_culprit(view, memory.history, first, CLUSTER_PATIENCE):
        return Assessment(memory, Phase.RUNNING, failed.message, wake_at=held.wake_at)
    return ended(Ending.REPLICA_FAILED, explain(job, first, seen.replicas))


def _confirm_success(seen: Observation, succeeded: Condition, memory: Memory) -> Assessment:
    """Kubeflow's operator looks at the Master alone, so wait for the pods it leaves running."""
    job, replicas, history = seen.job, seen.replicas, memory.history
    present = {r.name for r in replicas if not r.leaving or r.disruption or r.failed}
    if job.clean_pod_policy == "None":  # Then it was not the operator that deleted the others.
        present |= history.started | {replica.name for replica in replicas}
    if not job.kind.all_replicas_exit:  # Only those that decide have to end, for their results.
        deciders = {slot.name for slot in job.kind.deciders(job)}
        present = {r.name for r in replicas if r.running} & deciders
    history = history._replace(
        started=history.started | present,
        done=history.done | (job.slots.keys() - present),
        finishing_since=history.finishing_since or min(seen.now, succeeded.at),
        waiting_since=None,
        verdict=None,
    )
    # The deadline is the operator's to judge, and it has.
    decision = decide(job.with_run_policy(activeDeadlineSeconds=None), replicas, history, seen.now)
    if verdict := decision.history.verdict:
        excused = verdict.succeeded and len(present) < len(job.slots)
        verdict = verdict._replace(note=succeeded.message) if excused else verdict
        return Assessment.ended(memory, verdict)
    return Assessment(
        Memory(decision.history), Phase.RUNNING, decision.message, wake_at=decision.wake_at
    )
