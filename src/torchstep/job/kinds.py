"""The kinds of training job, each a record of facts."""

from typing import Any, NamedTuple

from torchstep.job import schema
from torchstep.job.problems import Json, dig

JOB_NAME_LABEL = "training.kubeflow.org/job-name"
REPLICA_TYPE_LABEL = "training.kubeflow.org/replica-type"
REPLICA_INDEX_LABEL = "training.kubeflow.org/replica-index"


class PodLabels(NamedTuple):
    """The labels that hold a pod's job name, its role in lower case, and its index."""

    job: str = JOB_NAME_LABEL
    role: str = REPLICA_TYPE_LABEL
    number: str = REPLICA_INDEX_LABEL


class Kind(NamedTuple):
    name: str
    api_version: str
    plural: str
    spec_schema: Json
    replicas_field: str
    """Empty where the pod templates are not in the job, but in a runtime that it names."""
    roles: tuple[str, ...]
    """In rank order: the first replica of the first role present leads the job."""
    chiefs: tuple[str, ...]
    """The roles whose success starts the end of the job."""
    container: str
    """The name of the container whose exit is a replica's outcome. Empty for the first one."""

    # What its operator accepts.
    needs: tuple[str, ...] = ()
    """The roles that every job has."""
    single: tuple[str, ...] = ()
    """The roles of exactly one replica."""
    counted: tuple[str, ...] = ()
    """The roles that, where present, must state `replicas`."""
    refuses_zero: bool = False
    any_role: bool = False
    """Whether roles may be written in any case, and others may be added."""

    # What its operator makes.
    restarting: tuple[str, ...] = ()
    """The roles whose `restartPolicy` defaults to OnFailure, not Never."""
    variables: tuple[str, ...] = ()
    """What it appends to `env`. A PyTorchJob's depend on the job: see `environment`."""
    volumes: tuple[str, ...] = ()
    """The volumes that it adds to pods."""
    services: bool = True
    """Whether replicas find each other by DNS."""
    shared_service: bool = False
    """Whether one Service, named after the job, serves all replicas."""
    unnumbered: tuple[str, ...] = ()
    """The roles whose one pod has no index, in its name or its labels."""
    name_reserve: int = 0
    """The most characters that it may add to a job's name, where the roles do not tell."""

    # How to follow a job.
    succeeded: str = "Succeeded"
    """The type of the condition that means success."""
    all_finish: bool = False
    """Whether every replica is meant to exit, as parameter servers and MPI workers are not."""
    lead_decides: bool = False
    """Whether, without a chief, the lead's success is enough."""
    policy_path: tuple[str, ...] = ("spec", "runPolicy")
    """Where `suspend`, `managedBy` and `activeDeadlineSeconds` are."""
    labels: PodLabels = PodLabels()
    pod_owners: tuple[str, ...] = ()
    """The kinds that may stand between the job and a pod in the chain of owners."""

    def role_named(self, written: str) -> str:
        """A role's name as the operator reads it."""
        same = (role for role in self.roles if self.any_role and role.lower() == written.lower())
        return next(same, written)

    def main_container(self, pod: Json) -> int | None:
        """The main container's index in a pod's `containers`."""
        for index, container in enumerate(pod.get("containers", ())):
            if container is not None and self.container in ("", container.get("name")):
                return index
        return None


PYTORCH = Kind(
    name="PyTorchJob",
    api_version="kubeflow.org/v1",
    plural="pytorchjobs",
    spec_schema=schema.PYTORCH_SPEC,
    replicas_field="pytorchReplicaSpecs",
    roles=("Master", "Worker"),
    chiefs=("Master",),
    container="pytorch",
    single=("Master",),
    counted=("Master",),
    refuses_zero=True,
    restarting=("Master", "Worker"),
    all_finish=True,
)

TENSORFLOW = Kind(
    name="TFJob",
    api_version="kubeflow.org/v1",
    plural="tfjobs",
    spec_schema=schema.TF_SPEC,
    replicas_field="tfReplicaSpecs",
    roles=("Chief", "Master", "Worker", "PS", "Evaluator"),
    chiefs=("Chief", "Master"),
    container="tensorflow",
    any_role=True,
    variables=("TF_CONFIG",),
    lead_decides=True,
)

