"""What a job asks of a gang scheduler and of the autoscaler."""

from collections import Counter
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from torchstep.job.render.pods import owned_metadata
from torchstep.job.spec import keys
from torchstep.job.spec.model import Job, Slot
from torchstep.job.spec.problems import Json, dig
from torchstep.job.spec.units import parse_quantity


class GangScheduler(NamedTuple):
    """Volcano, or by any other name a scheduler with scheduler-plugins' coscheduling."""

    name: str

    @property
    def is_volcano(self) -> bool:
        return self.name.lower() == "volcano"

    @property
    def api_version(self) -> str:
        return (
            "scheduling.volcano.sh/v1beta1" if self.is_volcano else "scheduling.x-k8s.io/v1alpha1"
        )

    def admits(self, group_phase: str | None) -> bool:
        """Whether pods may be created. Volcano queues the group before there are any."""
        return not self.is_volcano or group_phase not in (None, "", "Pending")

    def pod_group(self, job: Job) -> Json:
        policy = dig(job.spec, "runPolicy", "schedulingPolicy") or {}
        members = policy.get("minAvailable", len(job.slots))
        spec = {
            "minMember": members,
            "minResources": policy.get("minResources") or _needs(job, members),
        }
        if self.is_volcano:
            spec["queue"] = policy.get("queue") or "default"
            spec["priorityClassName"] = policy.get("priorityClass")
        else:
            spec["scheduleTimeoutSeconds"] = policy.get("scheduleTimeoutSeconds")
        written = job.metadata.get("annotations", {})
        annotations = {
            key: value for key, value in written.items() if not keys.is_torchstep_key(key)
        }
        return {
            "apiVersion": self.api_version,
            "kind": "PodGroup",
            "metadata": owned_metadata(job, job.name, annotations=annotations),
            "spec": {key: value for key, value in spec.items() if value is not None},
        }

    def enrol(self, job: Job, slot: Slot, pod: Json) -> Json:
        """A pod from `pod_manifest` as a member of its job's group."""
        metadata = pod["metadata"]
        if self.is_volcano:
            role = slot.role.name.lower()
            marking = {"scheduling.k8s.io/group-name": job.name, "volcano.sh/task-spec": role}
            metadata = {**metadata, "annotations": metadata["annotations"] | marking}
        else:
            marking = {"scheduling.x-k8s.io/pod-group": job.name}
            metadata = {**metadata, "labels": metadata["labels"] | marking}
        scheduler = pod["spec"].get("schedulerName") or (
            "volcano" if self.is_volcano else self.name
        )
        return {**pod, "metadata": metadata, "spec": {**pod["spec"], "schedulerName": scheduler}}


def _needs(job: Job, members: int) -> dict[str, str]:
    """What the first `members` replicas request together."""
    total: dict[str, Decimal] = {}
    for name, count in Counter(s.role.name for s in islice(job.slots.values(), members)).items():
        for container in job.roles[name].pod["containers"]:
            resources = container.get("resources", {})
            for key, amount in (
                resources.get("limits", {}) | resources.get("requests", {})
            ).items():
                total[key] = total.get(key, Decimal()) + parse_quantity(amount) * count
    return {key: f"{amount.normalize():f}" for key, amount in total.items()}


def autoscaler(job: Job) -> Json | None:
    if not (metrics := dig(job.elastic, "metrics")):
        return None
    fewest, most = job.elastic_range
    target = {"apiVersion": job.kind.api_version, "kind": job.kind.name, "name": job.name}
    return {
        "apiVersion": "autoscaling/v2",
        "kind": "HorizontalPodAutoscaler",
        "metadata": owned_metadata(job, job.name),
        "spec": {
            "scaleTargetRef": target,
            "minReplicas": fewest,
            "maxReplicas": most,
            "metrics": metrics,
        },
    }
