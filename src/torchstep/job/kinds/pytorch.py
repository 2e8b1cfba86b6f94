"""The PyTorchJob: the one kind that torchstep also runs itself."""

import re
from collections.abc import Callable, Iterator, Mapping

from torchstep.job.kinds import pytorch_variables
from torchstep.job.kinds.replica_specs import ReplicaSpecsKind
from torchstep.job.spec import keys, schema
from torchstep.job.spec.kind import MAX_REPLICAS, REPLICA_INDEX_LABEL
from torchstep.job.spec.model import PORT_NAME, Job, Role, Slot
from torchstep.job.spec.problems import Json, Problem, dig


class PyTorchJob(ReplicaSpecsKind):
    name, plural, container = "PyTorchJob", "pytorchjobs", "pytorch"
    spec_schema, replicas_field = schema.PYTORCH_SPEC, "pytorchReplicaSpecs"
    roles, chiefs = ("Master", "Worker"), ("Master",)

    def default_restart_policy(self, role: str) -> str:
        return "OnFailure"

    def elastic_policy(self, spec: Json) -> Json | None:
        return spec.get("elasticPolicy")

    def check_spec(self, spec: Json) -> Iterator[Problem]:
        yield from super().check_spec(spec)
        if self.replicas_field in spec:
            yield from _check_launch(spec, self.role_sizes(spec))

    def check_roles(self, sizes: Mapping[str, int]) -> Iterator[Problem]:
        yield from super().check_roles(sizes)
        yield from self.require_single("Master", sizes)

    def check_unrepaired(self, spec: Json) -> Iterator[Problem]:
        yield from self.require_count("Master", spec, "Write replicas: 1")
        yield from self.refuse_zero("Worker", spec)

    def prepare_for_step(self, job: Job, rename: Callable[[str], str]) -> None:
        if job.elastic is not None:
            if "rdzvHost" in job.elastic:
                job.elastic["rdzvHost"] = rename(job.elastic["rdzvHost"])
        elif not job.has_chief:
            _put_ranks_in_template(job)

    def room_for_name(self, job: Job) -> int:
        if job.elastic is None:
            return super().room_for_name(job)
        most = max(job.sizes["Worker"], job.elastic_range[1])
        return self.longest_name({**job.sizes, "Worker": most})

    def replica_variables(self, job: Job, slot: Slot) -> dict[str, str]:
        return pytorch_variables.replica_variables(job, slot)

    def service_ports(self, role: Role) -> list[Json]:
        ports = super().service_ports(role)
        if any(port.get("name") == PORT_NAME for port in ports):
            return ports
        others = [port for port in ports if port["containerPort"] != role.port]
        return [*others, {"name": PORT_NAME, "containerPort": role.port}]

    def lead_has_rank_zero(self, job: Job) -> bool:
        return job.elastic is None  # Otherwise the rendezvous decides.

    def job_size_in(self, container: Json) -> int | None:
        # The operator's entry comes last, and wins. An elastic job's is a range.
        entries = reversed(container.get("env", ()))
        size = next((e.get("value", "") for e in entries if e["name"] == "PET_NNODES"), "")
        return int(size) if size.isdecimal() else None

    def size_annotations(self, job: Job) -> dict[str, str]:
        """For the pod template of a job whose ranks a step has put there."""
        if keys.WORLD_SIZE not in (dig(job.lead.role.template, "metadata", "annotations") or {}):
            return {}
        return {keys.WORLD_SIZE: pytorch_variables.world_size(job)}


def _put_ranks_in_template(job: Job) -> None:
    """Kubeflow's operator tells Workers without a Master nothing, so their template must."""
    role = job.lead.role
    fields = dict.fromkeys(pytorch_variables.RANK_VARIABLES, f"labels['{REPLICA_INDEX_LABEL}']")
    # An annotation is easy to bring up to date when the job is resized.
    fields["WORLD_SIZE"] = f"annotations['{keys.WORLD_SIZE}']"
    for name, value in pytorch_variables.rendezvous_variables(job, job.lead).items():
        if name in fields:
            source = {"fieldRef": {"fieldPath": f"metadata.{fields[name]}"}}
            role.container["env"].append({"name": name, "valueFrom": source})
        else:
            role.container["env"].append({"name": name, "value": value})
        if name == "WORLD_SIZE":
            role.template["metadata"].setdefault("annotations", {})[keys.WORLD_SIZE] = value


def _check_launch(spec: Json, sizes: Mapping[str, int]) -> Iterator[Problem]:
    processes = spec.get("nprocPerNode")
    if processes is not None and not re.fullmatch(r"[1-9]\d{0,5}|auto|cpu|gpu|xpu", processes):
        fix = "Write a positive number in quotes, auto, cpu or gpu"
        yield Problem(("spec", "nprocPerNode"), "invalid-value", f"{processes!r} is no count", fix)
    elastic = spec.get("elasticPolicy")
    if elastic is None:
        return
    path = ("spec", "elasticPolicy")
    if not sizes.get("Worker"):
        yield Problem(path, "elastic", "an elastic job needs Workers", "Add a Worker role")
    if processes is not None and "nProcPerNode" in elastic:
        message = "cannot accompany spec.nprocPerNode"
        yield Problem((*path, "nProcPerNode"), "elastic", message, "Remove it")
    if elastic.get("minReplicas", 1) > elastic.get("maxReplicas", MAX_REPLICAS):
        yield Problem((*path, "minReplicas"), "elastic", "is above maxReplicas", "Lower it")
