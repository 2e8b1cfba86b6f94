"""One node of a workflow, from its task to the release of its job."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from functools import partial

from torchstep.argo.objects import (
    INSTANCE_LABEL,
    TASK_RESULTS,
    WORKFLOW_LABEL,
    Workflow,
    submission_receipt,
)
from torchstep.argo.progress import ProgressBar
from torchstep.argo.rules import Entry, NodeState, final_entry
from torchstep.job.diagnosis.results import Outcome
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.diagnosis.wording import sentences
from torchstep.job.lifecycle.phase import Phase
from torchstep.job.render.submission import for_submission, short_step_id, step_id
from torchstep.job.render.templates import PLUGIN_KEY, step_manifest
from torchstep.job.spec import keys
from torchstep.job.spec.problems import InvalidJob, Json, dig
from torchstep.job.validation.checks import load_job
from torchstep.kube.errors import ApiError, backoff, persistently
from torchstep.step.cluster import DELETED, ClusterStep, StepEnded
from torchstep.step.sequence import StepSequence
from torchstep.step.watch import Watches

log = logging.getLogger(__name__)


class NodeRun(StepSequence):
    """`submitted_as` is the step whose job the node has shown so far, if any."""

    def __init__(
        self,
        watches: Watches,
        workflow: Workflow,
        node_id: str,
        template: Json,
        node_state: NodeState,
        submitted_as: str | None,
        post: Callable[[Entry], None],
    ) -> None:
        super().__init__(ClusterStep(self))
        self.template, self.node_state = template, node_state
        self.has_ended = False
        self.recorded = asyncio.Event()
        """Set once Argo has taken in the node's result, or no longer wants one."""
        self.step_id = step_id(workflow.uid, workflow.epoch or "", node_id)
        self._watches, self._workflow, self._node_id = watches, workflow, node_id
        self._had_job, self._post = submitted_as == short_step_id(self.step_id), post
        self._message = ""
        self._bar: ProgressBar | None = None

    def progress(self, phase: Phase, message: str) -> None:
        if phase in (Phase.RUNNING, Phase.RESTARTING):
            self.node_state = self.node_state._replace(pending=False)
        is_restarting = phase == Phase.RESTARTING
        self._message = f"Restarting. {message}" if is_restarting else message or "Running."
        self._show()

    def output(self, replica: str, data: bytes) -> None:
        """Only the progress bar reads a log."""

    def _show(self) -> None:
        message = self._title + sentences(self._bar.remark if self._bar else "", self._message)
        outputs = submission_receipt(self.step_id) if self.step.state else None
        self._post(Entry("Pending" if self.node_state.pending else "Running", message, outputs))

    @property
    def _title(self) -> str:
        state, watch = self.step.state, self.step.watch
        if not state or not watch:
            return ""
        where = "" if state.namespace == self._workflow.namespace else f"{state.namespace}/"
        return f"{watch.kind.name} {where}{state.name}: "

    async def begin(self) -> None:
        workflow, template = self._workflow, self.template
        volumes = [*template.get("volumes", ()), *workflow.volumes]
        body = template["plugin"][PLUGIN_KEY]
        manifest = step_manifest(body, workflow.name, workflow.namespace, volumes)
        job = load_job(manifest, in_step=True, cluster_judges=True)
        watch = await self._watches.of(job.kind, job.namespace or workflow.namespace)
        # By label, not by name: Argo renders a template anew on every pass, and it may drift.
        if existing := watch.jobs.grouped(self.step_id):
            return await self.step.adopt(watch, existing[0].name, self.step_id)
        if self._had_job:
            raise StepEnded(DELETED)
        job = for_submission(job, self.step_id, {WORKFLOW_LABEL: workflow.name})
        job.metadata["labels"][keys.RUN_ID] = workflow.uid
        result = None if self.step.is_cancelled else await self._task_result()
        # An owner in another namespace would count as missing.
        owner = result if watch.namespace == workflow.namespace else None
        return await self.step.submit(watch, job, owner)

    async def follow(self) -> Outcome:
        step, path = self.step, TASK_RESULTS.path(self._workflow.namespace, self._node_id)
        assert step.watch
        bar = self._bar = ProgressBar(step.watch, path, self._show)

        def update_bar() -> None:
            assert step.job
            bar.update(step.job)

        with contextlib.closing(bar):
            return await step.follow(update_bar)

    def verdict_on(self, error: Exception) -> Verdict:
        if isinstance(error, InvalidJob):
            return Verdict(Ending.INVALID, f"plugin.{PLUGIN_KEY} is invalid:\n{error}")
        if isinstance(error, ApiError):
            return Verdict(Ending.INVALID, str(error))
        # A fault of ours must not leave the node hanging.
        log.error("Node %s failed unexpectedly", self._node_id, exc_info=error)
        return Verdict(Ending.INVALID, f"torchstep failed with {type(error).__name__}.")

    def lasting_owner(self) -> Json | None:
        assert self.step.state
        return self._workflow.as_owner_in(self.step.state.namespace)

    async def record(self, outcome: Outcome) -> None:
        declared = dig(self.template, "outputs", "parameters") or []
        self._post(entry := final_entry(outcome, declared, self._title))
        log.info("Node %s: %s (%s)", self._node_id, entry.phase, outcome.verdict.ending.value)
        self.has_ended, self.template = True, {}
        await self.recorded.wait()

    async def _task_result(self) -> Json:
        """The job's owner. Argo deletes these when a workflow ends, whether we live or not."""
        workflow, client = self._workflow, self._watches.client
        labels = {WORKFLOW_LABEL: workflow.name}
        labels |= {INSTANCE_LABEL: workflow.instance} if workflow.instance else {}
        metadata = {
            "name": self._node_id,
            "labels": labels,
            "ownerReferences": [workflow.reference],
        }
        path, body = TASK_RESULTS.path(workflow.namespace), TASK_RESULTS.new(metadata)
        for failures in range(20):
            result = await persistently(partial(client.ensure, path, body))
            # One left by an earlier workflow of this name is about to be collected.
            owners = dig(result, "metadata", "ownerReferences") or ()
            if result and any(owner["uid"] == workflow.uid for owner in owners):
                return TASK_RESULTS.reference(self._node_id, result["metadata"]["uid"])
            await asyncio.sleep(backoff(failures))
        raise ApiError(409, f"WorkflowTaskResult {self._node_id} belongs to another workflow.")
