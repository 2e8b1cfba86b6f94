"""A node's input artifacts, output files and archived log."""

from collections.abc import Callable

from torchstep.argo import locations
from torchstep.argo.collector.control import Collector
from torchstep.argo.collector.manifests import pod_manifest
from torchstep.argo.collector.plan import Plan
from torchstep.argo.inputs import add_inputs, supplied_inputs
from torchstep.argo.objects import Workflow
from torchstep.argo.step_context import step_variables
from torchstep.argo.workplace import Workplace
from torchstep.job.render.options import job_name
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import Json
from torchstep.job.spec.supervised import FILE_SERVER_VARIABLE, POD_VARIABLE
from torchstep.job.template.artifacts import outputs
from torchstep.job.template.context import StepContext


class NodeFiles:
    def __init__(
        self,
        workplace: Workplace,
        workflow: Workflow,
        context: StepContext,
        node_id: str,
        step_id: str,
        on_remark: Callable[[], None],
    ) -> None:
        self.collector: Collector | None = None
        self._workplace, self._workflow, self._context = workplace, workflow, context
        self._node_id, self._step_id, self._on_remark = node_id, step_id, on_remark
        self._keeps_log = locations.keeps_log(context, workflow.repository)
        self._has_collector = self._keeps_log or bool(outputs(context.template))
        title = job_name(context.template.get("name", ""))[:32].rstrip("-")
        self._name = f"{title}-{step_id[:12]}-collector"

    def location(self, pod_name: str = "") -> Json:
        """The archive location of a collector pod, or else of the present one."""
        variables = step_variables(self._workflow, self._node_id, self._context.template)
        variables["pod.name"] = pod_name or (self.collector.pod_name if self.collector else "")
        return locations.archive_location(self._context, self._workflow.repository, variables)

    @property
    def promised(self) -> list[Json]:
        """For the running node. Argo may end it without asking us, and the log is still stored."""
        has_log = self._keeps_log and self.collector and self.collector.pod_name
        return [locations.log_reference(self.location())] if has_log else []

    def check(self) -> None:
        locations.check_location(self._context.template, self.location(), with_log=self._keeps_log)

    async def prepare(self, job: Job) -> None:
        """Changes a job that `for_submission` has made. Returns once it may be created."""
        if supplied_inputs(self._context.template):
            add_inputs(job, self._context, self.location(self._name), await self._workplace.agent())
        if not self._has_collector:
            return
        self.collector = await self._new_collector(job)
        if address := await self.collector.start():
            own_uid = {"fieldRef": {"fieldPath": "metadata.uid"}}
            for role in job.roles.values():
                role.container["env"] += [
                    {"name": FILE_SERVER_VARIABLE, "value": address},
                    {"name": POD_VARIABLE, "valueFrom": own_uid},
                ]

    async def resume(self, job: Job) -> None:
        """Take over the collector that an earlier plugin has started, if it has."""
        if self._has_collector:
            collector = await self._new_collector(job)
            self.collector = collector if await collector.resume() else None

    async def _new_collector(self, job: Job) -> Collector:
        workflow, agent = self._workflow, await self._workplace.agent()
        plan = Plan(
            job.kind.name,
            job.kind.api_version,
            job.namespace or workflow.namespace,
            job.name,
            self._step_id,
            self._node_id,
            tuple(outputs(self._context.template, job)),
            self._keeps_log,
        )

        def build(plan: Plan, owner: Json) -> Json:
            location = self.location(plan.pod_name)
            return pod_manifest(plan, self._context, workflow, agent, owner, location)

        pods = self._workplace.collectors(workflow)
        return Collector(pods, self._name, plan, build, self._on_remark)
