"""The MPIJob, as the Training Operator (v1) and the MPI Operator (v2beta1) serve it."""

from collections.abc import Callable, Iterator, Mapping

from torchstep.job.kinds.replica_specs import ReplicaSpecsKind
from torchstep.job.spec import schema
from torchstep.job.spec.kind import NAME_LIMIT, PodLabels
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import Json, Problem


class _MPIJob(ReplicaSpecsKind):
    name, plural, replicas_field = "MPIJob", "mpijobs", "mpiReplicaSpecs"
    roles, chiefs = ("Launcher", "Worker"), ("Launcher",)
    all_replicas_exit = False

    def check_roles(self, sizes: Mapping[str, int]) -> Iterator[Problem]:
        yield from super().check_roles(sizes)
        yield from self.require_single("Launcher", sizes)
        yield from self.require_role("Launcher", sizes)

    def host_suffix(self, replica: str) -> str:
        return "launcher" if replica.startswith("launcher-") else replica


class MPIJobV1(_MPIJob):
    """Its launcher reaches the workers with `kubectl exec`, so there are no Services."""

    spec_schema = schema.MPI_V1_SPEC
    operator_volumes = ("mpi-job-config", "mpi-job-kubectl")

    def prepare_for_step(self, job: Job, rename: Callable[[str], str]) -> None:
        # It takes this policy in either place, and a step holds back the one in `runPolicy`.
        if "cleanPodPolicy" in job.spec:
            policy = job.spec.setdefault("runPolicy", {})
            policy.setdefault("cleanPodPolicy", job.spec.pop("cleanPodPolicy"))

    def longest_name(self, sizes: Mapping[str, int]) -> int:
        return NAME_LIMIT

    def uses_dns(self) -> bool:
        return False


class MPIJobV2(_MPIJob):
    api_version, spec_schema = "kubeflow.org/v2beta1", schema.MPI_V2_SPEC
    operator_volumes = ("mpi-job-config", "ssh-auth")
    labels = PodLabels(role="training.kubeflow.org/job-role")
    pod_owners = ("Job",)

    def default_restart_policy(self, role: str) -> str:
        return "OnFailure" if role == "Launcher" else "Never"

    def check_unrepaired(self, spec: Json) -> Iterator[Problem]:
        yield from self.require_count("Worker", spec, "Write how many")
        yield from self.refuse_zero("Worker", spec)

    def domain(self, job_name: str) -> str | None:
        return job_name
