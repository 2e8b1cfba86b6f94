"""Refuses the fields of a template that could not take effect on a training job."""

from collections.abc import Iterator
from typing import Any

from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import Problem, dig
from torchstep.job.spec.spelling import choose_from
from torchstep.job.template import artifacts
from torchstep.job.template.context import StepContext
from torchstep.job.template.pod_settings import TEMPLATE_SETTINGS, WORKFLOW_SETTINGS, split_metadata

_HANDLED = (
    *TEMPLATE_SETTINGS,
    *("name", "plugin", "inputs", "outputs", "volumes", "archiveLocation", "annotations"),
    *("activeDeadlineSeconds", "timeout", "pendingTimeout", "retryStrategy"),
    *("metrics", "synchronization", "memoize"),
)
_WITHOUT_MEANING = ("parallelism", "failFast", "executor")
OTHER_BODIES = ("container", "containerSet", "script", "resource", "data", "http")
_REFUSED = {
    "daemon": ("a training job cannot run as a daemon", "Remove it"),
    **dict.fromkeys(
        (*OTHER_BODIES, "steps", "dag", "suspend"),
        ("a template has one body, and this one has plugin", "Move it to a template of its own"),
    ),
}
TEMPLATE_FIELDS = (*_HANDLED, *_WITHOUT_MEANING, *_REFUSED)
_RULE = "template-field"


def check_template(context: StepContext, job: Job | None) -> Iterator[Problem]:
    """Paths start at the template. `job` is None if it has faults of its own."""
    template = context.template
    for_pods = _own_settings(context)
    for field in (field for field, value in template.items() if value):
        if field in _REFUSED:
            yield Problem((field,), _RULE, *_REFUSED[field])
        elif field not in TEMPLATE_FIELDS:
            message = "torchstep does not know this field, so it would do nothing"
            yield Problem((field,), _RULE, message, choose_from(field, _HANDLED))
        elif field in for_pods and job and not job.kind.has_pod_templates():
            message = f"a {job.kind.name} has no pod template to put it in"
            yield Problem((field,), _RULE, message, "Set it in the job or in its runtime")
    if dig(template.get("retryStrategy") or context.spec.get("retryStrategy"), "affinity"):
        message = "Argo does not know on which nodes a training job ran"
        fix = "Give this template a retryStrategy without affinity"
        yield Problem(("retryStrategy", "affinity"), _RULE, message, fix)
    if directive := _directive_in(context.patches):
        message = f"this template's or the workflow's patch uses {directive}"
        yield Problem(("podSpecPatch",), _RULE, message, "Write the result in the job's manifest")
    yield from artifacts.check_declarations(template)
    if job:
        yield from artifacts.check_against_job(template, job)


def unapplied_settings(context: StepContext, job: Job) -> str:
    """A workflow's settings are not refused where they do nothing: its other steps need them."""
    if job.kind.has_pod_templates():
        return ""
    owners = (context.spec, context.boundary)
    fields = [field for field in WORKFLOW_SETTINGS if any(owner.get(field) for owner in owners)]
    defaults = context.spec.get("templateDefaults") or {}
    fields += [field for field in TEMPLATE_SETTINGS if defaults.get(field) and field not in fields]
    return f"Not applied to a {job.kind.name}'s pods: {', '.join(fields)}." if fields else ""


def unevaluated(tag: str) -> Problem:
    message = f"a pod setting outside this template has {tag}, which only Argo can evaluate"
    return Problem((), _RULE, message, "Move that setting to the template, or to templateDefaults")


def _own_settings(context: StepContext) -> list[str]:
    """The pod settings of a template that are more than the workflow's `templateDefaults`."""
    template, defaults = context.template, context.spec.get("templateDefaults")
    metadata = (
        StepContext(owner, {}, {}) for owner in (template, defaults) if isinstance(owner, dict)
    )
    ours, *default = (split_metadata(each)[1] for each in metadata)
    own = [f for f in TEMPLATE_SETTINGS if f != "metadata" and template.get(f) != dig(defaults, f)]
    return [*own, "metadata"] if ours and [ours] != default else own


def _directive_in(value: Any) -> str | None:
    if isinstance(value, dict):
        own = next((key for key in value if key.startswith("$")), None)
        return own or _directive_in(list(value.values()))
    if isinstance(value, list | tuple):
        return next(filter(None, map(_directive_in, value)), None)
    return None
