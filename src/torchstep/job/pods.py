"""The pod and the Service of a replica, as Kubeflow's tools expect to find them."""

from torchstep.job.kinds import JOB_NAME_LABEL, REPLICA_INDEX_LABEL, REPLICA_TYPE_LABEL
from torchstep.job.model import Job, Slot


def selector_labels(job: Job, slot: Slot) -> dict[str, str]:
    return {
        "training.kubeflow.org/operator-name": "pytorchjob-controller",
        JOB_NAME_LABEL: job.name,
        REPLICA_TYPE_LABEL: slot.role.name.lower(),
        REPLICA_INDEX_LABEL: str(slot.number),
    }


def replica_labels(job: Job, slot: Slot) -> dict[str, str]:
    lead = {"training.kubeflow.org/job-role": "master"} if slot.rank == 0 else {}
    return selector_labels(job, slot) | lead