XGBOOST = Kind(
    name="XGBoostJob",
    api_version="kubeflow.org/v1",
    plural="xgboostjobs",
    spec_schema=schema.XGBOOST_SPEC,
    replicas_field="xgbReplicaSpecs",
    roles=("Master", "Worker"),
    chiefs=("Master",),
    container="xgboost",
    needs=("Master",),
    single=("Master",),
    counted=("Master",),
    variables=("MASTER_ADDR", "MASTER_PORT", "RANK", "WORLD_SIZE", "WORKER_ADDRS", "WORKER_PORT"),
    all_finish=True,
)

JAX = Kind(
    name="JAXJob",
    api_version="kubeflow.org/v1",
    plural="jaxjobs",
    spec_schema=schema.JAX_SPEC,
    replicas_field="jaxReplicaSpecs",
    roles=("Worker",),
    chiefs=(),
    container="jax",
    variables=("COORDINATOR_ADDRESS", "COORDINATOR_PORT", "NUM_PROCESSES", "PROCESS_ID"),
    all_finish=True,
)

PADDLE = Kind(
    name="PaddleJob",
    api_version="kubeflow.org/v1",
    plural="paddlejobs",
    spec_schema=schema.PADDLE_SPEC,
    replicas_field="paddleReplicaSpecs",
    roles=("Master", "Worker"),
    chiefs=("Master",),
    container="paddle",
    restarting=("Master", "Worker"),
    variables=("PADDLE_JOB_ID", "PADDLE_MASTER", "PADDLE_NNODES"),
    all_finish=True,
)

MXNET = Kind(
    name="MXJob",
    api_version="kubeflow.org/v1",
    plural="mxjobs",
    spec_schema=schema.MX_SPEC,
    replicas_field="mxReplicaSpecs",
    roles=("Scheduler", "Worker", "Server", "Tuner", "TunerServer", "TunerTracker"),
    chiefs=("Scheduler",),
    container="mxnet",
    any_role=True,
    variables=("MX_CONFIG", "DMLC_ROLE", "DMLC_PS_ROOT_URI", "DMLC_PS_ROOT_PORT"),
    lead_decides=True,
)

MPI_V1 = Kind(
    name="MPIJob",
    api_version="kubeflow.org/v1",
    plural="mpijobs",
    spec_schema=schema.MPI_V1_SPEC,
    replicas_field="mpiReplicaSpecs",
    roles=("Launcher", "Worker"),
    chiefs=("Launcher",),
    container="",
    needs=("Launcher",),
    single=("Launcher",),
    volumes=("mpi-job-config", "mpi-job-kubectl"),
    services=False,
    unnumbered=("Launcher",),
)

MPI_V2 = MPI_V1._replace(
    api_version="kubeflow.org/v2beta1",
    spec_schema=schema.MPI_V2_SPEC,
    counted=("Worker",),
    refuses_zero=True,
    restarting=("Launcher",),
    volumes=("mpi-job-config", "ssh-auth"),
    services=True,
    shared_service=True,
    labels=PodLabels(role="training.kubeflow.org/job-role"),
    pod_owners=("Job",),
)

TRAIN = Kind(
    name="TrainJob",
    api_version="trainer.kubeflow.org/v1alpha1",
    plural="trainjobs",
    spec_schema=schema.TRAIN_SPEC,
    replicas_field="",
    roles=("node",),
    chiefs=(),
    container="node",
    variables=("PET_MASTER_ADDR", "PET_MASTER_PORT", "PET_NNODES", "PET_NODE_RANK"),
    shared_service=True,
    name_reserve=len("-dataset-initializer-0-0-xxxxx"),
    succeeded="Complete",
    policy_path=("spec",),
    labels=PodLabels(
        job="jobset.sigs.k8s.io/jobset-name",
        role="jobset.sigs.k8s.io/replicatedjob-name",
        number="batch.kubernetes.io/job-completion-index",
    ),
    pod_owners=("JobSet", "Job"),
)

ALL_KINDS = (PYTORCH, TENSORFLOW, XGBOOST, JAX, PADDLE, MXNET, MPI_V1, MPI_V2, TRAIN)
KINDS = {kind.name: kind for kind in ALL_KINDS if kind is not MPI_V2}
"""By name, each in the version that a step gets when it leaves out `apiVersion`."""


def kind_of(manifest: Any) -> Kind | None:
    header = dig(manifest, "kind"), dig(manifest, "apiVersion")
    return next((kind for kind in ALL_KINDS if (kind.name, kind.api_version) == header), None)
