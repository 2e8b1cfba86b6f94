"""One node of a workflow, from its task to the release of its job."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from torchstep.argo.objects import INSTANCE_LABEL, TASK_RESULTS, WORKFLOW_LABEL, Workflow
from torchstep.argo.progress import publish_progress
from torchstep.argo.rules import Entry, Standing, final_entry
from torchstep.job import marks
from torchstep.job.checks import load_job
from torchstep.job.lifecycle import Phase
from torchstep.job.model import Job
from torchstep.job.problems import InvalidJob, Json, dig
from torchstep.job.progress import ProgressReader
from torchstep.job.results import Outcome
from torchstep.job.submission import for_submission, name_suffix, step_id
from torchstep.job.templates import PLUGIN_KEY, step_manifest
from torchstep.job.verdict import Ending, Verdict
from torchstep.kube.errors import ApiError, backoff, persistently
from torchstep.kube.logs import JobLogs
from torchstep.step.cluster import DELETED, ClusterStep, StepEnded
from torchstep.step.ending import halt, release
from torchstep.step.watch import JobWatch, Watches

log = logging.getLogger(__name__)


class NodeRun:
    """`reported` is the node's message so far, which tells whether its job was ever created."""

    def __init__(
        self,
        watches: Watches,
        workflow: Workflow,
        node_id: str,
        template: Json,
        standing: Standing,
        reported: str,
        post: Callable[[Entry], None],
    ) -> None:
        self.template, self.standing = template, standing
        self.has_ended = False
        self.recorded = asyncio.Event()
        """Set once Argo has taken in the node's result, or no longer wants one."""
        self.step = ClusterStep(self)
        self._watches, self._workflow, self._node_id = watches, workflow, node_id
        self._reported, self._post = reported, post
        self.step_id = step_id(workflow.uid, workflow.epoch or "", node_id)
        self._watch: JobWatch | None = None
        self._progress: ProgressReader | None = None

    def progress(self, phase: Phase, message: str) -> None:
        if phase in (Phase.RUNNING, Phase.RESTARTING):
            self.standing = self.standing._replace(pending=False)
        message = f"Restarting. {message}" if phase == Phase.RESTARTING else message or "Running."
        self._post(Entry("Pending" if self.standing.pending else "Running", self._title + message))

    def output(self, replica: str, data: bytes) -> None:
        if self._progress:
            self._progress.feed(data)

    @property
    def _title(self) -> str:
        state, watch = self.step.state, self._watch
        if not state or not watch:
            return ""
        where = "" if state.namespace == self._workflow.namespace else f"{state.namespace}/"
        return f"{watch.kind.name} {where}{state.name}: "

    async def run(self) -> None:
        outcome = await self._outcome()
        state, watch = self.step.state, self._watch
        try:
            # Before the result is out: on the last one Argo deletes the job's owner, and us.
            if state and watch:
                await halt(watch, state, keeper(self._workflow, state.namespace))
        except ApiError as error:
            summary = f"{outcome.verdict.summary} The job could not be stopped: {error}"
            outcome = outcome._replace(verdict=outcome.verdict._replace(summary=summary))
        declared = dig(self.template, "outputs", "parameters") or []
        self._post(entry := final_entry(outcome, declared, self._title))
        log.info("Node %s: %s (%s)", self._node_id, entry.phase, outcome.verdict.ending.value)
        self.has_ended, self.template = True, {}
        await self.recorded.wait()
        if state and watch:
            await release(watch, state)

    async def _outcome(self) -> Outcome:
        try:
            return await self._follow(await self._start())
        except StepEnded as ended:
            verdict = ended.verdict
        except InvalidJob as error:
            verdict = Verdict(Ending.INVALID, f"plugin.{PLUGIN_KEY} is invalid:\n{error}")
        except ApiError as error:
            verdict = Verdict(Ending.INVALID, str(error))
        except Exception as error:  # A fault of ours must not leave the node hanging.
            log.exception("Node %s failed unexpectedly", self._node_id)
            verdict = Verdict(Ending.INVALID, f"torchstep failed with {type(error).__name__}.")
        return Outcome("", verdict, {})

    async def _follow(self, job: Job) -> Outcome:
        watch, state = self._watch, self.step.state
        assert watch and state
        if not job.settings.progress:
            return await self.step.follow(watch, job)
        self._progress = ProgressReader(job.settings.progress)
        logs = JobLogs(watch.client, watch.pods, state.uid, self.output, only=job.lead.name)
        path = TASK_RESULTS.path(self._workflow.namespace, self._node_id)
        publisher = asyncio.create_task(publish_progress(watch.client, path, self._progress))
        try:
            return await self.step.follow(watch, job, logs)
        finally:
            publisher.cancel()
            logs.close()

    async def _start(self) -> Job:
        workflow, template = self._workflow, self.template
        volumes = [*template.get("volumes", ()), *workflow.volumes]
        body = template["plugin"][PLUGIN_KEY]
        manifest = step_manifest(body, workflow.name, workflow.namespace, volumes)
        job = load_job(manifest, in_step=True, cluster_judges=True)
        watch = self._watch = await self._watches.of(job.kind, job.namespace or workflow.namespace)
        # By label, not by name: Argo renders a template anew on every pass, and it may drift.
        for existing in watch.jobs.grouped(self.step_id):
            return await self.step.adopt(watch, existing.name)
        title_end = f" {job.name}: " if job.settings.keep_name else f"{name_suffix(self.step_id)}: "
        if title_end in self._reported.replace("/", " "):
            raise StepEnded(DELETED)
        job = for_submission(job, self.step_id, {WORKFLOW_LABEL: workflow.name})
        job.metadata["labels"][marks.RUN_ID] = workflow.uid
        result = None if self.step.is_cancelled else await self._task_result()
        # An owner in another namespace would count as missing.
        owner = result if watch.namespace == workflow.namespace else None
        return await self.step.submit(watch, job, owner)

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


def keeper(workflow: Workflow, namespace: str) -> Json | None:
    """The owner of an ended job and its logs."""
    return workflow.reference if namespace == workflow.namespace else None
