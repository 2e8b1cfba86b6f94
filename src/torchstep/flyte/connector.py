"""Flyte's create, get and delete. Each answers within the 10 s that the backend allows."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from flyteidl.core.execution_pb2 import TaskExecution
from flytekit.extend.backend.base_connector import AsyncConnectorBase, Resource, ResourceMeta
from flytekit.models.task import TaskExecutionMetadata, TaskTemplate

from torchstep.flyte import payload
from torchstep.job.spec.problems import InvalidJob

if TYPE_CHECKING:
    from torchstep.job.diagnosis.results import Outcome
    from torchstep.step.background import BackgroundSteps

_PATIENCE = 5
"""The rest of the 10 s is for the first call, which imports the Kubernetes client."""
_MESSAGE_LIMIT = 4000


@dataclass
class JobHandle(ResourceMeta):  # type: ignore[misc]
    """All that Flyte keeps for us. An error from `create` would be retried, and lose its text."""

    namespace: str = ""
    name: str = ""
    step: str = ""
    refusal: str = ""
    may_retry: bool = False


class PyTorchConnector(AsyncConnectorBase):  # type: ignore[misc]
    name = "torchstep"

    def __init__(self) -> None:
        super().__init__(task_type_name=payload.TASK_TYPE, metadata_type=JobHandle)

    @cached_property
    def _steps(self) -> "BackgroundSteps":
        # Every program that imports flytekit gets this far, and few of them are connectors.
        from torchstep.step.background import BackgroundSteps

        return BackgroundSteps(_PATIENCE)

    async def create(
        self,
        task_template: TaskTemplate,
        output_prefix: str,
        task_execution_metadata: TaskExecutionMetadata,
        **_: Any,
    ) -> JobHandle:
        from torchstep.flyte.template import task_job
        from torchstep.job.diagnosis.verdict import Ending
        from torchstep.step.task_attempt import TaskAttempt

        try:
            job = task_job(task_template, task_execution_metadata)
        except InvalidJob as error:
            return JobHandle(refusal=f"The job cannot run: {error}")
        # Nodes of different subworkflows may share an ID, but never a folder for their outputs.
        number = str(task_execution_metadata.task_execution_id.retry_attempt)
        attempt = TaskAttempt.of(
            output_prefix.rstrip("/").removesuffix(f"/{number}"), number=number
        )
        job = attempt.prepare(job)
        handle = JobHandle(task_execution_metadata.namespace, job.name, attempt.step)
        if refusal := await self._steps.start(job, handle.namespace, attempt):
            handle.refusal, handle.may_retry = refusal.summary(), refusal.ending != Ending.INVALID
        return handle

    async def get(self, resource_meta: JobHandle, **_: Any) -> Resource:
        from torchstep.job.kinds import PYTORCH
        from torchstep.job.lifecycle.phase import Phase

        job = resource_meta
        if job.refusal:
            phase = TaskExecution.RETRYABLE_FAILED if job.may_retry else TaskExecution.FAILED
            return Resource(phase, job.refusal)
        seen = await self._steps.look(PYTORCH, job.namespace, job.name, job.step)
        if seen.outcome:
            phase, text = _ending(seen.outcome), seen.outcome.verdict.report(_MESSAGE_LIMIT)
        elif seen.phase in (Phase.RUNNING, Phase.RESTARTING):
            phase, text = TaskExecution.RUNNING, seen.message or "Running."
        else:
            phase, text = TaskExecution.WAITING_FOR_RESOURCES, seen.message
        # Flyte drops a running task's message, but shows this.
        info = {"status": text, "logs": f"torchstep logs -f -n {job.namespace} {job.name}"}
        return Resource(phase, f"{PYTORCH.name} {job.name}: {text}", custom_info=info)

    async def delete(self, resource_meta: JobHandle, **_: Any) -> None:
        from torchstep.job.kinds import PYTORCH

        job = resource_meta
        if not job.refusal or job.may_retry:
            await self._steps.remove(PYTORCH, job.namespace, job.name, job.step)


def _ending(outcome: "Outcome") -> int:
    from torchstep.job.diagnosis.verdict import Ending

    may_pass = outcome.verdict.ending == Ending.REPLICA_LOST
    if may_pass or outcome.exit_code == payload.RECOVERABLE:
        return int(TaskExecution.RETRYABLE_FAILED)
    return int(TaskExecution.SUCCEEDED if outcome.succeeded else TaskExecution.FAILED)
