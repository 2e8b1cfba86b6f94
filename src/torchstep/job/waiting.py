"""Why a job has not started, and how long each kind of waiting may last."""

from torchstep.job.history import History
from torchstep.job.replica import Outlook, Wait
from torchstep.job.ruling import Ruling, View, time_limit
from torchstep.job.units import format_duration
from torchstep.job.verdict import Ending, Verdict

FIXABLE_LIMIT = 10 * 60
SUSPENDED = Wait("The job is suspended, by hand or by a queue.")


def refusal(message: str) -> Wait:
    """What it means that the API server would not create one of a job's objects."""
    if "exceeded quota" in message or "already exists" in message:
        return Wait(message, Outlook.PATIENT)
    return Wait(message, Outlook.HOPELESS if " is invalid: " in message else Outlook.FIXABLE)


def worst_wait(view: View, obstacle: Wait | None) -> Wait | None:
    """The gravest reason for waiting, naming the first replica that has it."""
    if view.job.suspended:
        return SUSPENDED
    if obstacle:
        return obstacle
    # A TrainJob's runtime adds pods that the job does not list.
    unlisted = () if view.job.kind.replicas_field else view.stale
    waits = {r.name: r.wait for r in (*view.current.values(), *unlisted) if r.wait and not r.loss}
    if not waits:
        return None
    gravity = list(Outlook).index
    name, worst = max(waits.items(), key=lambda item: gravity(item[1].outlook))
    more = f" ({len(waits) - 1} more waiting)" if len(waits) > 1 else ""
    return worst._replace(reason=f"{name} {worst.reason.rstrip('.')}{more}.")


def limit_waiting(view: View, history: History, wait: Wait | None) -> Ruling:
    job, now = view.job, view.now
    if wait and wait.outlook == Outlook.HOPELESS:
        return Ruling(history, Verdict(Ending.INVALID, wait.reason))
    up = history.done | {name for name, r in view.current.items() if r.started and not r.loss}
    if len(up) >= job.required:
        return Ruling(history._replace(waiting_since=None, stuck_since=None))

    stuck = wait is not None and wait.outlook == Outlook.FIXABLE
    history = history._replace(
        waiting_since=now if history.waiting_since is None else history.waiting_since,
        stuck_since=(now if history.stuck_since is None else history.stuck_since)
        if stuck
        else None,
    )
    if job.settings.start_timeout is not None:
        limit, since = job.settings.start_timeout, history.waiting_since
    else:
        limit, since = FIXABLE_LIMIT, history.stuck_since
    if since is None:
        return Ruling(history)
    summary = (
        f"The job did not start within {format_duration(limit)}. {wait.reason if wait else ''}"
    )
    return time_limit(history, now, since + limit, Verdict(Ending.NEVER_STARTED, summary.strip()))
