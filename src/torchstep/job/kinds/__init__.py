"""The kinds of training job, with one adapter each."""

from typing import Any

from torchstep.job.kinds.mpi import MPIJobV1, MPIJobV2
from torchstep.job.kinds.others import JAXJob, MXJob, PaddleJob, TFJob, XGBoostJob
from torchstep.job.kinds.pytorch import PyTorchJob
from torchstep.job.kinds.trainjob import TrainJob
from torchstep.job.spec.kind import Kind
from torchstep.job.spec.problems import dig

PYTORCH = PyTorchJob()
ALL_KINDS: tuple[Kind, ...] = (
    *(PYTORCH, TFJob(), XGBoostJob(), JAXJob(), PaddleJob(), MXJob()),
    *(MPIJobV1(), MPIJobV2(), TrainJob()),
)
KINDS = {kind.name: kind for kind in ALL_KINDS if not isinstance(kind, MPIJobV2)}
"""By name, each in the version that a step gets when it leaves out `apiVersion`."""


def kind_of(manifest: Any) -> Kind | None:
    header = dig(manifest, "kind"), dig(manifest, "apiVersion")
    return next((kind for kind in ALL_KINDS if (kind.name, kind.api_version) == header), None)
