"""Why a job has not started, and how long each kind of waiting may last."""

from torchstep.job.diagnosis.replica import Outlook, Wait
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.lifecycle.history import History
from torchstep.job.lifecycle.view import RuleResult, View, time_limit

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
    unlisted = (r for r in view.stale if view.job.kind.adds_pods())
    waits = {r.name: r.wait for r in (*view.current.values(), *unlisted) if r.wait and not r.loss}
    if not waits:
        return None
    gravity = list(Outlook).index
    name, worst = max(waits.items(), key=lambda item: gravity(item[1].outlook))
    return worst._replace(replica=name, others=len(waits) - 1)


def limit_waiting(view: View, history: History, wait: Wait | None) -> RuleResult:
    job, now = view.job, view.now
    if wait and wait.outlook == Outlook.HOPELESS:
        return RuleResult(history, Verdict(Ending.INVALID, wait=wait))
    up = history.done | {name for name, r in view.current.items() if r.started and not r.loss}
    if len(up) >= job.required:
        return RuleResult(history._replace(waiting_since=None, stuck_since=None))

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
        return RuleResult(history)
    verdict = Verdict(Ending.NEVER_STARTED, limit=limit, wait=wait)
    return time_limit(history, now, since + limit, verdict)
