"""Restarts a gang inside its pods.

The lifecycle needs no rule of its own for this. It is shown the processes in place of the pods:
to remove a replica is to stop its process, after which it counts as gone, and to start one is to
tell the idle supervisor. So no process starts until every one of the old attempt is dead.
"""

import contextlib
from functools import partial

from torchstep.job.diagnosis.replica import Replica
from torchstep.job.lifecycle.decision import Decision
from torchstep.job.lifecycle.history import History
from torchstep.job.lifecycle.view import earliest, is_outdated
from torchstep.job.spec import keys
from torchstep.job.spec.model import Job
from torchstep.kube.clock import Clock
from torchstep.kube.errors import ApiError
from torchstep.kube.pod_status import Pod
from torchstep.kube.pods import Pods
from torchstep.operator.contacts import Contacts
from torchstep.operator.reports import Report, as_reported, with_finished, without_report
from torchstep.operator.supervisors import Supervisors
from torchstep.operator.writer import Writer

_PATIENCE = 15
"""How long a job's decisions wait for a supervisor's first word, or for its container's exit."""
_GIVE_UP = 360
"""How long a restart waits for a silent supervisor. The kubelet's back-off goes up to 300 s."""


class InPlace:
    def __init__(
        self, supervisors: Supervisors, contacts: Contacts, pods: Pods, writer: Writer, clock: Clock
    ) -> None:
        self._supervisors, self._contacts, self._pods = supervisors, contacts, pods
        self._writer, self._clock = writer, clock

    async def prepare(self, job: Job, history: History) -> float | None:
        """Listen to a job's supervisors, and let those go whose work is done.

        Returns a time if the pods do not tell the whole truth yet, and no decision should be made.
        """
        if not (supervised := self._supervised(job, history)):
            return None
        awaited = []
        for pod in supervised:
            if pod.replica.started:
                self._contacts.open(pod)
            if pod.replica.running and not pod.replica.loss and not self._report(pod):
                awaited.append(pod)
        finished = self._finished(job, history)
        # Until the end a restart may still need the replicas that have finished.
        done = history.done.union(finished)
        if job.lead.name in done if job.has_chief else len(done) >= job.required:
            awaited += finished.values() if history.finishing_since is None else ()
            with contextlib.suppress(ApiError):  # One that has gone already does not answer.
                await self._writer.in_parallel(
                    partial(self._order, pod, "release", history.attempt)
                    for pod in finished.values()
                )
        contacts = map(self._contacts.get, awaited)
        ends = (contact.changed_at + _PATIENCE for contact in contacts if contact)
        return max((end for end in ends if end > self._clock.now()), default=None)

    def observe(
        self, job: Job, replicas: list[Replica], history: History
    ) -> tuple[list[Replica], History]:
        supervised = {pod.replica.uid: pod for pod in self._supervised(job, history)}
        if not supervised and not history.held:
            return replicas, history

        def observed(replica: Replica) -> Replica | None:
            if not (pod := supervised.get(replica.uid)):
                return replica
            if report := self._report(pod):
                return as_reported(replica, report)
            return without_report(replica, history.attempt)

        present = {replica.name for replica in replicas if not replica.loss}
        history = with_finished(job, history, set(self._finished(job, history)), present)
        return [replica for replica in map(observed, replicas) if replica], history

    async def carry_out(self, job: Job, decision: Decision) -> Decision:
        """Returns what is left to be done with pods."""
        decision = self._spare_silent_pods(job, decision)
        if not (heard := self._heard(job, decision.history)):
            return decision
        orders = {replica.name: "stop" for replica in decision.remove}
        orders |= {replica.name: "again" for replica in decision.rerun}
        orders |= {slot.name: "start" for slot in decision.start}
        attempt = decision.history.attempt
        await self._writer.in_parallel(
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
            pod.replica.uid: until
            for pod in self._staying(job, decision.history)
            if pod.replica.uid in old and (contact := self._contacts.get(pod))
            if not contact.report and (until := contact.changed_at + _GIVE_UP) > self._clock.now()
        }
        return decision._replace(
            remove=tuple(replica for replica in decision.remove if replica.uid not in spared),
            wake_at=earliest([decision.wake_at, *spared.values()]),
        )

    def _finished(self, job: Job, history: History) -> dict[str, Pod]:
        return {
            name: pod
            for name, (pod, report) in self._heard(job, history).items()
            if report.has_succeeded and report.attempt == history.attempt and pod.replica.running
        }

    def _supervised(self, job: Job, history: History) -> list[Pod]:
        """By the pods' own word: the job's annotation may have been edited since."""
        pods = () if job.suspended else self._pods.of(job.metadata["uid"])
        return [
            pod
            for pod in pods
            if pod.takes_orders and pod.replica.alive and pod.replica.name in job.slots
            if not is_outdated(job, history, pod.replica)
        ]

    def _staying(self, job: Job, history: History) -> list[Pod]:
        supervised = self._supervised(job, history)
        return [pod for pod in supervised if not (pod.replica.loss or pod.replica.unreachable)]

    def _heard(self, job: Job, history: History) -> dict[str, tuple[Pod, Report]]:
        return {
            pod.replica.name: (pod, report)
            for pod in self._staying(job, history)
            if (report := self._report(pod))
        }

    def _report(self, pod: Pod) -> Report | None:
        contact = self._contacts.get(pod)
        return contact.report if contact else None

    async def _order(self, pod: Pod, what: str, attempt: int) -> None:
        # First: once the container has ended, only the label says which attempt it finished.
        if what == "start" and pod.replica.attempt != attempt:
            past = {keys.PAST_FAILURES: str(pod.past_failures + pod.replica.failures)}
            await self._pods.patch_metadata(
                pod, labels={keys.ATTEMPT: str(attempt)}, annotations=past
            )
        self._contacts.hear(pod, await self._supervisors.order(pod, do=what, attempt=attempt))
