"""The plugin's hold on a step's collector: it keeps one pod alive until the upload is over."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial

from torchstep.argo.collector.manifests import service_manifest
from torchstep.argo.collector.plan import PORT, Plan
from torchstep.argo.collector.pod_state import CollectorPod, outcome_annotation
from torchstep.argo.collector.stored import Stored, read_stored
from torchstep.argo.objects import Workflow
from torchstep.job.diagnosis.replica import Outlook, Wait
from torchstep.job.diagnosis.results import Outcome
from torchstep.job.lifecycle.waiting import FIXABLE_LIMIT, refusal
from torchstep.job.spec import keys
from torchstep.job.spec.problems import Json, dig
from torchstep.kube.cache import Cache
from torchstep.kube.client import Client
from torchstep.kube.clock import Clock
from torchstep.kube.errors import ApiError, persistently
from torchstep.kube.pods import explain_start, watch_pod_warnings
from torchstep.kube.resources import PODS, SERVICES, TASK_RESULTS
from torchstep.kube.tasks import keep_running

_TRIES = 3
"""Of pods in a row, before the job has started or after it has ended. In between, we never stop."""
_LONGEST_PAUSE = 60


class CollectorFailed(Exception):
    pass


class CollectorPods:
    """The watches that all collectors of one workflow share."""

    def __init__(self, client: Client, clock: Clock, workflow: Workflow) -> None:
        self.client, self.clock, self.workflow = client, clock, workflow
        self.listeners: dict[str, asyncio.Event] = {}
        self.cache: Cache[CollectorPod] = Cache(
            client,
            PODS,
            workflow.namespace,
            CollectorPod.of,
            self._changed,
            group=lambda pod: pod.step,
            labelSelector=f"{keys.COLLECTOR},{keys.RUN_ID}={workflow.uid}",
        )
        self.warnings = watch_pod_warnings(
            client, workflow.namespace, lambda event: self._changed(self.cache.get(*event.subject))
        )

    def close(self) -> None:
        self.cache.close()
        self.warnings.close()

    def latest(self, step_id: str) -> CollectorPod | None:
        return max(self.cache.grouped(step_id), key=lambda pod: pod.number, default=None)

    def _changed(self, pod: CollectorPod | None) -> None:
        if pod and pod.step in self.listeners:
            self.listeners[pod.step].set()


class Collector:
    """`build` makes a pod from its plan and its owner. `on_remark` is told of a new `remark`."""

    def __init__(
        self,
        pods: CollectorPods,
        name: str,
        plan: Plan,
        build: Callable[[Plan, Json], Json],
        on_remark: Callable[[], None],
    ) -> None:
        self.remark = self.pod_name = ""
        self._pods, self._name, self._plan = pods, name, plan
        self._build, self._on_remark = build, on_remark
        self._client, self._clock, self._namespace = (
            pods.client,
            pods.clock,
            pods.workflow.namespace,
        )
        self._anchor: Json = {}
        self._outcome: Outcome | None = None
        self._changed, self._is_started, self._is_over = (asyncio.Event() for _ in range(3))
        self._number, self._losses, self._loss, self._failure = -1, 0, "", ""
        self._stuck_since: float | None = None
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> str:
        """Returns the value of the supervisors' variable, once a pod serves."""
        metadata = {"name": self._name, "ownerReferences": [self._pods.workflow.reference]}
        self._hold(
            await self._ensure(TASK_RESULTS.path(self._namespace), TASK_RESULTS.new(metadata))
        )
        address = ""
        if self._plan.outputs:
            body = service_manifest(self._plan.step_id, self._anchor)
            service = await self._ensure(SERVICES.path(self._namespace), body)
            address = f"{service['spec']['clusterIP']} {PORT} {self._plan.token}"
        await self._is_started.wait()
        if self._failure:
            raise CollectorFailed(self._failure)
        return address

    async def resume(self) -> bool:
        """Take over from an earlier plugin. Returns whether that had started a collector."""
        path = TASK_RESULTS.path(self._namespace, self._name)
        if anchor := await persistently(partial(self._client.find, path)):
            await self._pods.cache.ready()
            self._plan = self._plan._replace(is_replacement=True)
            self._is_started.set()
            self._hold(anchor)
        return bool(anchor)

    @property
    def is_over(self) -> bool:
        return self._is_over.is_set()

    @property
    def told(self) -> Outcome | None:
        pod = self._pods.latest(self._plan.step_id)
        return pod.outcome if pod else None

    async def announce(self, outcome: Outcome) -> None:
        self._outcome, self._losses, self._stuck_since = outcome, 0, None
        with contextlib.suppress(ApiError):  # The loop tries again.
            await self._tell(self._pods.latest(self._plan.step_id))
        self._changed.set()

    async def stored(self) -> Stored:
        await self._is_over.wait()
        pod = self._pods.latest(self._plan.step_id)
        if self._failure or not (pod and pod.report):
            return Stored(faults=(f"Nothing could be stored. {self._failure}".strip(),))
        path = TASK_RESULTS.path(self._namespace, self._name)
        uploaded = dig(await persistently(partial(self._client.find, path)), "outputs") or {}
        stored = read_stored(self._plan, pod.report, uploaded, pod.upload_error)
        lost = (f"An earlier collector pod was lost: {self._loss}.",) if self._loss else ()
        return stored._replace(notes=stored.notes + lost) if pod.report.faults else stored

    async def close(self, *, remove: bool) -> None:
        """A collector that is not removed finishes by itself, and goes with the workflow."""
        if self._task:
            self._task.cancel()
        self._pods.listeners.pop(self._plan.step_id, None)
        if remove and self._anchor:
            path = TASK_RESULTS.path(self._namespace, self._name)
            await persistently(partial(self._client.delete, path, self._anchor["uid"]))

    async def _ensure(self, path: str, body: Json) -> Json:
        found = None
        while found is None:
            found = await persistently(partial(self._client.ensure, path, body))
        return found

    def _hold(self, anchor: Json) -> None:
        self._anchor = TASK_RESULTS.reference(self._name, anchor["metadata"]["uid"])
        self._plan = self._plan._replace(token=self._anchor["uid"])
        self._pods.listeners[self._plan.step_id] = self._changed
        self._task = keep_running(f"Keeping {self._name}", self._keep)

    async def _keep(self) -> None:
        await self._pods.cache.synced()
        while not self._is_over.is_set():
            self._changed.clear()
            try:
                wake_at = self._note_wait(await self._tend())
            except ApiError as error:
                is_passing = error.is_transient or error.status == 409
                wait = Wait("") if is_passing else refusal(str(error))
                self._note_wait(wait._replace(reason=f"cannot be set up: {error}"))
                wake_at = self._clock.now() + 2
            if not self._is_over.is_set():
                await self._clock.wait(self._changed, wake_at)

    async def _tend(self) -> Wait | None:
        """Returns what the pod is waiting for."""
        pod = self._pods.latest(self._plan.step_id)
        if not pod or pod.loss:
            await self._replace(pod)
            self._changed.set()
            return None
        self._number, self.pod_name = pod.number, pod.name
        if pod.report:
            self._is_started.set()
            self._is_over.set()
            return None
        await self._tell(pod)
        if pod.is_serving and not self._is_started.is_set():
            self._losses, self._loss = 0, ""
            self._is_started.set()
        return explain_start(pod.wait, self._pods.warnings, pod.uid)

    async def _replace(self, lost: CollectorPod | None) -> None:
        if lost or self.pod_name:
            self._losses, self._loss = self._losses + 1, lost.loss if lost else "it was deleted"
            self._number, self.pod_name = max(self._number, lost.number if lost else 0), ""
            self._set_remark(f"The collector pod is being replaced: {self._loss}.")
            if self._is_urgent and self._losses >= _TRIES:
                return self._fail(f"The collector pod failed {_TRIES} times: {self._loss}.")
            if lost:  # Its files are lost anyway, so there is nothing to wait for.
                path = PODS.path(self._namespace, lost.name)
                await persistently(
                    partial(self._client.delete, path, lost.uid, gracePeriodSeconds=0)
                )
                self._pods.cache.forget(self._namespace, lost.name)
            pause = (
                0 if self._is_urgent else min(2 ** min(self._losses - 1, 10) - 1, _LONGEST_PAUSE)
            )
            await self._clock.sleep(pause)
        is_replacement = self._plan.is_replacement or self._is_started.is_set()
        name = f"{self._name}-{self._number + 1}"
        plan = self._plan._replace(pod_name=name, is_replacement=is_replacement)
        body = self._build(plan, self._anchor)
        if created := await self._client.ensure(PODS.path(self._namespace), body):
            self._pods.cache.remember(created)
        return None

    async def _tell(self, pod: CollectorPod | None) -> None:
        if self._outcome and pod and not pod.outcome:
            body = {"metadata": {"annotations": outcome_annotation(self._outcome)}}
            path = PODS.path(self._namespace, pod.name)
            self._pods.cache.remember(await self._client.patch(path, body))

    @property
    def _is_urgent(self) -> bool:
        """Whether the step waits for us. Training that is under way must not end on our account."""
        return not self._is_started.is_set() or self._outcome is not None

    def _note_wait(self, wait: Wait | None) -> float | None:
        """Returns when the waiting has gone on for too long."""
        if not wait or wait.outlook == Outlook.STARTING:
            self._stuck_since = None
            self._set_remark("")
            return None
        self._set_remark(f"The collector pod {wait.reason.rstrip('.')}.")
        if not self._is_urgent or (wait.outlook == Outlook.PATIENT and not self._outcome):
            return None
        self._stuck_since = self._stuck_since or self._clock.now()
        if (
            wait.outlook == Outlook.HOPELESS
            or self._clock.now() >= self._stuck_since + FIXABLE_LIMIT
        ):
            self._fail(self.remark)
        return self._stuck_since + FIXABLE_LIMIT

    def _fail(self, reason: str) -> None:
        self._failure = reason
        self._is_started.set()
        self._is_over.set()

    def _set_remark(self, remark: str) -> None:
        if remark != self.remark:
            self.remark = remark
            self._on_remark()
