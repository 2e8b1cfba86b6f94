"""Reads a pod as a replica."""

from collections.abc import Iterator
from typing import NamedTuple

from torchstep.job import marks
from torchstep.job.kinds import JOB_NAME_LABEL, REPLICA_INDEX_LABEL, REPLICA_TYPE_LABEL, Kind
from torchstep.job.model import replica_name
from torchstep.job.problems import Json, dig
from torchstep.job.replica import INITIALISING, KUBEFLOW_INIT, Exit, Outlook, Replica, Wait
from torchstep.job.units import parse_time

STOP_DEADLINE = 1
"""A running pod whose `activeDeadlineSeconds` is lowered to this stops, and keeps its log."""
_MESH_SIDECARS = {"istio-proxy", "linkerd-proxy"}
_DISRUPTIONS = {
    "PreemptionByScheduler": "was pre-empted",
    "EvictionByEvictionAPI": "was evicted by a drain",
    "DeletionByTaintManager": "lost its node",
    "DeletionByPodGC": "lost its node",
}
_FIXABLE = ("Image", "Config", "CreateContainerError", "RunContainerError", "RegistryUnavailable")


class Container(NamedTuple):
    name: str
    runs: int
    is_running: bool
    is_done: bool


class Pod(NamedTuple):
    namespace: str
    name: str
    job_name: str
    job_uid: str
    """The UID of its controlling owner. Labels alone prove nothing."""
    replica: Replica
    log_container: str
    """The container that `replica.exit` is about."""
    log_is_previous: bool
    containers: tuple[Container, ...]
    """Those whose logs are the replica's: its init containers, then the one that trains."""
    deleted_by: float | None
    """When its grace period ends, if it is being deleted."""


def read_pod(kind: Kind, pod: Json) -> Pod | None:
    metadata, spec, status = pod["metadata"], pod["spec"], pod.get("status") or {}
    labels = metadata.get("labels") or {}
    owners = [o for o in metadata.get("ownerReferences", ()) if o["kind"] == kind.name]
    if not owners:
        return None
    phase = status.get("phase", "Pending")
    conditions = {condition["type"]: condition for condition in status.get("conditions", ())}
    container = _deciding_container(kind, spec, status)
    state = container.get("state") or {}
    is_init = container.get("name", kind.container) != kind.container
    ended = state.get("terminated") or dig(container, "lastState", "terminated")
    running = "running" in state and not is_init and phase != "Failed"
    created_at = parse_time(metadata["creationTimestamp"]) or 0
    disruption, disrupted_at = _disruption(status, conditions, bool(ended))
    deleted_by = parse_time(metadata.get("deletionTimestamp"))
    deleted_at = deleted_by and deleted_by - metadata.get("deletionGracePeriodSeconds", 0)
    exit = ended and _exit(ended, container["name"] if is_init else "", created_at)
    if exit:
        told_at = min((at for at in (disrupted_at, deleted_at) if at is not None), default=None)
        marked = marks.INTERRUPTED in (metadata.get("annotations") or {}) and "terminated" in state
        exit = exit._replace(interrupted=marked or (told_at is not None and exit.at >= told_at))
    elif phase in ("Succeeded", "Failed") and not disruption:
        exit = Exit(int(phase == "Failed"), created_at, created_at, status.get("message", ""))
    attempt = labels.get(marks.ATTEMPT, "")
    alive = phase not in ("Succeeded", "Failed") and not _has_run_out(spec, status)
    replica = Replica(
        name=replica_name(labels.get(REPLICA_TYPE_LABEL, ""), labels.get(REPLICA_INDEX_LABEL, "")),
        uid=metadata["uid"],
        attempt=int(attempt) if attempt.isdecimal() else None,
        created_at=created_at,
        scheduled=bool(spec.get("nodeName")),
        alive=alive,
        running_since=(parse_time(state["running"].get("startedAt")) or created_at)
        if running
        else (created_at if phase == "Running" and not container else None),
        exit=exit or None,
        failures=_failures(container, exit),
        restarts_in_place=alive and spec.get("restartPolicy") != "Never",
        wait=_wait(spec, status, conditions) if alive and not running else None,
        leaving=deleted_by is not None,
        stopped=spec.get("activeDeadlineSeconds") == STOP_DEADLINE,
        disruption=disruption,
        unreachable=alive and _is_unreachable(spec, conditions),
        has_mesh_sidecar=any(
            c["name"] in _MESH_SIDECARS
            for c in (*spec["containers"], *spec.get("initContainers", ()))
        ),
    )
    return Pod(
        metadata["namespace"],
        metadata["name"],
        labels.get(JOB_NAME_LABEL, ""),
        owners[0]["uid"],
        replica,
        container.get("name", kind.container),
        "terminated" not in state,
        tuple(_containers(kind, spec, status)),
        deleted_by,
    )


