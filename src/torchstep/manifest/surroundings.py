"""What a file says around a plugin step's job: volumes, pod settings and artifacts."""

from collections.abc import Collection

from torchstep.job.spec.problems import Json, dig
from torchstep.job.template.artifacts import STORES, store_of
from torchstep.job.template.context import StepContext, mappings
from torchstep.job.template.merging import merged
from torchstep.job.template.pod_settings import PLACEMENT, TEMPLATE_SETTINGS, WORKFLOW_SETTINGS
from torchstep.manifest.parameters import Scope
from torchstep.manifest.patches import with_patches


def offered_volumes(scope: Scope) -> list[Json]:
    """The volumes that a plugin step's job may mount without declaring them."""
    workflow, known = scope.workflow, len(scope.unknown)
    owners = (scope.template, *workflow.specs)
    volumes = [scope.fill(item.value) for owner in owners for item in owner.items("volumes")]
    for claim in (each for spec in workflow.specs for each in spec.items("volumeClaimTemplates")):
        name = dig(claim.value, "metadata", "name")
        claimed = {"claimName": f"{workflow.name}-{name}"}
        volumes.append({"name": name, "persistentVolumeClaim": claimed})
    del scope.unknown[known:]  # Only those that get mounted matter.
    return volumes


def step_context(scope: Scope, needed: Collection[str]) -> StepContext:
    """A pod setting with an unknown tag is left out. If it is `needed`, `scope.unknown` says so."""

    def filled(owner: Json) -> Json:
        fields = {}
        for field, value in owner.items():
            known = len(scope.unknown)
            fields[field] = scope.fill(value)
            if len(scope.unknown) > known and field in (*TEMPLATE_SETTINGS, *WORKFLOW_SETTINGS):
                del fields[field]
            if field not in needed:
                del scope.unknown[known:]
        return fields

    workflow, defaults = scope.workflow, scope.workflow.setting("templateDefaults")
    # Argo takes a default body only for a template of the same type.
    shared = defaults if isinstance(defaults, dict) else {}
    shared = {key: value for key, value in shared.items() if key in (*TEMPLATE_SETTINGS, "daemon")}
    written = {key: value for key, value in scope.template.value.items() if key != "plugin"}
    template = filled(merged(written, shared))
    if artifacts := [
        _as_supplied(scope, each) for each in mappings(template, "inputs", "artifacts")
    ]:
        template["inputs"] = {**template["inputs"], "artifacts": artifacts}
    spec = {field: workflow.setting(field) for field in (*WORKFLOW_SETTINGS, "retryStrategy")}
    callers = [{f: c.value.get(f) for f in PLACEMENT} for c, _ in workflow.calls(scope.template)]
    boundary = callers[0] if callers and all(each == callers[0] for each in callers) else {}
    return with_patches(StepContext(template, filled(spec), filled(boundary)))


def _as_supplied(scope: Scope, artifact: Json) -> Json:
    """An input with the location that its callers give it, where they agree."""
    known = len(scope.unknown)
    given = scope.artifact_arguments(str(artifact.get("name")))
    del scope.unknown[known:]
    if not any(given):
        return artifact
    rest = {field: value for field, value in artifact.items() if field not in STORES}
    store = store_of(given[0]) if all(each == given[0] for each in given) else None
    return {**rest, store: given[0][store]} if store else rest
