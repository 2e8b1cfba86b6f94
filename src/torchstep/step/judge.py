"""Finds out which operator runs a step's job, if any does, and assesses the job accordingly."""

from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.lifecycle.phase import Phase
from torchstep.job.lifecycle.view import earliest
from torchstep.job.spec.units import format_duration
from torchstep.step import other_operators, our_operator
from torchstep.step.assessment import Assessment, Memory, Observation, with_conditions

SILENCE_NOTICE = 10
SILENCE_LIMIT = 5 * 60
BLIND_SILENCE_LIMIT = 30 * 60


def assess(seen: Observation, memory: Memory) -> Assessment:
    job, state = seen.job, seen.state
    if state.finished:
        if state.history and state.history.verdict:
            return Assessment.ended(memory, state.history.verdict)
        # Kubeflow's operator may have taken the job over from ours.
        memory = memory._replace(history=state.history or memory.history)
        return other_operators.assess_ending(seen, memory)
    if job.managed_elsewhere:
        return Assessment(memory, *with_conditions(state, Phase.WAITING, ""))
    if state.is_resizing:
        return other_operators.finish_resize(seen, memory)
    if state.history is not None or any(r.attempt is not None for r in seen.replicas):
        return our_operator.assess(seen, memory)
    if state.conditions or seen.replicas or seen.surroundings.obstacle or job.suspended:
        return other_operators.assess(seen, memory)
    return _assess_silence(seen, memory)


def _assess_silence(seen: Observation, memory: Memory) -> Assessment:
    job, around, now = seen.job, seen.surroundings, seen.now
    since = now if memory.silent_since is None else memory.silent_since
    memory = memory._replace(silent_since=since)
    limit = job.settings.start_timeout
    if limit is None and not around.operator_lives:
        limit = SILENCE_LIMIT if around.events_readable else BLIND_SILENCE_LIMIT
    advice = (
        "An operator is at work on other jobs, so it may have a backlog."
        if around.operator_lives
        else f"Check that an operator for {job.kind.name}s is running and watches {job.namespace}."
    )
    if limit is not None and now >= since + limit:
        note = f"No operator picked the job up within {format_duration(limit)}. {advice}"
        return Assessment.ended(memory, Verdict(Ending.NEVER_STARTED, note))
    end = None if limit is None else since + limit
    if now < since + SILENCE_NOTICE:
        wake_at = earliest([end, since + SILENCE_NOTICE])
        return Assessment(memory, Phase.WAITING, "Submitted.", wake_at=wake_at)
    message = f"No operator has picked the job up. {advice}"
    return Assessment(memory, Phase.WAITING, message, wake_at=end)
