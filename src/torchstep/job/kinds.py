"""The kinds of training job, each a record of facts."""

from typing import NamedTuple

from torchstep.job import schema
from torchstep.job.problems import Json

JOB_NAME_LABEL = "training.kubeflow.org/job-name"
REPLICA_TYPE_LABEL = "training.kubeflow.org/replica-type"
REPLICA_INDEX_LABEL = "training.kubeflow.org/replica-index"


class Kind(NamedTuple):
    name: str
    api_version: str
    plural: str
    spec_schema: Json
    replicas_field: str
    roles: tuple[str, ...]
    """In rank order: the first replica of the first role present leads the job."""
    chiefs: tuple[str, ...]
    """The roles of one replica, whose success starts the end of the job."""
    container: str


PYTORCH = Kind(
    name="PyTorchJob",
    api_version="kubeflow.org/v1",
    plural="pytorchjobs",
    spec_schema=schema.PYTORCH_SPEC,
    replicas_field="pytorchReplicaSpecs",
    roles=("Master", "Worker"),
    chiefs=("Master",),
    container="pytorch",
)

KINDS = {kind.name: kind for kind in (PYTORCH,)}
