"""Trainer 2's TrainJob. Its pod templates are in a runtime, which we never read."""

import re
from collections.abc import Iterator, Mapping

from torchstep.job.kinds.replica_specs import check_total
from torchstep.job.spec import schema
from torchstep.job.spec.kind import NAME_LIMIT, Kind, PodLabels
from torchstep.job.spec.model import Job
from torchstep.job.spec.pod_checks import check_env, check_image, check_resources
from torchstep.job.spec.problems import Json, Path, Problem, dig

_CONTAINER_FIELDS = ("image", "command", "args", "env")
_LONGEST_SUFFIX = "-dataset-initializer-0-0-xxxxx"


class TrainJob(Kind):
    name, plural, container = "TrainJob", "trainjobs", "node"
    api_version, spec_schema = "trainer.kubeflow.org/v1alpha1", schema.TRAIN_SPEC
    roles_path = ("spec", "trainer", "numNodes")
    roles = ("node",)
    labels = PodLabels(
        job="jobset.sigs.k8s.io/jobset-name",
        role="jobset.sigs.k8s.io/replicatedjob-name",
        number="batch.kubernetes.io/job-completion-index",
    )
    pod_owners = ("JobSet", "Job")
    operator_variables = ("PET_MASTER_ADDR", "PET_MASTER_PORT", "PET_NNODES", "PET_NODE_RANK")
    status_fields = ("conditions", "jobsStatus", "trainerStatus")
    success_condition = "Complete"
    all_replicas_exit = False

    def role_specs(self, spec: Json) -> dict[str, Json]:
        """One role, made up from what the job sets over its runtime's container."""
        trainer = _trainer(spec)
        container = {"name": self.container, **_container_fields(trainer)}
        template = {"spec": {"containers": [container]}}
        return {"node": {"replicas": trainer.get("numNodes", 1), "template": template}}

    def with_role_specs(self, spec: Json, roles: Mapping[str, Json]) -> Json:
        container = roles["node"]["template"]["spec"]["containers"][0] if roles else {}
        changed = _container_fields(container)
        return {**spec, "trainer": {**_trainer(spec), **changed}} if changed else spec

    def has_pod_templates(self) -> bool:
        return False

    def run_policy(self, spec: Json) -> Json:
        return spec

    def with_run_policy(self, spec: Json, policy: Json) -> Json:
        return policy

    def container_path(self, role: str, index: int) -> Path:
        return ("spec", "trainer")

    def check_spec(self, spec: Json) -> Iterator[Problem]:
        trainer, path = _trainer(spec), ("spec", "trainer")
        yield from check_total(trainer.get("numNodes", 1), self.roles_path)
        if trainer.get("image"):  # Otherwise the runtime's applies.
            yield from check_image(trainer["image"], (*path, "image"))
        yield from check_resources(trainer.get("resourcesPerNode", {}), (*path, "resourcesPerNode"))
        yield from check_env(trainer, path)
        for part in ("dataset", "model"):
            uri = dig(spec, "initializer", part, "storageUri")
            if uri and not re.fullmatch(r"[A-Za-z][-+.A-Za-z0-9]*://.+", uri):
                where = ("spec", "initializer", part, "storageUri")
                fix = "Start it with hf:// or s3://"
                yield Problem(where, "invalid-value", "has no scheme", fix)

    def host_suffix(self, replica: str) -> str:
        role, _, number = replica.rpartition("-")
        return f"{role}-0-{number}"  # A JobSet numbers the Job, then its pod.

    def room_for_name(self, job: Job) -> int:
        return NAME_LIMIT - len(_LONGEST_SUFFIX)

    def domain(self, job_name: str) -> str | None:
        return job_name

    def lead_has_rank_zero(self, job: Job) -> bool:
        return False  # Its runtime decides.

    def adds_pods(self) -> bool:
        return True


def _trainer(spec: Json) -> Json:
    trainer = dig(spec, "trainer")
    return trainer if isinstance(trainer, dict) else {}


def _container_fields(source: Json) -> Json:
    return {field: source[field] for field in _CONTAINER_FIELDS if field in source}
