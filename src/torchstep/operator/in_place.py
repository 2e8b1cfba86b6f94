"""Restarts a gang inside its pods.

The lifecycle needs no rule of its own for this. It is shown the processes in place of the pods:
to remove a replica is to stop its process, after which it counts as gone, and to start one is to
tell the idle supervisor. So no process starts until every one of the old attempt is dead.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable
from functools import partial

from torchstep.job import marks
from torchstep.job.history import History
from torchstep.job.lifecycle import Decision
from torchstep.job.model import Job
from torchstep.job.replica import Replica
from torchstep.job.ruling import earliest
from torchstep.job.supervision import Report, as_reported, out_of_reach, with_finished
from torchstep.kube.errors import ApiError, backoff
from torchstep.kube.pod_status import Pod
from torchstep.kube.pods import Pods
from torchstep.operator.supervisors import Supervisors
from torchstep.operator.writer import Writer

_PATIENCE = 15
"""How long a job's decisions wait for a supervisor's first word, or for its container's exit."""
_LOST_CONTACT = 90
_GIVE_UP = 360
"""How long a restart waits for a silent supervisor. The kubelet's back-off goes up to 300 s."""


class _Contact:
    def __init__(self) -> None:
        self.report: Report | None = None
        self.changed_at = self.heard_at = time.time()
        self.listener: asyncio.Task[None] | None = None


