"""When a job has succeeded, and how long its other replicas have once the lead has."""

from torchstep.job.diagnosis import first_failure, is_bystander
from torchstep.job.history import History
from torchstep.job.replica import Replica
from torchstep.job.ruling import Ruling, View, time_limit
from torchstep.job.units import format_duration
from torchstep.job.verdict import Ending, Verdict, blame


def begins_to_finish(view: View, done: frozenset[str]) -> bool:
    job = view.job
    if job.has_chief:
        return job.lead.name in done
    return len(done) >= (len(job.slots) if job.elastic is None else 1)


def finish(view: View, history: History, since: float) -> Ruling:
    """Nothing restarts any more: training is over for the replica that finished at `since`."""
    job, done = view.job, history.done
    rest = {name: view.current.get(name) for name in job.slots if name not in done}
    if job.elastic is not None:
        rest = {name: r for name, r in rest.items() if r and _took_part(r, since)}
    if not rest or job.settings.success == "master":
        summary = f"{len(done)} of {len(job.slots)} replicas exited with code 0."
        return Ruling(history, Verdict(Ending.SUCCEEDED, summary))

    lead = job.lead.name if job.has_chief else min(done, default=job.lead.name)
    too_late = f"{lead} had already finished, so nothing was restarted."
    failed = (r for r in rest.values() if r and r.failure and (r.failed or r.failure.at >= since))
    first = first_failure(failed)
    for name, how in view.losses(history).items():
        if name in rest and not (first and first.exit and not is_bystander(first.exit)):
            return Ruling(history, Verdict(Ending.REPLICA_LOST, f"{name} {how}. {too_late}"))
    if first:
        return Ruling(history, blame(job, first, remark=too_late))
    limit = job.settings.finish_timeout
    summary = (
        f"{', '.join(list(rest)[:5])} had not finished {format_duration(limit)} after {lead} did. "
        "If the workers only idle, set torchstep/success: master; "
        "if they need longer, torchstep/finish-timeout."
    )
    return time_limit(history, view.now, since + limit, Verdict(Ending.FINISH_TIMEOUT, summary))


def _took_part(replica: Replica, end: float) -> bool:
    """Whether an elastic replica was still in the group when the first of them finished."""
    if (failure := replica.failure) and failure.started_at <= end <= failure.at:
        return not is_bystander(failure)
    return not replica.loss and replica.running_since is not None and replica.running_since <= end
