"""Has Argo's executor load a step's input artifacts into each replica's pod, before all else."""

from collections.abc import Iterable

from torchstep.argo.executor import ARGO_FOLDER, MAIN_FILES, Agent, executor_container
from torchstep.argo.locations import is_complete
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.spec.model import INPUTS_VOLUME, Job, Role
from torchstep.job.spec.problems import Json, dig
from torchstep.job.template import artifacts
from torchstep.job.template.context import StepContext
from torchstep.job.template.merging import merged
from torchstep.job.template.pod_settings import mirrors_mounts, patch_for
from torchstep.kube.pod_status import Pod

LOADER = "torchstep-inputs"
_QUOTED = 600
_NOT_ROOT = 8737
_POD_VOLUMES = ("emptyDir", "ephemeral")
_SCRATCH = {"argo": ARGO_FOLDER, "tmp": "/tmp", "artifacts": "/argo/inputs/artifacts"}
_NO_API = "--server=http://localhost:1"
"""The executor wants an address even where it makes no request, and the pod may have no token."""


def supplied_inputs(template: Json) -> list[Json]:
    """An optional input that nobody has supplied leaves nothing at its path."""
    return [a for a in artifacts.inputs(template) if artifacts.store_of(a) or not a.get("optional")]


def add_inputs(job: Job, context: StepContext, location: Json, agent: Agent) -> None:
    """Changes a job that `for_submission` has made."""
    for role in job.roles.values():
        _add_to_role(role, context, location, agent)


def _add_to_role(role: Role, context: StepContext, location: Json, agent: Agent) -> None:
    given = supplied_inputs(context.template)
    # As in Argo, a path in a volume is loaded into it. Not so where replicas would collide there.
    holders = [artifacts.mount_holding(role, each["path"]) for each in given]
    own = [mount if any(s in volume for s in _POD_VOLUMES) else None for mount, volume in holders]
    targets = list({m["mountPath"]: {**m, "readOnly": False} for m in own if m}.values())
    # Otherwise the pod would need the repository's Secrets for nothing.
    location = {} if all(map(is_complete, given)) else location
    template = {
        "inputs": {"artifacts": given},
        "container": {"volumeMounts": targets},
        **({"archiveLocation": location} if location else {}),
    }
    # Only HDFS reads from the API, for its Kerberos settings.
    words = ["init"] if any("hdfs" in each for each in (*given, location)) else ["init", _NO_API]
    loader, secrets = executor_container(agent, LOADER, words, template, {})
    loader["volumeMounts"] += [
        *(
            {"name": INPUTS_VOLUME, "subPath": part, "mountPath": at}
            for part, at in _SCRATCH.items()
        ),
        *({**mount, "mountPath": MAIN_FILES + mount["mountPath"]} for mount in targets),
    ]
    loader |= {"resources": _resources(role), "securityContext": _security_context(role)}
    mounts = [
        {"name": INPUTS_VOLUME, "subPath": f"artifacts/{each['name']}", "mountPath": each["path"]}
        for each, mount in zip(given, own, strict=True)
        if not mount
    ]
    pod, mirrors = role.pod, mirrors_mounts(context.template)
    for container in (role.container, *pod.get("initContainers", ())):
        if mounts and (container is role.container or container["name"] in mirrors):
            container["volumeMounts"] = [*container.get("volumeMounts", ()), *mounts]
    loader = merged(patch_for(context, "init"), loader)
    pod["initContainers"] = [loader, *pod.get("initContainers", ())]
    pod["volumes"] = [*pod.get("volumes", ()), {"name": INPUTS_VOLUME, "emptyDir": {}}, *secrets]
    # The executor's image may be in a private registry, for which only the workflow has a key.
    if dig(agent.spec, "imagePullSecrets"):
        pod["imagePullSecrets"] = merged(
            pod.get("imagePullSecrets", []), agent.spec["imagePullSecrets"], "imagePullSecrets"
        )


def _resources(role: Role) -> Json:
    """The main container's: that costs the pod nothing, and meets the same quotas."""
    return {
        side: {name: amount for name, amount in amounts.items() if name in ("cpu", "memory")}
        for side, amounts in role.container.get("resources", {}).items()
        if side in ("requests", "limits")
    }


def _security_context(role: Role) -> Json:
    """The main container's user, who then owns the files, and none of its privileges."""
    main = role.container.get("securityContext", {})
    context = {
        key: value for key, value in main.items() if key not in ("privileged", "capabilities")
    }
    if dropped := dig(main, "capabilities", "drop"):
        context["capabilities"] = {"drop": dropped}
    effective = role.pod.get("securityContext", {}) | context
    if effective.get("runAsNonRoot") and "runAsUser" not in effective:
        context["runAsUser"] = _NOT_ROOT  # The executor's image runs as root.
    return context


def failed_loads(pods: Iterable[Pod]) -> list[Pod]:
    return [
        pod
        for pod in pods
        if pod.replica.failure and pod.replica.failure.init_container == LOADER
        if not pod.replica.leaving
    ]


def verdict_on_load(pod: Pod) -> Verdict:
    """Final, as for an ordinary step: the executor has already tried again where that may help."""
    assert pod.replica.failure
    log = pod.replica.failure.message
    # The executor's last word, which may take several lines.
    cause = " ".join(log[max(log.rfind("Error: "), 0) :].split())[:_QUOTED].rstrip(".")
    note = f"{pod.replica.name} could not load the input artifacts: {cause or 'see its log'}."
    return Verdict(Ending.NEVER_STARTED, note)