class InPlace:
    def __init__(
        self,
        supervisors: Supervisors,
        pods: Pods,
        writer: Writer,
        on_change: Callable[[str, str], None],
    ) -> None:
        self._supervisors, self._pods, self._writer = supervisors, pods, writer
        self._on_change = on_change
        self._contacts: dict[str, _Contact] = {}
        """By pod UID."""

    def close(self) -> None:
        for contact in self._contacts.values():
            if contact.listener:
                contact.listener.cancel()

    async def prepare(self, job: Job, history: History) -> float | None:
        """Listen to a job's supervisors, and let those go whose work is done.

        Returns a time if the pods do not tell the whole truth yet, and no decision should be made.
        """
        if not (supervised := self._supervised(job)):
            return None
        awaited = []
        for pod in supervised:
            if pod.replica.started and pod.replica.uid not in self._contacts:
                contact = self._contacts[pod.replica.uid] = _Contact()
                contact.listener = asyncio.create_task(self._listen(pod, contact))
            if pod.replica.running and not pod.replica.loss and not self._report(pod.replica):
                awaited.append(pod)
        finished = self._finished(job, history)
        # Until the end a restart may still need the replicas that have finished.
        done = history.done.union(finished)
        if job.lead.name in done if job.has_chief else len(done) >= job.required:
            awaited += finished.values() if history.finishing_since is None else ()
            with contextlib.suppress(ApiError):  # One that has gone already does not answer.
                await self._writer.spread(
                    partial(self._order, pod, "release", history.attempt)
                    for pod in finished.values()
                )
        contacts = (self._contacts.get(pod.replica.uid) for pod in awaited)
        ends = (contact.changed_at + _PATIENCE for contact in contacts if contact)
        return max((end for end in ends if end > time.time()), default=None)

    def observe(
        self, job: Job, replicas: list[Replica], history: History
    ) -> tuple[list[Replica], History]:
        supervised = {pod.replica.uid: pod for pod in self._supervised(job)}
        if not supervised and not history.held:
            return replicas, history

        def observed(replica: Replica) -> Replica | None:
            if not (pod := supervised.get(replica.uid)):
                return replica
            if report := self._report(replica):
                return as_reported(replica, report)
            return out_of_reach(replica, history.attempt, pod.past_failures)

        present = {replica.name for replica in replicas if not replica.loss}
        history = with_finished(job, history, set(self._finished(job, history)), present)
        return [replica for replica in map(observed, replicas) if replica], history

    async def carry_out(self, job: Job, decision: Decision) -> Decision:
        """Returns what is left to be done with pods."""
        decision = self._spare_silent_pods(job, decision)
        if not (heard := self._heard(job)):
            return decision
        orders = {replica.name: "stop" for replica in decision.remove}
        orders |= {replica.name: "again" for replica in decision.rerun}
        orders |= {slot.name: "start" for slot in decision.start}
        attempt = decision.history.attempt
        await self._writer.spread(
            partial(self._order, pod, what, attempt if what == "start" else report.attempt)
            for name, (pod, report) in heard.items()
            # One that is not running is being brought back by the kubelet.
            if (what := orders.get(name)) and pod.replica.running and report.state != "stopping"
        )
        return decision._replace(
            start=tuple(slot for slot in decision.start if slot.name not in heard),
            remove=tuple(replica for replica in decision.remove if replica.name not in heard),
        )

    def _spare_silent_pods(self, job: Job, decision: Decision) -> Decision:
        """An old pod that cannot be told to stop would be deleted, and its emptyDir with it."""
        if not (old := {r.uid for r in decision.remove if r.attempt is not None}):
            return decision
        spared = {
            uid: until
            for uid in old.intersection(pod.replica.uid for pod in self._staying(job))
            if (contact := self._contacts.get(uid)) and not contact.report
            if (until := contact.changed_at + _GIVE_UP) > time.time()
        }
        return decision._replace(
            remove=tuple(replica for replica in decision.remove if replica.uid not in spared),
            wake_at=earliest([decision.wake_at, *spared.values()]),
        )

    def _finished(self, job: Job, history: History) -> dict[str, Pod]:
        return {
            name: pod
            for name, (pod, report) in self._heard(job).items()
            if report.has_succeeded and report.attempt == history.attempt and pod.replica.running
        }

    def _supervised(self, job: Job) -> list[Pod]:
        """By the pods' own word: the job's annotation may have been edited since."""
        pods = () if job.suspended else self._pods.of(job.metadata["uid"])
        return [
            p for p in pods if p.takes_orders and p.replica.alive and p.replica.name in job.slots
        ]

    def _staying(self, job: Job) -> list[Pod]:
        return [p for p in self._supervised(job) if not (p.replica.loss or p.replica.unreachable)]

    def _heard(self, job: Job) -> dict[str, tuple[Pod, Report]]:
        return {
            pod.replica.name: (pod, report)
            for pod in self._staying(job)
            if (report := self._report(pod.replica))
        }

    def _report(self, replica: Replica) -> Report | None:
        contact = self._contacts.get(replica.uid)
        return contact.report if contact else None

    async def _order(self, pod: Pod, what: str, attempt: int) -> None:
        # First: once the container has ended, only the label says which attempt it finished.
        if what == "start" and pod.replica.attempt != attempt:
            past = {marks.PAST_FAILURES: str(pod.replica.failures)}
            await self._pods.mark(pod, labels={marks.ATTEMPT: str(attempt)}, annotations=past)
        report = await self._supervisors.order(pod, do=what, attempt=attempt)
        if contact := self._contacts.get(pod.replica.uid):
            self._hear(pod, contact, report)

    def _hear(self, pod: Pod, contact: _Contact, report: Report) -> None:
        contact.heard_at = time.time()
        # An order's answer and the watch overtake each other.
        if not contact.report or report.progress > contact.report.progress:
            contact.report, contact.changed_at = report, time.time()
            self._on_change(pod.namespace, pod.job_name)

    async def _listen(self, pod: Pod, contact: _Contact) -> None:
        failures = 0
        try:
            while (current := self._pods.current(pod)) and current.replica.alive:
                with contextlib.suppress(ApiError):
                    await self._supervisors.unlock(current)
                    async for report in self._supervisors.watch(current):
                        failures = 0
                        self._hear(current, contact, report)
                is_lost = time.time() > contact.heard_at + _LOST_CONTACT
                if is_lost and contact.report and current.replica.running:
                    contact.report, contact.changed_at = None, time.time()
                    self._on_change(pod.namespace, pod.job_name)
                await asyncio.sleep(30 if is_lost else backoff(failures))
                failures += 1
        finally:
            del self._contacts[pod.replica.uid]
