"""The job as a step submits it: with a name of its own, and made safe for either operator."""

import hashlib
import json
from collections.abc import Callable, Mapping
from typing import Any

from torchstep.job import marks, results
from torchstep.job.addresses import renamer, spell_out_job_name
from torchstep.job.checks import longest_name
from torchstep.job.environment import RANK_VARIABLES, rendezvous_variables
from torchstep.job.kinds import JOB_NAME_LABEL, PYTORCH, REPLICA_INDEX_LABEL
from torchstep.job.model import Job, containers, mount_paths
from torchstep.job.pod_checks import NAME_LIMIT
from torchstep.job.pods import named_port, pytorch_ports
from torchstep.job.problems import Json

_SUFFIX_LENGTH = 8
_NAME_LABELS = (JOB_NAME_LABEL, "pytorch-job-name", "job-name")
_SHARED_MEMORY = "/dev/shm"


def step_id(*identity: str) -> str:
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:32]


def name_suffix(step: str) -> str:
    return f"-{step[:_SUFFIX_LENGTH]}"


def submitted_name(job: Job, step: str) -> str:
    if job.settings.keep_name:
        return job.name
    sizes = {name: role.replicas for name, role in job.roles.items()}
    if job.elastic is not None:
        sizes["Worker"] = max(sizes["Worker"], job.elastic_range[1])
    suffix = name_suffix(step)
    room = min(longest_name(sizes, job.kind), NAME_LIMIT - job.kind.name_reserve)
    return job.name[: room - len(suffix)].rstrip("-") + suffix


def for_submission(job: Job, step: str, labels: Mapping[str, str]) -> Job:
    """`labels` go on the job, and on its pods where it has their templates."""
    kind, name = job.kind, submitted_name(job, step)
    rename = renamer(job.name, name, (*kind.roles, *job.roles), shared=kind.shared_service)
    spec = json.loads(json.dumps(job.spec))  # Unlike deepcopy, this parts what aliases share.
    if kind.replicas_field:
        spec[kind.replicas_field] = {
            # Kubeflow's webhook refuses both a Master without a count and a count of zero.
            role.name: {**spec[kind.replicas_field][role.name], "replicas": role.replicas}
            for role in job.roles.values()
        }
    else:
        trainer = spec.setdefault("trainer", {})
        _follow_addresses(trainer, job.name, rename)
        trainer["env"] = results.with_variable(trainer)
    if "rdzvHost" in spec.get("elasticPolicy", {}):
        spec["elasticPolicy"]["rdzvHost"] = rename(spec["elasticPolicy"]["rdzvHost"])
    if "cleanPodPolicy" in spec:  # MPIJob v1 takes it in either place, and we hold back one.
        spec.setdefault("runPolicy", {}).setdefault("cleanPodPolicy", spec.pop("cleanPodPolicy"))
    annotations = _unmarked(job.metadata.get("annotations", {}))
    annotations.pop("kubectl.kubernetes.io/last-applied-configuration", None)
    if held := _hold_back(spec.get("runPolicy", {})):
        annotations[marks.HELD_POLICY] = json.dumps(held)
    metadata = {
        "name": name,
        **({"namespace": job.namespace} if job.namespace else {}),
        "labels": {**_unmarked(job.metadata.get("labels", {})), **labels, marks.STEP_ID: step},
        "annotations": annotations,
    }
    header = {"apiVersion": kind.api_version, "kind": kind.name}
    submitted = Job(kind, {**header, "metadata": metadata, "spec": spec})
    for role in submitted.roles.values() if kind.replicas_field else ():
        role.template.setdefault("metadata", {}).setdefault("labels", {}).update(labels)
        _follow_name(role.pod, job.name, name, rename)
        _add_reporting(role.pod, role.container)
        _add_shared_memory(role.pod, role.container)
        if "ports" in role.container:  # Kubeflow's Service is invalid without their names.
            written = pytorch_ports(role) if kind is PYTORCH else role.container["ports"]
            role.container["ports"] = [named_port(port) for port in written]
    if kind is PYTORCH and not job.has_chief and job.elastic is None:
        _add_ranks(submitted)
    return submitted


def _unmarked(entries: Json) -> Json:
    return {key: value for key, value in entries.items() if not marks.is_mark(key)}


def _hold_back(policy: Json) -> Json:
    """Take out what would delete the evidence before the step has read it."""
    held = {}
    if "ttlSecondsAfterFinished" in policy:
        held["ttlSecondsAfterFinished"] = policy.pop("ttlSecondsAfterFinished")
    if policy.get("cleanPodPolicy") == "All":
        held["cleanPodPolicy"], policy["cleanPodPolicy"] = "All", "None"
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
    main["env"] = results.with_variable(main)


def lacks_shared_memory(pod: Json, container: Json) -> bool:
    return _SHARED_MEMORY not in mount_paths(container) and not pod.get("hostIPC")


def _add_shared_memory(pod: Json, main: Json) -> None:
    """A container's own 64 MB is too little for PyTorch's data loaders and for NCCL."""
    if lacks_shared_memory(pod, main):
        name = "torchstep-shm"
        if all(volume["name"] != name for volume in pod.setdefault("volumes", [])):
            pod["volumes"].append({"name": name, "emptyDir": {"medium": "Memory"}})
        main.setdefault("volumeMounts", []).append({"name": name, "mountPath": _SHARED_MEMORY})


def _add_ranks(job: Job) -> None:
    """Kubeflow's operator tells Workers without a Master nothing, so their template must."""
    index = {"fieldRef": {"fieldPath": f"metadata.labels['{REPLICA_INDEX_LABEL}']"}}
    job.lead.role.container["env"] += [
        {"name": name, "valueFrom": index} if name in RANK_VARIABLES else {"name": name, "value": v}
        for name, v in rendezvous_variables(job, job.lead).items()
    ]
