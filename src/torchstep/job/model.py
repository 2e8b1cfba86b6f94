"""A checked job, with Kubeflow's defaults filled in."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from torchstep.job.kinds import Kind
from torchstep.job.problems import Json, Path
from torchstep.job.schema import KUBEFLOW_OPERATOR
from torchstep.job.settings import read_settings

PORT_NAME = "pytorchjob-port"
DEFAULT_PORT = 23456


class Role(NamedTuple):
    name: str
    replicas: int
    restart_policy: str
    template: Json
    container: Json
    """The container whose exit is the replica's outcome."""

    @property
    def pod(self) -> Json:
        spec: Json = self.template["spec"]
        return spec

    @property
    def port(self) -> int:
        named = (p for p in self.container.get("ports", ()) if p.get("name") == PORT_NAME)
        return next((port["containerPort"] for port in named), DEFAULT_PORT)


class Slot(NamedTuple):
    """The place of one replica in a job."""

    role: Role
    number: int
    rank: int

    @property
    def name(self) -> str:
        return replica_name(self.role.name, self.number)


def replica_name(role: str, number: int | str) -> str:
    return f"{role.lower()}-{number}"


def containers(pod: Json, path: Path = ()) -> Iterator[tuple[Path, Json]]:
    """A pod's init containers, then its others, each with its place in the manifest."""
    for field in ("initContainers", "containers"):
        for index, container in enumerate(pod.get(field, ())):
            if container is not None:
                yield (*path, field, index), container


class Job:
    """Reads a manifest that `check_job` accepts. It is never changed; make a new one."""

    def __init__(self, kind: Kind, manifest: Json) -> None:
        self.kind = kind
        self.manifest = manifest
        self.metadata: Json = manifest.get("metadata", {})
        self.spec: Json = manifest["spec"]
        self.name: str = self.metadata.get("name") or given_name(self.metadata, kind.plural[:-1])
        self.namespace: str | None = self.metadata.get("namespace") or None
        self.settings = read_settings(self.metadata.get("annotations", {}))
        self.elastic: Json | None = self.spec.get("elasticPolicy")

        policy = self.spec.get("runPolicy", {})
        self.deadline: int | None = policy.get("activeDeadlineSeconds")
        self.backoff_limit: int | None = policy.get("backoffLimit")
        self.clean_pod_policy: str = policy.get("cleanPodPolicy", "None")
        self.ttl: int | None = policy.get("ttlSecondsAfterFinished")
        self.suspended: bool = policy.get("suspend", False)
        self.managed_elsewhere: bool = policy.get("managedBy") not in (None, KUBEFLOW_OPERATOR)

        specs = self.spec[kind.replicas_field]
        roles = (self._role(name, specs[name]) for name in kind.roles if name in specs)
        self.roles = {role.name: role for role in roles if role.replicas}

    def _role(self, name: str, spec: Json) -> Role:
        template = spec["template"]
        main = next(c for c in template["spec"]["containers"] if c["name"] == self.kind.container)
        policy = spec.get("restartPolicy", "OnFailure")
        return Role(name, spec.get("replicas", 1), policy, template, main)

    @cached_property
    def slots(self) -> dict[str, Slot]:
        """Every replica by name, in rank order."""
        places = ((role, n) for role in self.roles.values() for n in range(role.replicas))
        slots = (Slot(role, number, rank) for rank, (role, number) in enumerate(places))
        return {slot.name: slot for slot in slots}

    @property
    def lead(self) -> Slot:
        return next(iter(self.slots.values()))

    @property
    def has_chief(self) -> bool:
        return self.lead.role.name in self.kind.chiefs

    @property
    def elastic_range(self) -> tuple[int, int]:
        """An elastic job's fewest and most replicas. Each defaults to the other."""
        policy = self.elastic or {}
        workers = self.roles["Worker"].replicas
        fewest: int = policy.get("minReplicas") or policy.get("maxReplicas") or workers
        return fewest, policy.get("maxReplicas", fewest)

    @property
    def required(self) -> int:
        """How many replicas must have started before training can."""
        size = len(self.slots)
        return size if self.elastic is None else min(size, self.elastic_range[0])

    @cached_property
    def restarts_together(self) -> bool:
        if self.settings.restart:
            return self.settings.restart == "gang"
        # New pods would lose a disk-backed emptyDir, which may hold checkpoints.
        keeps_files = any(
            volume["emptyDir"].get("medium", "") == ""
            for role in self.roles.values()
            if role.restart_policy == "OnFailure"
            for volume in role.pod.get("volumes", ())
            if "emptyDir" in volume
        )
        return len(self.slots) > 1 and self.elastic is None and not keeps_files

    def restarts_in_place(self, role: Role) -> bool:
        """Whether a failed container of this role runs again inside the same pod."""
        return not self.restarts_together and role.restart_policy in ("OnFailure", "Always")

    def with_run_policy(self, **changes: object) -> "Job":
        """The same job with fields of its `runPolicy` set, or removed by None."""
        merged = self.spec.get("runPolicy", {}) | changes
        policy = {key: value for key, value in merged.items() if value is not None}
        return Job(self.kind, {**self.manifest, "spec": {**self.spec, "runPolicy": policy}})

    def resized(self, sizes: Mapping[str, int]) -> "Job":
        field = self.kind.replicas_field
        roles = {k: {**v, "replicas": sizes.get(k, 0)} for k, v in self.spec[field].items()}
        return Job(self.kind, {**self.manifest, "spec": {**self.spec, field: roles}})

    def pod_name(self, replica: str) -> str:
        return f"{self.name}-{replica}"

    def pod_path(self, role: Role) -> Path:
        return ("spec", self.kind.replicas_field, role.name, "template", "spec")


def given_name(metadata: Json, default: str) -> str:
    return str(metadata.get("name") or metadata.get("generateName", "").rstrip("-") or default)
