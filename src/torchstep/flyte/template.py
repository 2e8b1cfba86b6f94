"""From a task's template and its execution to a job, with what Flyte's pod plugin would add."""

from dataclasses import replace
from typing import Any, NoReturn

from flyteidl.core.tasks_pb2 import Resources
from flytekit.models.task import TaskExecutionMetadata, TaskTemplate

from torchstep.flyte import payload
from torchstep.job.kinds import PYTORCH
from torchstep.job.render.options import GPU, job_name, overlay, variables
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import InvalidJob, Json, Problem
from torchstep.job.validation.checks import load_job

_SITE_SETTINGS = "torchstep-flyte"
"""A ConfigMap and a Secret in the execution's namespace, such as for the object store."""
_TTL = 24 * 60 * 60
"""Flyte never deletes what has ended."""


def task_job(template: TaskTemplate, execution: TaskExecutionMetadata) -> Job:
    """Raises `InvalidJob`."""
    options = payload.decode(template.custom)
    _refuse_what_the_backend_adds(template)
    if not execution.namespace:
        _refuse("the execution has no namespace", "Use a Flyte backend that sends one")
    container, pod, pod_metadata = _pod(template)
    if "{{.input}}" in container.get("args", ()):
        _refuse("Flyte did not fill in the task's arguments", "Use 1.16.7 or later, or no template")
    site = {"name": _SITE_SETTINGS, "optional": True}
    container = overlay(
        {"envFrom": [{"configMapRef": site}, {"secretRef": site}]},
        {**container, "resources": _with_gpu_limit(container.get("resources", {}))},
        {"env": variables(_execution_variables(template, execution))},
    )
    if account := execution.k8s_service_account:
        pod = {"serviceAccountName": account, **pod}
    manifest = replace(
        options,
        labels={**(options.labels or {}), **execution.labels},
        run_policy={"ttlSecondsAfterFinished": _TTL, **(options.run_policy or {})},
    ).to_manifest(job_name(template.id.name.rpartition(".")[2]), container, pod)
    manifest["metadata"]["namespace"] = execution.namespace
    added = {"metadata": overlay(pod_metadata, {"annotations": dict(execution.annotations)})}
    for role in manifest["spec"][PYTORCH.replicas_field].values():
        role["template"] = overlay(added, role["template"])
    return load_job(manifest, in_step=True, cluster_judges=True)


def _refuse(message: str, fix: str) -> NoReturn:
    raise InvalidJob([Problem((), "flyte", message, fix)])


def _refuse_what_the_backend_adds(template: TaskTemplate) -> None:
    if template.security_context and template.security_context.secrets:
        _refuse("secret_requests cannot reach the replicas", "Use PyTorch(mounts=...) for a Secret")
    if template.metadata.pod_template_name:
        _refuse("only Flyte's backend applies pod_template_name", "Use PyTorch(pod=...)")
    extended = template.extended_resources
    if extended and extended.HasField("gpu_accelerator"):
        fix = 'Use PyTorch(pod={"nodeSelector": ...})'
        _refuse("only Flyte's backend knows which nodes have an accelerator", fix)


def _pod(template: TaskTemplate) -> tuple[Json, Json, Json]:
    """The task's container, the rest of its pod's spec, and that pod's metadata."""
    if given := template.container:
        resources = {
            side: {_resource(entry): entry.value for entry in getattr(given.resources, side)}
            for side in ("requests", "limits")
        }
        words = {"command": list(given.command), "args": list(given.args)}
        env = variables(dict(sorted(given.env.items())))
        return {"image": given.image, **words, "env": env, "resources": resources}, {}, {}
    pod = template.k8s_pod
    name = template.config.get("primary_container_name")
    containers = ((pod and pod.pod_spec) or {}).get("containers", [])
    primary = next((each for each in containers if each["name"] == name), None)
    if primary is None:
        _refuse("the task has no container", "Give its pod template a pod_spec")
    rest = {**pod.pod_spec, "containers": [each for each in containers if each is not primary]}
    rest.pop("restartPolicy", None)
    metadata = {
        key: dict(getattr(pod.metadata, key, None) or {}) for key in ("labels", "annotations")
    }
    return primary, rest, metadata


def _resource(entry: Any) -> str:
    return str(Resources.ResourceName.Name(entry.name)).lower().replace("_", "-")


def _with_gpu_limit(resources: Json) -> Json:
    """Flyte says `gpu`, and allows a request alone. Kubernetes does neither."""
    requests, limits = (dict(resources.get(side, {})) for side in ("requests", "limits"))
    requested, limit = requests.pop("gpu", None), limits.pop("gpu", None)
    limits |= {GPU: limit or requested} if limit or requested else {}
    return {**resources, "requests": requests, "limits": limits}


def _execution_variables(template: TaskTemplate, execution: TaskExecutionMetadata) -> Json:
    run = execution.task_execution_id.node_execution_id.execution_id
    return {
        **dict(sorted(execution.environment_variables.items())),
        "FLYTE_INTERNAL_EXECUTION_PROJECT": run.project,
        "FLYTE_INTERNAL_EXECUTION_DOMAIN": run.domain,
        "FLYTE_INTERNAL_EXECUTION_ID": run.name,
        "FLYTE_ATTEMPT_NUMBER": str(execution.task_execution_id.retry_attempt),
        **{
            f"FLYTE_INTERNAL_TASK_{part.upper()}": getattr(template.id, part)
            for part in ("project", "domain", "name", "version")
        },
        **payload.REPLICA_VARIABLES,
    }
