"""Gathers, for one node, the parts of its workflow that have a say in its job."""

from torchstep.argo.executor import Agent
from torchstep.argo.objects import Workflow
from torchstep.argo.tags import fill, parameter_values, tags_in, unfilled
from torchstep.job.spec.problems import Json, Problem, dig
from torchstep.job.template.context import InvalidTemplate, StepContext, calls_of
from torchstep.job.template.fields import unevaluated
from torchstep.job.template.pod_settings import PLACEMENT, WORKFLOW_SETTINGS
from torchstep.manifest.patches import with_patches

_ON_AGENT = {
    **{field: field for field in (*PLACEMENT, "serviceAccountName", "imagePullSecrets")},
    **{field: field for field in ("schedulerName", "securityContext", "hostAliases", "dnsConfig")},
    "podPriorityClassName": "priorityClassName",
}
"""The workflow's field, and the agent pod's."""


def step_variables(workflow: Workflow, node_id: str, template: Json) -> dict[str, str]:
    node = workflow.node(node_id)
    names = {"node.name": node.name} if node else {}
    return (
        workflow.variables | names | parameter_values(template.get("inputs"), "inputs.parameters")
    )


def needs_agent(workflow: Workflow) -> bool:
    """Whether a pod setting has a tag that we cannot fill in. Argo has, for its agent pod."""
    settings = [workflow.spec.get(field) for field in (*_ON_AGENT, "podMetadata")]
    return unfilled(fill(settings, workflow.variables)) is not None


def step_context(
    workflow: Workflow, node_id: str, template: Json, agent: Agent | None
) -> StepContext:
    """Argo has filled in the template's tags, but not those of the workflow's own fields."""
    variables = step_variables(workflow, node_id, template)
    fields = (*WORKFLOW_SETTINGS, "retryStrategy", "archiveLogs", "templateDefaults")
    spec = fill({key: workflow.spec[key] for key in fields if key in workflow.spec}, variables)
    if agent:
        spec |= {
            f: agent.spec.get(pod_field)
            for f, pod_field in _ON_AGENT.items()
            if unfilled(spec.get(f))
        }
        for field, entries in spec.get("podMetadata", {}).items():
            entries |= {
                k: dig(agent.metadata, field, k) or v for k, v in entries.items() if unfilled(v)
            }
    boundary = fill(boundary_of(workflow, node_id, template)[1], variables)
    return with_patches(StepContext(template, spec, boundary))


def refuse_tags(context: StepContext, manifest: object) -> None:
    """A tag in a setting that the job overrides does no harm, and one of the job's own is text."""
    written, submitted = tags_in(context.template), tags_in(manifest)
    if added := submitted - written:
        raise InvalidTemplate([unevaluated(min(added))])


def boundary_of(workflow: Workflow, node_id: str, template: Json) -> tuple[str, Json]:
    """The steps or DAG node that has called a node, and its template's settings."""
    if node := workflow.node(node_id):
        return node.boundary, _settings(workflow, _template_of(workflow, node.boundary))
    # The nodes are in a database. All calls of the template then count as one.
    templates = (*workflow.spec.get("templates", ()), *workflow.stored_templates.values())
    name = template.get("name")
    found = [
        _settings(workflow, caller)
        for caller in templates
        if any(
            name in (c.get("template"), dig(c, "templateRef", "template")) for c in calls_of(caller)
        )
    ]
    if any(settings != found[0] for settings in found):
        message = "its callers differ in placement or parallelism, and Argo's record of which "
        message += "has called it is out of the plugin's reach"
        raise InvalidTemplate([Problem((), "template-field", message, "Give each caller a copy")])
    return str(name), found[0] if found else {}


def _settings(workflow: Workflow, template: Json) -> Json:
    """The step's own template has the default placement already."""
    defaults = workflow.spec.get("templateDefaults") or {} if template else {}
    limits = {
        f: owner[f]
        for owner in (defaults, template)
        for f in ("parallelism", "failFast")
        if f in owner
    }
    return limits | {field: template[field] for field in PLACEMENT if field in template}


def _template_of(workflow: Workflow, node_id: str) -> Json:
    if not (node := workflow.node(node_id)):
        return {}
    if node.template in workflow.stored_templates:
        return dict(workflow.stored_templates[node.template])
    name = node.template.rpartition("/")[2]
    if name:
        return next((t for t in workflow.spec.get("templates", ()) if t.get("name") == name), {})
    step = node.display_name.partition("(")[0]
    calls = calls_of(_template_of(workflow, node.boundary))
    return next((call.get("inline") or {} for call in calls if call.get("name") == step), {})