def _deciding_container(kind: Kind, spec: Json, status: Json) -> Json:
    """The status of an init container that is failing, or else of the one that trains."""
    sidecars = {c["name"] for c in spec.get("initContainers", ()) if c.get("restartPolicy")}
    for init in status.get("initContainerStatuses", ()):
        ended = dig(init, "state", "terminated") or dig(init, "lastState", "terminated")
        if ended and ended["exitCode"] and init["name"] not in sidecars:
            return dict(init)
    statuses = status.get("containerStatuses", ())
    return next((each for each in statuses if each["name"] == kind.container), {})


def _containers(kind: Kind, spec: Json, status: Json) -> Iterator[Container]:
    known = (*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ()))
    statuses = {each["name"]: each for each in known}
    inits = (c["name"] for c in spec.get("initContainers", ()) if not c.get("restartPolicy"))
    for name in (*(name for name in inits if name != KUBEFLOW_INIT), kind.container):
        each = statuses.get(name, {})
        state = each.get("state") or {}
        has_run = "running" in state or "terminated" in state or bool(each.get("lastState"))
        is_done = dig(state, "terminated", "exitCode") == 0
        yield Container(name, each.get("restartCount", 0) + has_run, "running" in state, is_done)


def _has_run_out(spec: Json, status: Json) -> bool:
    """Whether all containers have ended for good. The phase says so only a moment later."""
    codes = [dig(c, "state", "terminated", "exitCode") for c in status.get("containerStatuses", ())]
    if len(codes) < len(spec["containers"]) or None in codes:
        return False
    return spec["restartPolicy"] == "Never" or (
        spec["restartPolicy"] == "OnFailure" and not any(codes)
    )


def _exit(ended: Json, init_container: str, created_at: float) -> Exit:
    at = parse_time(ended.get("finishedAt")) or created_at
    return Exit(
        code=ended["exitCode"],
        started_at=parse_time(ended.get("startedAt")) or at,
        at=at,
        message=ended.get("message", ""),
        out_of_memory=ended.get("reason") == "OOMKilled",
        init_container=init_container,
    )


def _failures(container: Json, exit: Exit | None) -> int:
    """`restartCount` rises only when the next run starts."""
    is_down = bool(exit and exit.code) and "running" not in (container.get("state") or {})
    return int(container.get("restartCount", 0)) + is_down


def _disruption(status: Json, conditions: Json, has_exit: bool) -> tuple[str, float | None]:
    """How the cluster took a pod away, and when."""
    target = conditions.get("DisruptionTarget", {})
    if target.get("status") == "True":
        how = _DISRUPTIONS.get(target.get("reason"), f"was evicted ({target.get('message', '')})")
        return how, parse_time(target.get("lastTransitionTime")) or 0
    # An eviction for the pod's own use of disk has no such condition, nor has a node's rejection.
    reason = status.get("reason", "")
    if status.get("phase") == "Failed" and reason and reason != "DeadlineExceeded" and not has_exit:
        return f"was stopped by its node ({reason}: {status.get('message', '')})", 0
    return "", None


def _is_unreachable(spec: Json, conditions: Json) -> bool:
    """The node controller clears only Ready. A kubelet would clear ContainersReady too."""
    states = [dig(conditions, name, "status") for name in ("Ready", "ContainersReady")]
    return states == ["False", "True"] and not spec.get("readinessGates")


def _wait(spec: Json, status: Json, conditions: Json) -> Wait | None:
    if not spec.get("nodeName"):
        scheduling = conditions.get("PodScheduled", {})
        if scheduling.get("status") != "False":
            return Wait("waits for the scheduler", Outlook.STARTING)
        why = scheduling.get("message") or scheduling.get("reason", "")
        outlook = Outlook.FIXABLE if '" not found' in why else Outlook.PATIENT
        return Wait(f"cannot be scheduled: {why}", outlook, scheduling.get("reason", ""))
    inits, others = status.get("initContainerStatuses", []), status.get("containerStatuses", [])
    for container in inits + others:
        waiting = dig(container, "state", "waiting") or {}
        reason = waiting.get("reason", "")
        if any(word in reason for word in _FIXABLE):
            hopeless = reason == "InvalidImageName"
            text = f"cannot start {container['name']} ({reason}): {waiting.get('message', '')}"
            return Wait(text, Outlook.HOPELESS if hopeless else Outlook.FIXABLE, reason)
    for container in inits:
        if dig(container, "state", "running") is not None and not container.get("ready"):
            return Wait(f"runs init container {container['name']}", Outlook.STARTING, INITIALISING)
    if status.get("phase", "Pending") == "Pending":
        return Wait("is pulling its image or mounting its volumes", Outlook.STARTING)
    return None
