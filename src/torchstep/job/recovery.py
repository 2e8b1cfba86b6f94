"""What follows when a replica fails or is lost: a restart, or the end of the job."""

from torchstep.job.diagnosis import blames_peer, first_failure, is_bystander
from torchstep.job.history import QUICK_FAILURE, History
from torchstep.job.replica import Replica
from torchstep.job.ruling import Ruling, View, earliest
from torchstep.job.verdict import Ending, Verdict, blame

RETRY_PAUSE = 1
_START_SPREAD = 5
"""Replicas that start within this many seconds of a failure started together with it."""


def recover(view: View, history: History, patience: float) -> Ruling:
    losses = view.losses(history)
    for name, how in losses.items():
        if view.job.slots[name].role.restart_policy == "Never":
            summary = f"{name} {how}, and restartPolicy is Never."
            return Ruling(history, Verdict(Ending.REPLICA_LOST, summary))
    adopted = any(replica.attempt is None for replica in view.current.values())
    if not view.job.restarts_together or adopted:
        return _recover_alone(view, history, losses, patience)
    for name, how in losses.items():
        return Ruling(history.next_attempt(f"{name} {how}."))
    first = first_failure(view.failed)
    if not first:
        return Ruling(history)
    return await_culprit(view, history, first, patience) or _recover_together(view, history, first)


def await_culprit(view: View, history: History, first: Replica, patience: float) -> Ruling | None:
    """Hold still while only bystanders have failed: the culprit may be about to show."""
    assert first.exit
    until = first.exit.at + patience
    others_run = any(r.running and r is not first for r in view.current.values())
    if others_run and view.now < until and is_bystander(first.exit):
        return Ruling(history, wake_at=until)
    return None


def _is_permanent(view: View, replica: Replica) -> bool:
    assert replica.exit
    policy = view.job.slots[replica.name].role.restart_policy
    # A bystander's exit code says nothing of whether its peer's failure would repeat.
    is_excused = len(view.job.slots) > 1 and blames_peer(replica.exit)
    return policy == "Never" or (
        policy == "ExitCode" and replica.exit.code < 128 and not is_excused
    )


def _recover_together(view: View, history: History, first: Replica) -> Ruling:
    job, exit = view.job, first.exit
    assert exit
    verdict = blame(job, first)
    if _is_permanent(view, first):
        return Ruling(history, verdict)
    restarted = history.next_attempt(verdict.report())
    if not history.started:
        # One false start is free. After another we wait for the missing replicas, or else a
        # quick crash beside a slow start would loop for ever without being counted.
        if history.false_start:
            return Ruling(history)
        if view.now < exit.at + _START_SPREAD:
            return Ruling(history, wake_at=exit.at + _START_SPREAD)
        return Ruling(restarted._replace(false_start=True))
    if history.gave_up_waiting(exit):
        return Ruling(restarted)
    tally = history.tally.add(1, quick=exit.at - exit.started_at < QUICK_FAILURE)
    if overrun := tally.overrun(job):
        return Ruling(history._replace(tally=tally), blame(job, first, *overrun))
    return Ruling(restarted._replace(tally=tally, refund=history.tally))


def _recover_alone(view: View, history: History, losses: dict[str, str], patience: float) -> Ruling:
    job = view.job
    for name, how in losses.items():
        history = history.with_loss(name, how, view.now)
    history = history._replace(started=history.started.intersection(view.current))
    if any(_is_permanent(view, replica) for replica in view.failed):
        first = first_failure(view.failed)
        assert first
        return await_culprit(view, history, first, patience) or Ruling(history, blame(job, first))

    uids = {replica.uid for replica in view.current.values()}
    history = history._replace(seen={uid: n for uid, n in history.seen.items() if uid in uids})
    news = [
        r for r in view.current.values() if r.failure and r.failures > history.seen.get(r.uid, 0)
    ]
    if first := first_failure(news):
        counted = history.with_failure(first, view.now)
        for replica in (r for r in news if r is not first):
            counted = counted.with_failure(replica, view.now)
        # The run that ends a loop may be a bystander's, seen a moment before the culprit's.
        if overrun := counted.tally.overrun(job):
            held = await_culprit(view, history, first, patience)
            return held or Ruling(counted, blame(job, first, *overrun))
        history = counted
        if first.exit and not (history.setback and is_bystander(first.exit)):
            history = history._replace(setback=blame(job, first).report())
    due = [(r.exit.at + RETRY_PAUSE, r) for r in view.failed if r.exit]
    return Ruling(
        history,
        wake_at=earliest(at for at, _ in due if at > view.now),
        retry=tuple(replica for at, replica in due if at <= view.now),
    )
