"""The pod and the Service of a replica, as Kubeflow's tools expect to find them."""

from torchstep.job.kinds import PYTORCH
from torchstep.job.kinds.pytorch_variables import replica_variables
from torchstep.job.spec import keys
from torchstep.job.spec.kind import JOB_NAME_LABEL, REPLICA_INDEX_LABEL, REPLICA_TYPE_LABEL
from torchstep.job.spec.model import Job, Role, Slot
from torchstep.job.spec.problems import Json

OUTPUTS_VARIABLE = "TORCHSTEP_OUTPUTS"


def role_labels(job: Job, role: Role) -> dict[str, str]:
    return {
        JOB_NAME_LABEL: job.name,
        "training.kubeflow.org/operator-name": "pytorchjob-controller",
        REPLICA_TYPE_LABEL: role.name.lower(),
    }


def selector_labels(job: Job, slot: Slot) -> dict[str, str]:
    return role_labels(job, slot.role) | {REPLICA_INDEX_LABEL: str(slot.number)}


def replica_labels(job: Job, slot: Slot) -> dict[str, str]:
    lead = {"training.kubeflow.org/job-role": "master"} if slot.rank == 0 else {}
    older_guides = {"pytorch-job-name": job.name, "pytorch-replica-type": slot.role.name.lower()}
    return selector_labels(job, slot) | lead | older_guides


def owned_metadata(job: Job, name: str, **fields: object) -> Json:
    owner = {"apiVersion": job.kind.api_version, "kind": job.kind.name, "name": job.name}
    control = {"uid": job.metadata["uid"], "controller": True, "blockOwnerDeletion": True}
    return {"name": name, "ownerReferences": [{**owner, **control}], **fields}


def pod_manifest(job: Job, slot: Slot, attempt: int) -> Json:
    role, written = slot.role, slot.role.template.get("metadata", {})
    variables = [{"name": k, "value": v} for k, v in replica_variables(job, slot).items()]

    def completed(container: Json) -> Json:
        if container is role.container:
            env, ports = with_outputs_variable(container), job.kind.service_ports(role)
            container = {**_reporting(container), "env": env, "ports": ports}
        return {**container, "env": [*container.get("env", ()), *variables]}

    metadata = owned_metadata(
        job,
        job.pod_name(slot.name),
        labels=written.get("labels", {}) | replica_labels(job, slot) | {keys.ATTEMPT: str(attempt)},
        annotations=written.get("annotations", {}) | PYTORCH.size_annotations(job),
        finalizers=written.get("finalizers", []),
    )
    spec = {
        **role.pod,
        "initContainers": list(map(_reporting, role.pod.get("initContainers", ()))),
        "containers": list(map(completed, role.pod["containers"])),
        # Never Always: a container that exits 0 has finished.
        "restartPolicy": "OnFailure" if job.restarts_container(role) else "Never",
    }
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


def service_manifest(job: Job, slot: Slot) -> Json:
    labels = selector_labels(job, slot)
    # A Service refuses one port twice.
    declared = map(named_port, job.kind.service_ports(slot.role))
    ports = {
        (port["containerPort"], port.get("protocol", "TCP")): port["name"] for port in declared
    }
    spec = {
        "clusterIP": "None",
        "selector": labels,
        # A readiness probe that needs its peers would otherwise keep them from finding it.
        "publishNotReadyAddresses": True,
        "ports": [
            {"name": name, "port": port, "protocol": protocol}
            for (port, protocol), name in ports.items()
        ],
    }
    metadata = owned_metadata(job, job.pod_name(slot.name), labels=labels)
    return {"apiVersion": "v1", "kind": "Service", "metadata": metadata, "spec": spec}


def named_port(port: Json) -> Json:
    return {"name": f"{port.get('protocol', 'TCP').lower()}-{port['containerPort']}", **port}


def with_outputs_variable(container: Json) -> list[Json]:
    """A container's `env`, with the file that the kubelet reports as its termination message."""
    path = container.get("terminationMessagePath") or "/dev/termination-log"
    others = [entry for entry in container.get("env", ()) if entry["name"] != OUTPUTS_VARIABLE]
    return [*others, {"name": OUTPUTS_VARIABLE, "value": path}]


def _reporting(container: Json) -> Json:
    return {"terminationMessagePolicy": "FallbackToLogsOnError", **container}
