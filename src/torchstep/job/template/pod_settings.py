"""Gives a job's pods what Argo would give the pod of a `container` template."""

from typing import Any

from torchstep.job.kinds import kind_of
from torchstep.job.spec.kind import Kind
from torchstep.job.spec.problems import Json, dig
from torchstep.job.template.context import StepContext, mappings
from torchstep.job.template.merging import merged

PLACEMENT = ("nodeSelector", "affinity", "tolerations")
"""These also come from the steps or DAG template around a step."""
_FROM_TEMPLATE_OR_WORKFLOW = {
    "serviceAccountName": "serviceAccountName",
    "automountServiceAccountToken": "automountServiceAccountToken",
    "securityContext": "securityContext",
    "schedulerName": "schedulerName",
    "resourceClaims": "resourceClaims",
    "podResources": "resources",
}
"""Argo's field, and the pod's."""
_FROM_WORKFLOW = ("imagePullSecrets", "hostNetwork", "dnsPolicy", "dnsConfig")
_BOUND_TO_NAMESPACE = ("serviceAccountName", "imagePullSecrets", "resourceClaims")
TEMPLATE_SETTINGS = (
    *PLACEMENT,
    *_FROM_TEMPLATE_OR_WORKFLOW,
    *("priorityClassName", "hostAliases", "metadata", "podSpecPatch", "initContainers", "sidecars"),
)
WORKFLOW_SETTINGS = (
    *PLACEMENT,
    *_FROM_TEMPLATE_OR_WORKFLOW,
    *_FROM_WORKFLOW,
    *("podPriorityClassName", "hostAliases", "podMetadata", "podSpecPatch"),
)
_JOB_LABELS = ("kueue.x-k8s.io/queue-name", "kueue.x-k8s.io/priority-class")
_ARGOS_CONTAINERS = ("init", "wait")
_CONTAINER_FIELDS = ("initContainers", "containers")
_UNSET: tuple[object, ...] = (None, "", [], {})


def with_pod_settings(manifest: Any, context: StepContext, namespace: str | None) -> Any:
    """`namespace` is the workflow's. Whatever has the wrong shape is left for the checks."""
    kind = kind_of(manifest)
    if not kind or not isinstance(manifest.get("spec"), dict):
        return manifest
    if dig(manifest, "metadata", "namespace") != namespace:
        spec = {key: value for key, value in context.spec.items() if key not in _BOUND_TO_NAMESPACE}
        context = context._replace(spec=spec)
    for_job, for_pods = split_metadata(context)
    roles = {
        name: _for_role(kind, role, context, for_pods)
        for name, role in kind.role_specs(manifest["spec"]).items()
    }
    return {
        **manifest,
        "metadata": merged(manifest.get("metadata"), for_job),
        "spec": kind.with_role_specs(manifest["spec"], roles) if roles else manifest["spec"],
    }


def split_metadata(context: StepContext) -> tuple[Json, Json]:
    """The job's and the pods'. A queue label on pods would have Kueue admit them one by one."""
    given = merged(context.template.get("metadata") or {}, context.spec.get("podMetadata") or {})
    for_job: Json = {}
    for_pods: Json = {}
    for field in ("labels", "annotations"):
        entries = dig(given, field)
        for key, value in entries.items() if isinstance(entries, dict) else ():
            is_for_job = key in _JOB_LABELS or key.startswith("torchstep/")
            (for_job if is_for_job else for_pods).setdefault(field, {})[key] = value
    return for_job, for_pods


def patch_for(context: StepContext, name: str) -> Json:
    """What `podSpecPatch` says of one of Argo's own containers, `init` or `wait`."""
    patch: Json = {}
    for each in context.patches:
        for container in (*mappings(each, "initContainers"), *mappings(each, "containers")):
            patch = merged(container, patch) if container.get("name") == name else patch
    return {key: value for key, value in patch.items() if key != "name"}


def mirrors_mounts(template: Json) -> list[Any]:
    """The names of the template's containers that get the main container's mounts."""
    added = (*mappings(template, "initContainers"), *mappings(template, "sidecars"))
    return [container.get("name") for container in added if container.get("mirrorVolumeMounts")]


def _for_role(kind: Kind, role: Any, context: StepContext, metadata: Json) -> Any:
    written = dig(role, "template", "spec")
    containers = mappings(written, "containers")
    main = next((c for c in containers if kind.container in ("", c.get("name"))), None)
    if main is None:
        return role
    own = {field: value for field, value in written.items() if value not in _UNSET}
    inherited = {
        field: value
        for field, value in _settings(context, main).items()
        if value not in _UNSET
        and (field not in own or field in ("hostAliases", "imagePullSecrets", "initContainers"))
    }
    for patch in context.patches:
        inherited = merged(_for_training_pod(patch, main.get("name"), context.template), inherited)
    if inherited.get("hostNetwork") and "hostNetwork" not in own:
        # Ranks find each other by the cluster's names.
        inherited.setdefault("dnsPolicy", "ClusterFirstWithHostNet")
    template = {**role["template"], "spec": merged(own, inherited) if inherited else written}
    if metadata:
        template["metadata"] = merged(template.get("metadata") or {}, metadata)
    return {**role, "template": template}


def _settings(context: StepContext, main: Json) -> Json:
    template, spec = context.template, context.spec

    def first(*values: object) -> object:
        return next((value for value in values if value not in _UNSET), None)

    owners = (template, context.boundary, spec)
    settings: Json = {field: first(*(o.get(field) for o in owners)) for field in PLACEMENT}
    for field, pod_field in _FROM_TEMPLATE_OR_WORKFLOW.items():
        settings[pod_field] = first(template.get(field), spec.get(field))
    settings |= {field: spec.get(field) for field in _FROM_WORKFLOW}
    priorities = (template.get("priorityClassName"), spec.get("podPriorityClassName"))
    aliases = (mappings(template, "hostAliases"), mappings(spec, "hostAliases"))
    # As Kubernetes' own sidecars they end with the main container, as Argo's do.
    sidecars = [{**each, "restartPolicy": "Always"} for each in mappings(template, "sidecars")]
    added = (*mappings(template, "initContainers"), *sidecars)
    return settings | {
        "priorityClassName": first(*priorities),
        "hostAliases": merged(*aliases, "hostAliases"),
        "initContainers": [_as_plain_container(each, main) for each in added],
    }


def _as_plain_container(container: Json, main: Json) -> Json:
    plain = {key: value for key, value in container.items() if key != "mirrorVolumeMounts"}
    if container.get("mirrorVolumeMounts") and (mounts := mappings(main, "volumeMounts")):
        plain["volumeMounts"] = merged(mappings(plain, "volumeMounts"), mounts, "volumeMounts")
    return plain


def _for_training_pod(patch: Json, main: object, template: Json) -> Json:
    """In our pod, the main container has another name and sidecars are init containers."""
    sidecars = [each.get("name") for each in mappings(template, "sidecars")]
    moved = {key: value for key, value in patch.items() if key not in _CONTAINER_FIELDS}
    for field in _CONTAINER_FIELDS:
        for container in mappings(patch, field):
            name = container.get("name")
            if name not in _ARGOS_CONTAINERS:
                place = moved.setdefault("initContainers" if name in sidecars else field, [])
                place.append({**container, "name": main} if name == "main" else container)
    return moved
