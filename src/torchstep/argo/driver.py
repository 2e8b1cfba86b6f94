"""Drives one workflow's training steps from its task set.

The agent's requests name no node, so they cannot tell identical steps apart. The task set can. A
request only tells us which workflow to watch; results go straight into the task set.
"""

import asyncio
import contextlib
import logging
from collections.abc import Coroutine
from functools import partial
from typing import Any

from torchstep.argo.node import NodeRun
from torchstep.argo.objects import (
    TASK_SETS,
    WORKFLOWS,
    TaskSet,
    Workflow,
    submitted_as,
)
from torchstep.argo.parallelism import passed_over, turns
from torchstep.argo.rules import Entry, NodeState, is_awaited, time_limits
from torchstep.argo.task_set_writer import TaskSetWriter
from torchstep.argo.workplace import Workplace
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.kinds import ALL_KINDS
from torchstep.job.spec import keys
from torchstep.job.spec.kind import Kind
from torchstep.job.spec.problems import dig
from torchstep.job.template.manifest import PLUGIN_KEY
from torchstep.kube.cache import Cache
from torchstep.kube.errors import ApiError, persistently
from torchstep.kube.resources import PODS, Resource
from torchstep.kube.tasks import keep_running
from torchstep.step.ending import release, stop_job
from torchstep.step.watch import Watches

log = logging.getLogger(__name__)

_UNWANTED = Verdict(Ending.CANCELLED, "The workflow no longer waits for this step.")
_PASSED_OVER = Verdict(Ending.CANCELLED, "Not started, because the calling template has failed.")


