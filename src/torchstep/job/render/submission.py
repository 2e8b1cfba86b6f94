"""The job as a step submits it: with a name of its own, and made safe for either operator."""

import hashlib
import json
from collections.abc import Callable, Mapping
from typing import Any

from torchstep.job.render.addresses import renamer, spell_out_job_name
from torchstep.job.render.pods import named_port, with_outputs_variable
from torchstep.job.spec import keys
from torchstep.job.spec.kind import JOB_NAME_LABEL
from torchstep.job.spec.model import (
    SHARED_MEMORY,
    Job,
    containers,
    lacks_shared_memory,
)
from torchstep.job.spec.problems import Json

HELD_STAND_INS = {"ttlSecondsAfterFinished": None, "cleanPodPolicy": "None"}
"""What a `runPolicy` says in place of a value that a step holds back."""
_SUFFIX_LENGTH = 8
_NAME_LABELS = (JOB_NAME_LABEL, "pytorch-job-name", "job-name")


def step_id(*identity: str) -> str:
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:32]


def short_step_id(step: str) -> str:
    return step[:_SUFFIX_LENGTH]


def submitted_name(job: Job, step: str) -> str:
    if job.settings.keep_name:
        return job.name
    suffix = f"-{short_step_id(step)}"
    return job.name[: job.kind.room_for_name(job) - len(suffix)].rstrip("-") + suffix


def for_submission(job: Job, step: str, labels: Mapping[str, str]) -> Job:
    """`labels` go on the job, and on its pods where it has their templates."""
    kind, name = job.kind, submitted_name(job, step)
    rename = renamer(job.name, name, (*kind.roles, *job.roles), kind.domain(name))
    annotations = _without_our_keys(job.metadata.get("annotations", {}))
    annotations.pop("kubectl.kubernetes.io/last-applied-configuration", None)
    own_labels = _without_our_keys(job.metadata.get("labels", {}))
    metadata = {
        "name": name,
        **({"namespace": job.namespace} if job.namespace else {}),
        "labels": {**own_labels, **labels, keys.STEP_ID: step},
        "annotations": annotations,
    }
    header = {"apiVersion": kind.api_version, "kind": kind.name}
    spec = json.loads(json.dumps(job.spec))  # Unlike deepcopy, this parts what aliases share.
    copy = Job(kind, {**header, "metadata": metadata, "spec": spec})
    for role in copy.roles.values():
        role.template.setdefault("metadata", {}).setdefault("labels", {}).update(labels)
        _follow_name(role.pod, job.name, name, rename)
        _add_reporting(role.pod, role.container)
        _add_shared_memory(role.pod, role.container)
        if "ports" in role.container:  # Kubeflow's Service is invalid without their names.
            role.container["ports"] = [named_port(port) for port in kind.service_ports(role)]
    kind.prepare_for_step(copy, rename)
    # Kubeflow's webhook refuses both a Master without a count and a count of zero.
    written = kind.role_specs(spec)
    roles = {
        role.name: {**written[role.name], "replicas": role.replicas, "template": role.template}
        for role in copy.roles.values()
    }
    submitted = copy.with_spec(kind.with_role_specs(spec, roles))
    if held := to_hold_back(kind.run_policy(spec)):
        annotations[keys.HELD_POLICY] = json.dumps(held)
        return submitted.with_run_policy(**{field: HELD_STAND_INS[field] for field in held})
    return submitted


def _without_our_keys(entries: Json) -> Json:
    return {key: value for key, value in entries.items() if not keys.is_torchstep_key(key)}


def to_hold_back(policy: Json) -> Json:
    """What would delete the evidence before the step has read it."""
    held = {}
    if "ttlSecondsAfterFinished" in policy:
        held["ttlSecondsAfterFinished"] = policy["ttlSecondsAfterFinished"]
    if policy.get("cleanPodPolicy") == "All":
        held["cleanPodPolicy"] = "All"
    return held


def _follow_name(pod: Json, old: str, new: str, rename: Callable[[str], str]) -> None:
    for _, container in containers(pod):
        _follow_addresses(container, old, rename)
    _follow_selectors([pod.get("affinity"), pod.get("topologySpreadConstraints")], old, new)


def _follow_addresses(container: Json, old: str, rename: Callable[[str], str]) -> None:
    variables = {entry["name"]: entry.get("value", "") for entry in container.get("env", ())}

    def follow(text: str) -> str:
        return rename(spell_out_job_name(text, old, variables))

    for field in container.keys() & {"command", "args"}:
        container[field] = list(map(follow, container[field]))
    for entry in container.get("env", ()):
        if "value" in entry:
            entry["value"] = follow(entry["value"])


def _follow_selectors(value: Any, old: str, new: str) -> None:
    if isinstance(value, dict):
        value.update({key: new for key in _NAME_LABELS if value.get(key) == old})
        if value.get("key") in _NAME_LABELS and "values" in value:
            value["values"] = [new if name == old else name for name in value["values"]]
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            _follow_selectors(part, old, new)


def _add_reporting(pod: Json, main: Json) -> None:
    for container in (*pod.get("initContainers", ()), main):
        container.setdefault("terminationMessagePolicy", "FallbackToLogsOnError")
    main["env"] = with_outputs_variable(main)


def _add_shared_memory(pod: Json, main: Json) -> None:
    """A container's own 64 MB is too little for PyTorch's data loaders and for NCCL."""
    if lacks_shared_memory(pod, main):
        name = "torchstep-shm"
        if all(volume["name"] != name for volume in pod.setdefault("volumes", [])):
            pod["volumes"].append({"name": name, "emptyDir": {"medium": "Memory"}})
        main.setdefault("volumeMounts", []).append({"name": name, "mountPath": SHARED_MEMORY})
