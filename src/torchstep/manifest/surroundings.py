"""What a file says around a plugin step's job: volumes, pod settings and artifacts."""

import json
import re
from collections.abc import Collection

from torchstep.job.spec.problems import Json, dig
from torchstep.job.template.artifacts import STORES, store_of
from torchstep.job.template.context import StepContext, mappings
from torchstep.job.template.fields import OTHER_BODIES
from torchstep.job.template.merging import merged
from torchstep.job.template.pod_settings import PLACEMENT, TEMPLATE_SETTINGS, WORKFLOW_SETTINGS
from torchstep.manifest.parameters import Scope
from torchstep.manifest.patches import with_patches


def offered_volumes(scope: Scope) -> list[Json]:
    """The volumes that a plugin step's job may mount. Unknown tags matter only in those it does."""
    workflow = scope.workflow
    owners = (_with_defaults(scope), *(spec.value for spec in workflow.specs))
    volumes = [scope.try_fill(each)[0] for owner in owners for each in mappings(owner, "volumes")]
    for claim in (each for spec in workflow.specs for each in spec.items("volumeClaimTemplates")):
        name = dig(claim.value, "metadata", "name")
        claimed = {"claimName": f"{workflow.name}-{name}"}
        volumes.append({"name": name, "persistentVolumeClaim": claimed})
    return volumes


def step_context(scope: Scope, needed: Collection[str]) -> StepContext:
    """A pod setting with an unknown tag is left out. If it is `needed`, `scope.unknown` says so."""

    def filled(owner: Json) -> Json:
        fields = {}
        for field, written in owner.items():
            value, unknown = scope.try_fill(written)
            scope.unknown += unknown if field in needed else []
            if not (unknown and field in (*TEMPLATE_SETTINGS, *WORKFLOW_SETTINGS)):
                fields[field] = value
        return fields

    workflow, template = scope.workflow, filled(_with_defaults(scope))
    if inputs := [_as_supplied(scope, each) for each in mappings(template, "inputs", "artifacts")]:
        template["inputs"] = {**template["inputs"], "artifacts": inputs}
    if needed:
        for each in (*inputs, *mappings(template, "outputs", "artifacts")):
            used = {field: each.get(field) for field in ("path", "raw")}
            scope.fill(used, ("artifacts", str(each.get("name"))))
    spec = {
        f: workflow.setting(f) for f in (*WORKFLOW_SETTINGS, "retryStrategy", "templateDefaults")
    }
    first, *others = _callers_placements(scope) or [{}]
    if any(each != first for each in others) and "nodeSelector" in needed:
        message = "the templates that call this one place it differently"
        scope.template.refuse((), "parameter", message, "Put the placement on this template")
    return with_patches(StepContext(template, filled(spec), filled(first)))


def expression_outside(scope: Scope) -> str | None:
    """An expression in a setting that the plugin would have to evaluate, and cannot."""
    settings = json.dumps([scope.workflow.setting("podSpecPatch"), _callers_placements(scope)])
    found = re.search(r"\{\{=.{0,200}?\}\}", settings)
    return found[0] if found else None


def _callers_placements(scope: Scope) -> list[Json]:
    template = _with_defaults(scope)
    open_fields = [field for field in PLACEMENT if not template.get(field)]
    callers = (caller.value for caller, _ in scope.workflow.calls(scope.template))
    return [{field: caller.get(field) for field in open_fields} for caller in callers]


def _with_defaults(scope: Scope) -> Json:
    """Argo takes a default body only for a template of the same type."""
    defaults = scope.workflow.setting("templateDefaults")
    shared = defaults.items() if isinstance(defaults, dict) else ()
    whole = merged(scope.template.value, {k: v for k, v in shared if k not in OTHER_BODIES})
    return {field: value for field, value in whole.items() if field != "plugin"}


def _as_supplied(scope: Scope, artifact: Json) -> Json:
    """An input with the location that its callers give it, where they agree."""
    given = scope.artifact_arguments(str(artifact.get("name")))
    if not any(given):
        return artifact
    rest = {field: value for field, value in artifact.items() if field not in STORES}
    store = store_of(given[0]) if len(given) == 1 else None
    return {**rest, store: given[0][store]} if store else rest
