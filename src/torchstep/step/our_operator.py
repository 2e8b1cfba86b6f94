"""A job under torchstep's operator, which is its only judge for as long as it lives.

The step works out what the operator is about to do, but only to explain the waiting and to notice
that nothing happens. It then asks the operator for a sign of life. Only if none comes does the step
give the verdict that is due, so that a dead operator cannot leave GPUs running.
"""

from torchstep.job.lifecycle.decision import decide
from torchstep.job.lifecycle.history import History
from torchstep.job.lifecycle.phase import Phase
from torchstep.step.assessment import Action, Assessment, Memory, Observation, with_conditions

_PROBE_AFTER = 5
_ANSWER_TIME = 25
_PROBE_AGAIN = 60
"""An operator may have its reasons to wait, since it hears from supervisors and we do not."""
_STOOD_IN = "The operator did not respond, so the step has judged the job itself."
_CANNOT_RESTART = (
    "The job has to restart, but the operator does not respond. Check that it is running."
)


def assess(seen: Observation, memory: Memory) -> Assessment:
    state, now = seen.state, seen.now
    stored = state.history or History(started_at=state.started_at, waiting_since=state.started_at)
    decision = decide(seen.job, seen.replicas, stored, now, obstacle=stored.obstacle)
    verdict = decision.history.verdict
    if not verdict and decision.history.restarts == stored.restarts:
        shown = with_conditions(state, decision.phase, decision.message)
        return Assessment(Memory(), *shown, wake_at=decision.wake_at)

    since = now if memory.silent_since is None else memory.silent_since
    memory = memory._replace(silent_since=since)
    phase = Phase.RUNNING if any(replica.started for replica in seen.replicas) else Phase.WAITING
    is_late = now >= since + _PROBE_AFTER
    message = (
        f"The operator has yet to judge this: {verdict.summary()}" if verdict and is_late else ""
    )
    waiting = Assessment(memory, *with_conditions(state, phase, message))
    if not state.is_probed or memory.probed_at is None:
        due = since + _PROBE_AFTER if memory.probed_at is None else memory.probed_at + _PROBE_AGAIN
        if now < due:
            return waiting._replace(wake_at=due)
        probed = memory._replace(probed_at=now)
        return waiting._replace(memory=probed, wake_at=now, action=Action.PROBE_OPERATOR)
    if now < memory.probed_at + _ANSWER_TIME:
        return waiting._replace(wake_at=memory.probed_at + _ANSWER_TIME)
    if verdict:
        return Assessment.ended(memory, verdict if stored.verdict else verdict.with_note(_STOOD_IN))
    return waiting._replace(message=_CANNOT_RESTART, wake_at=decision.wake_at)