class Driver:
    def __init__(self, watches: Watches, namespace: str, name: str) -> None:
        self._watches, self._key = watches, (namespace, name)
        client, selector = watches.client, f"metadata.name={name}"
        self._wake = asyncio.Event()
        self._workflows: Cache[Workflow] = Cache(
            client, WORKFLOWS, namespace, Workflow.of, self._changed, fieldSelector=selector
        )
        self._task_sets: Cache[TaskSet] = Cache(
            client, TASK_SETS, namespace, TaskSet.of, self._changed, fieldSelector=selector
        )
        self._status_path = TASK_SETS.path(namespace, name, "status")
        self._writer = TaskSetWriter(
            client, watches.clock, self._status_path, self._look, self._task_sets.remember
        )
        self._workplace = Workplace(watches, namespace, name)
        self._has_ended = False
        self._run_id: tuple[str, str] | None = None
        self._nodes: dict[str, NodeRun] = {}
        self._step_ids: set[str] = set()
        self._before_shutdown: set[str] | None = None
        self._work: set[asyncio.Task[None]] = set()
        self.started = asyncio.create_task(self._start())
        """Fails with the API's refusal if the plugin could never report a result."""
        self._loops: list[asyncio.Task[None]] = []

    def close(self) -> None:
        for task in (self.started, *self._loops, *self._work):
            task.cancel()
        self._workflows.close()
        self._task_sets.close()
        self._workplace.close()

    async def drain(self) -> None:
        """Finish up before exit. Returns once the workflow is over and its jobs are dealt with."""
        await self.started
        with contextlib.suppress(ApiError):
            await self._workflows.refresh()
            if await self._make_way():
                return
        while True:
            workflow = self._workflows.get(*self._key)
            is_idle = not self._work and not self._wake.is_set() and self._writer.is_current
            if is_idle and (not workflow or workflow.over):
                return
            await asyncio.sleep(0.05)

    async def _make_way(self) -> bool:
        """Remove the agent pod at once if it is being deleted while the workflow goes on.

        Left to end by itself it shows as Failed for a moment, on which Argo fails all our nodes.
        """
        workflow, client = self._workflows.get(*self._key), self._watches.client
        if not workflow or workflow.over:
            return False
        for pod in await self._workplace.agent_pods():
            if "deletionTimestamp" in (metadata := pod["metadata"]):
                path = PODS.path(workflow.namespace, metadata["name"])
                await client.delete(path, metadata["uid"], gracePeriodSeconds=0)
                return True
        return False

    async def _start(self) -> None:
        await self._task_sets.ready()
        await self._workflows.ready()
        if not self._workflows.get(*self._key):
            raise ApiError(404, "Workflow {}/{} does not exist in this cluster.".format(*self._key))
        try:
            trial = partial(self._watches.client.patch, self._status_path, {}, dryRun="All")
            await persistently(trial)
        except ApiError as error:
            if error.status != 404:
                raise
        self._loops = [
            keep_running("Driving the workflow", self._loop),
            keep_running("Writing to the task set", self._writer.run),
        ]

    def _changed(self, _: object) -> None:
        self._wake.set()

    def _look(self) -> tuple[Workflow | None, TaskSet | None]:
        workflow = self._workflows.get(*self._key)
        is_same_run = workflow and (workflow.uid, workflow.epoch) == self._run_id
        return workflow if is_same_run else None, self._task_sets.get(*self._key)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._work.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._work.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error(
                "Could not clean up after a step: %s",
                error,
                exc_info=None if isinstance(error, ApiError) else error,
            )

    async def _loop(self) -> None:
        while True:
            self._wake.clear()
            wake_at = self._sync(self._watches.clock.now())
            self._writer.wake()
            await self._watches.clock.wait(self._wake, wake_at)

    def _sync(self, now: float) -> float | None:
        """Start, cancel and retire nodes. Returns when the next time limit falls."""
        workflow = self._workflows.get(*self._key)
        task_set = self._task_sets.get(*self._key) or TaskSet("", 0, {}, {})
        is_new_run = not workflow or (workflow.uid, workflow.epoch) != self._run_id
        if is_new_run or (workflow and workflow.over):
            for node in self._nodes.values():
                node.step.cancel(_UNWANTED)
                node.recorded.set()
        if not workflow or not workflow.epoch:
            return None
        if is_new_run:
            self._run_id, self._nodes = (workflow.uid, workflow.epoch), {}
            self._before_shutdown, self._has_ended = None, False
            self._writer.clear()
            self._spawn(self._sweep(workflow))
        if workflow.shutdown and self._before_shutdown is None:
            self._before_shutdown = set(task_set.tasks)
        for node_id in task_set.tasks:
            if node_id not in self._nodes and is_awaited(workflow, task_set, node_id):
                self._begin(workflow, task_set, node_id, now)
        if workflow.over and not self._has_ended:
            self._has_ended = True
            for node in self._nodes.values():
                self._spawn(node.workflow_ended(succeeded=workflow.succeeded))
        self._give_turns(workflow)
        limits = (self._steer(workflow, task_set, node_id, now) for node_id in self._nodes)
        return min((at for at in limits if at is not None), default=None)

    def _begin(self, workflow: Workflow, task_set: TaskSet, node_id: str, now: float) -> None:
        record, entry = workflow.node(node_id), task_set.entries.get(node_id, {})
        # Without the Workflow's record: after a stop, only exit handlers get new tasks.
        is_late = self._before_shutdown is not None and node_id not in self._before_shutdown
        node_state = NodeState(
            started_at=(record and record.started_at) or now,
            in_exit_handler=record.in_exit_handler if record else is_late,
            pending=entry.get("phase") != "Running",
        )
        receipt = submitted_as(entry) or (record.submitted_as if record else None)
        template, post = task_set.tasks[node_id], partial(self._post, node_id)
        node = NodeRun(self._workplace, workflow, node_id, template, node_state, receipt, post)
        self._nodes[node_id] = node
        self._step_ids.add(node.step_id)
        self._spawn(node.run())

    def _post(self, node_id: str, entry: Entry) -> None:
        self._writer.post(node_id, entry)
        if self._nodes.get(node_id) and self._nodes[node_id].is_limited:
            self._wake.set()

    def _give_turns(self, workflow: Workflow) -> None:
        going = {key: node for key, node in self._nodes.items() if not node.final_phase}
        if not (held := {key: node.caller for key, node in going.items() if node.is_held}):
            return
        failed = {k for k, node in self._nodes.items() if node.final_phase in ("Failed", "Error")}
        for node_id in passed_over(workflow, held, failed):
            going[node_id].step.cancel(_PASSED_OVER)
            del held[node_id]
        active = (node.caller for node in going.values() if not node.is_held)
        for node_id, obstacle in turns(workflow, active, held):
            going[node_id].take_turn(obstacle)

    def _steer(
        self, workflow: Workflow, task_set: TaskSet, node_id: str, now: float
    ) -> float | None:
        node, record = self._nodes[node_id], workflow.node(node_id)
        # A task disappears before the Workflow is saved, and returns if that fails.
        if record.finished if record else node_id not in task_set.tasks:
            node.recorded.set()
        if node.final_phase:
            return None
        limits = time_limits(workflow, node.template, node.node_state)
        at, verdict = min(limits, key=lambda limit: limit[0], default=(None, _UNWANTED))
        if at is not None and now >= at:
            node.step.cancel(verdict)
        elif not is_awaited(workflow, task_set, node_id):
            node.step.cancel(_UNWANTED)
        else:
            return at
        return None

    async def _sweep(self, workflow: Workflow) -> None:
        """Deal with the jobs of nodes that ended while no plugin was running."""
        task_set = self._task_sets.get(*self._key) or TaskSet("", 0, {}, {})
        named = (
            dig(t, "plugin", PLUGIN_KEY, "metadata", "namespace") for t in task_set.tasks.values()
        )
        for namespace in {workflow.namespace, *(n for n in named if isinstance(n, str) and n)}:
            await asyncio.gather(
                *(self._sweep_kind(workflow, kind, namespace) for kind in ALL_KINDS)
            )

    async def _sweep_kind(self, workflow: Workflow, kind: Kind, namespace: str) -> None:
        path, selector = Resource.of(kind).path(namespace), f"{keys.RUN_ID}={workflow.uid}"
        any_job = partial(self._watches.client.get, path, labelSelector=selector, limit=1)
        try:
            if not (await persistently(any_job))["items"]:
                return
        except ApiError:  # Most kinds are not installed, or not ours to read.
            return
        watch = await self._watches.of(kind, namespace)
        for job in watch.jobs:
            if job.run == workflow.uid and job.step not in self._step_ids:
                await stop_job(watch, job, workflow.as_owner_in(namespace))
                await release(watch, job)
