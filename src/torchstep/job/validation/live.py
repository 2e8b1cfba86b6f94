"""Reads a job that is already on a cluster, whatever our checks say of it."""

from typing import NamedTuple

from torchstep.job.spec.keys import is_torchstep_key
from torchstep.job.spec.kind import Kind
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import InvalidJob, Json, Problem
from torchstep.job.spec.settings import check_settings
from torchstep.job.validation.checks import check_job, load_job

_HARMLESS = ("setting", "image", "label", "misspelt-field", "unrecognised-field")
"""These faults say nothing against pods that already exist."""


class LiveJob(NamedTuple):
    job: Job
    fault: InvalidJob | None = None
    ignored_settings: tuple[Problem, ...] = ()

    @property
    def is_whole(self) -> bool:
        """If not, the job has its `runPolicy` and its settings but no replicas."""
        return bool(self.job.roles)

    @property
    def remark(self) -> str:
        """Kubernetes cannot refuse a bad setting, so we have to say that it has no effect."""
        return " ".join(f"This edit is ignored: {problem}" for problem in self.ignored_settings)


def revision(live: Json) -> int:
    """A number that changes whenever someone edits a job's spec or its annotations."""
    metadata = live["metadata"]
    annotations = frozenset(_users_annotations(metadata).items())
    return hash((metadata["uid"], metadata.get("generation"), annotations))


def _users_annotations(metadata: Json) -> dict[str, str]:
    return {
        key: value
        for key, value in (metadata.get("annotations") or {}).items()
        if not is_torchstep_key(key) and not key.endswith("/last-applied-configuration")
    }


def read_live_job(kind: Kind, live: Json, before: Job | None = None) -> LiveJob:
    """A setting with a slip in it keeps the value that it had `before`."""
    written = _users_annotations(live["metadata"])
    identity = {key: live["metadata"][key] for key in ("name", "namespace", "uid")}
    manifest = {
        "apiVersion": kind.api_version,
        "kind": kind.name,
        "metadata": {**identity, "annotations": written},
        "spec": live.get("spec"),
    }
    try:
        return LiveJob(load_job(manifest, cluster_judges=True))
    except InvalidJob as error:
        fault = error
    spec = check_job(manifest)[0].get("spec") or {}
    ignored = tuple(check_settings(written))
    refused = {problem.path[-1] for problem in ignored}
    annotations = {key: value for key, value in written.items() if key not in refused}
    earlier = before.metadata["annotations"] if before else {}
    annotations |= {key: value for key, value in earlier.items() if key in refused}
    if any(problem.rule not in _HARMLESS for problem in fault.problems):
        spec = kind.with_role_specs(spec, {})
    metadata = {**identity, "annotations": annotations}
    return LiveJob(Job(kind, {"metadata": metadata, "spec": spec}), fault, ignored)
