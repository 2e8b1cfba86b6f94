"""One try at a task that its pipeline system may repeat. Only the latest has a running job."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from torchstep.job.lifecycle.phase import Phase
from torchstep.job.render.submission import for_submission, step_id
from torchstep.job.spec import keys
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import Json, dig
from torchstep.kube.errors import persistently
from torchstep.kube.resources import PODS
from torchstep.step.ending import stop_job
from torchstep.step.state import JobState
from torchstep.step.watch import JobWatch

_NODE_PATIENCE = 30
"""A pod that outlasts its grace period by this much is on a node that no longer answers."""


class TaskAttempt(NamedTuple):
    task: str
    step: str

    @classmethod
    def of(cls, *task: str, number: str) -> "TaskAttempt":
        """`task` is the same for all attempts of a task, and for nothing else."""
        return cls(step_id(*task), step_id(*task, number))

    @classmethod
    def in_pod(cls, metadata: Json) -> "TaskAttempt":
        """KFP's tasks run on Argo, which names a retry `node(1)` and a loop's turn `node(1:x)`."""
        node = dig(metadata, "annotations", "workflows.argoproj.io/node-name") or metadata["uid"]
        return cls.of(metadata["namespace"], re.sub(r"\(\d+\)", "", node), number=metadata["uid"])

    def prepare(self, job: Job) -> Job:
        return for_submission(job, self.step, {keys.TASK_ID: self.task})

    async def stop_predecessors(self, watch: JobWatch) -> None:
        listed = await persistently(partial(watch.client.get, watch.path(), **self._selector))
        for state in (JobState.of(watch.kind, item) for item in listed["items"]):
            if state.step == self.step:
                continue
            await stop_job(watch, state, None)
            if state.keeps_name:
                await persistently(partial(watch.client.delete, watch.path(state.name), state.uid))

    async def await_predecessors(
        self, watch: JobWatch, report: Callable[[Phase, str], None], cancelled: asyncio.Event
    ) -> None:
        """Their pods may still be writing the checkpoint that this attempt is going to read."""
        path = PODS.path(watch.namespace)
        listed = await persistently(partial(watch.client.get, path, **self._selector))
        for metadata in (item["metadata"] for item in listed["items"]):
            pod = watch.pods.cache.get(watch.namespace, metadata["name"])
            state = pod and watch.jobs.get(watch.namespace, pod.job_name)
            if not pod or not pod.replica.alive or (state and state.step == self.step):
                continue
            report(Phase.WAITING, f"Waiting for {pod.name}, of an earlier attempt, to stop.")
            if not await _await_end(watch, pod.name, pod.job_name, cancelled):
                report(Phase.WAITING, f"The node of {pod.name} does not confirm that it stopped.")

    @property
    def _selector(self) -> dict[str, str]:
        return {"labelSelector": f"{keys.TASK_ID}={self.task}"}


async def _await_end(watch: JobWatch, name: str, job_name: str, cancelled: asyncio.Event) -> bool:
    """False if we gave up on the pod."""
    changed, began = asyncio.Event(), watch.clock.now()
    interruption = asyncio.create_task(cancelled.wait())
    interruption.add_done_callback(lambda _: changed.set())
    try:
        with watch.listening(job_name, changed):
            while (pod := watch.pods.cache.get(watch.namespace, name)) and pod.replica.alive:
                until = (pod.deleted_by or began + _NODE_PATIENCE) + _NODE_PATIENCE
                if cancelled.is_set() or watch.clock.now() >= until:
                    return cancelled.is_set()
                await watch.clock.wait(changed, until)
                changed.clear()
        return True
    finally:
        interruption.cancel()
