"""The questions that every kind of training job answers. `job.kinds` has one adapter for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from torchstep.job.spec.problems import Json, Path, Problem

if TYPE_CHECKING:
    from torchstep.job.spec.model import Job, Role, Slot

JOB_NAME_LABEL = "training.kubeflow.org/job-name"
REPLICA_TYPE_LABEL = "training.kubeflow.org/replica-type"
REPLICA_INDEX_LABEL = "training.kubeflow.org/replica-index"
NAME_LIMIT = 63
MAX_REPLICAS = 4096


class PodLabels(NamedTuple):
    """The labels that hold a pod's job name, its role in lower case, and its index."""

    job: str = JOB_NAME_LABEL
    role: str = REPLICA_TYPE_LABEL
    number: str = REPLICA_INDEX_LABEL


class Kind(ABC):
    """Methods that take a `spec` accept one with faults, as long as its shapes are right."""

    name: str
    api_version: str
    plural: str
    spec_schema: Json
    roles_path: Path
    """Where a manifest says how many replicas it has."""
    roles: tuple[str, ...]
    """In rank order: the first replica of the first role present leads the job."""
    chiefs: tuple[str, ...] = ()
    """The roles whose success starts the end of the job."""
    container: str = ""
    """The name of the container whose exit is a replica's outcome. Empty for the first one."""
    labels = PodLabels()
    pod_owners: tuple[str, ...] = ()
    """The kinds that may stand between the job and a pod in the chain of owners."""
    operator_variables: tuple[str, ...] = ()
    """The names that its operator appends to `env`, where we do not work out their values."""
    operator_volumes: tuple[str, ...] = ()
    status_fields: tuple[str, ...]
    first_condition: str | None = None
    success_condition = "Succeeded"
    all_replicas_exit = True
    """False where some replicas only serve the others, as parameter servers and MPI workers do."""

    # Reading and changing a manifest.

    @abstractmethod
    def role_specs(self, spec: Json) -> dict[str, Json]:
        """Each role's `replicas`, `restartPolicy` and `template`."""

    @abstractmethod
    def with_role_specs(self, spec: Json, roles: Mapping[str, Json]) -> Json:
        """A copy of `spec` with as much of `roles` as this kind can hold."""

    @abstractmethod
    def run_policy(self, spec: Json) -> Json:
        """The mapping that holds `suspend`, `managedBy` and the limits."""

    @abstractmethod
    def with_run_policy(self, spec: Json, policy: Json) -> Json: ...

    @abstractmethod
    def container_path(self, role: str, index: int) -> Path: ...

    def role_sizes(self, spec: Json) -> dict[str, int]:
        return {name: role.get("replicas", 1) for name, role in self.role_specs(spec).items()}

    def has_pod_templates(self) -> bool:
        """Whether `with_role_specs` keeps all of a role's pod template."""
        return True

    def role_named(self, written: str) -> str:
        """A role's name as the operator reads it."""
        return written

    def default_restart_policy(self, role: str) -> str:
        return "Never"

    def elastic_policy(self, spec: Json) -> Json | None:
        return None

    def main_container(self, pod: Json) -> int | None:
        """The main container's index in a pod's `containers`."""
        for index, container in enumerate(pod.get("containers", ())):
            if container is not None and self.container in ("", container.get("name")):
                return index
        return None

    # What its operator accepts.

    @abstractmethod
    def check_spec(self, spec: Json) -> Iterator[Problem]: ...

    def check_unrepaired(self, spec: Json) -> Iterator[Problem]:
        """What its operator refuses, and a step repairs before submitting."""
        return iter(())

    def prepare_for_step(self, job: "Job", rename: Callable[[str], str]) -> None:  # noqa: B027
        """Make this kind's own changes to a step's private copy of its job."""

    # What its operator makes.

    @abstractmethod
    def host_suffix(self, replica: str) -> str:
        """What follows the job's name in a replica's host name."""

    def longest_name(self, sizes: Mapping[str, int]) -> int:
        """How long a job's name may be for all of its replicas' host names to be legal."""
        last = (self.host_suffix(f"{role.lower()}-{n - 1}") for role, n in sizes.items() if n)
        return NAME_LIMIT - 1 - max(map(len, last), default=0)

    def room_for_name(self, job: "Job") -> int:
        """How long a name a step may choose, however the job grows."""
        return self.longest_name(job.sizes)

    def domain(self, job_name: str) -> str | None:
        """The Service that all replicas share, if they do."""
        return None

    def uses_dns(self) -> bool:
        """Whether replicas find each other by name."""
        return True

    def replica_variables(self, job: "Job", slot: "Slot") -> dict[str, str]:
        """What its operator appends to a replica's `env`, where we know the values."""
        return {}

    def service_ports(self, role: "Role") -> list[Json]:
        return list(role.container.get("ports", ()))

    # How to follow a job.

    def deciders(self, job: "Job") -> list["Slot"]:
        """The replicas on whose success its operator calls a job of fixed size a success."""
        return [slot for slot in job.slots.values() if slot.role is job.lead.role]

    def lead_has_rank_zero(self, job: "Job") -> bool:
        return True

    def adds_pods(self) -> bool:
        """Whether its operator makes pods that the job does not list."""
        return False

    def job_size_in(self, container: Json) -> int | None:
        """How many replicas a live pod's main container was told that its job has."""
        return None
