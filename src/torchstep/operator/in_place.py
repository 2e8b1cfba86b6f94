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
from torchstep.job.lifecycle import Decision
from torchstep.job.model import Job
from torchstep.job.replica import Replica
from torchstep.job.supervision import Report, as_reported
from torchstep.kube.errors import ApiError
from torchstep.kube.pod_status import Pod
from torchstep.kube.pods import Pods
from torchstep.operator.supervisors import Supervisors
from torchstep.operator.writer import Writer

_FIRST_CONTACT = 15
_LOST_CONTACT = 90


class _Contact:
    def __init__(self) -> None:
        self.report: Report | None = None
        self.expected_until = time.time() + _FIRST_CONTACT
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

    def unheard_until(self, job: Job) -> float | None:
        """Listen to a job's supervisors. Returns until when one that is yet to speak is awaited."""
        waits = []
        for pod in self._supervised(job).values():
            if pod.replica.started and pod.replica.uid not in self._contacts:
                contact = self._contacts[pod.replica.uid] = _Contact()
                contact.listener = asyncio.create_task(self._listen(pod, contact))
            known = self._contacts.get(pod.replica.uid)
            if known and not known.report and pod.replica.running and not pod.replica.loss:
                waits.append(known.expected_until)
        return max((until for until in waits if until > time.time()), default=None)

    def observe(self, job: Job, replicas: list[Replica]) -> list[Replica]:
        supervised = {pod.replica.uid for pod in self._supervised(job).values()}
        seen = (self._observed(r) if r.uid in supervised else r for r in replicas)
        return [replica for replica in seen if replica]

    async def carry_out(self, job: Job, decision: Decision) -> Decision:
        """Returns what is left to be done with pods."""
        heard = {
            name: (pod, report)
            for name, pod in self._supervised(job).items()
            if (report := self._report(pod.replica))
            and not (pod.replica.loss or pod.replica.unreachable)
        }
        attempt, orders = decision.history.attempt, []
        stale, starting = {r.name for r in decision.remove}, {slot.name for slot in decision.start}
        succeeded = decision.history.done | {
            n for n, (_, r) in heard.items() if r.has_succeeded and r.attempt == attempt
        }
        # Until then a restart may still need the replicas that have finished.
        is_ending = job.lead.name in succeeded if job.has_chief else len(succeeded) >= job.required
        for name, (pod, report) in heard.items():
            if not pod.replica.running:
                continue  # The kubelet is bringing its container back.
            if name in stale and report.state != "stopping":
                orders.append(partial(self._order, pod, "stop", report.attempt))
            elif name in starting:
                orders.append(partial(self._order, pod, "start", attempt))
            elif name in succeeded and is_ending:
                orders.append(partial(self._order, pod, "release", report.attempt))
        await self._writer.spread(orders)
        await self._writer.spread(
            partial(self._pods.mark, pod, labels={marks.ATTEMPT: str(report.attempt)})
            for pod, _ in heard.values()
            if (report := self._report(pod.replica)) and report.attempt != pod.replica.attempt
        )
        return decision._replace(
            start=tuple(slot for slot in decision.start if slot.name not in heard),
            remove=tuple(replica for replica in decision.remove if replica.name not in heard),
        )

    def _supervised(self, job: Job) -> dict[str, Pod]:
        pods = self._pods.of(job.metadata["uid"]) if not job.suspended else ()
        return (
            {
                pod.replica.name: pod
                for pod in pods
                if pod.lock and pod.replica.restarts_in_place and pod.replica.name in job.slots
            }
            if job.keeps_pods
            else {}
        )

    def _report(self, replica: Replica) -> Report | None:
        contact = self._contacts.get(replica.uid)
        return contact.report if contact else None

    def _observed(self, replica: Replica) -> Replica | None:
        if report := self._report(replica):
            return as_reported(replica, report)
        # Out of reach, its supervisor leaves restarts to the kubelet, as in an adopted pod.
        return replica._replace(attempt=None) if replica.started and not replica.loss else replica

    async def _order(self, pod: Pod, what: str, attempt: int) -> None:
        report = await self._supervisors.order(pod, do=what, attempt=attempt)
        if what == "start" and (contact := self._contacts.get(pod.replica.uid)):
            self._hear(pod, contact, report)

    def _hear(self, pod: Pod, contact: _Contact, report: Report) -> None:
        old, contact.expected_until = contact.report, time.time() + _LOST_CONTACT
        # An order's answer and the watch overtake each other.
        if not old or report.progress > old.progress:
            contact.report = report
            self._on_change(pod.namespace, pod.job_name)

    async def _listen(self, pod: Pod, contact: _Contact) -> None:
        try:
            while (current := self._pods.current(pod)) and current.replica.alive:
                with contextlib.suppress(ApiError):
                    await self._supervisors.unlock(current)
                    async for report in self._supervisors.watch(current):
                        self._hear(current, contact, report)
                is_overdue = time.time() > contact.expected_until
                if is_overdue and contact.report and current.replica.running:
                    contact.report = None
                    self._on_change(pod.namespace, pod.job_name)
                await asyncio.sleep(10 if is_overdue else 0.2)
        finally:
            del self._contacts[pod.replica.uid]
