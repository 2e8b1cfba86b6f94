"""Reads a job that is already on a cluster, whatever our checks say of it."""

from typing import NamedTuple

from torchstep.job.spec.keys import is_torchstep_key
from torchstep.job.spec.kind import Kind
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import InvalidJob, Json, Problem
from torchstep.job.validation.checks import check_job, load_job

_HARMLESS = (
    *("setting", "label", "name", "name-too-long"),
    *("misspelt-field", "misplaced-field", "unrecognised-field"),
    *("image", "resources", "mount", "volume", "env", "port", "probe", "toleration"),
)
"""These faults say nothing against pods that already exist. The cluster judges any new ones."""
_SHOWN_PROBLEMS = 3


class LiveJob(NamedTuple):
    job: Job
    fault: InvalidJob | None = None

    @property
    def is_whole(self) -> bool:
        """If not, the job has its `runPolicy` and its settings but no replicas."""
        return bool(self.job.roles)

    @property
    def remark(self) -> str:
        """Kubernetes accepts edits that we would have refused, so we have to say what is wrong."""
        problems = self.fault.problems[:_SHOWN_PROBLEMS] if self.fault else ()
        return " ".join(
            f"This edit is ignored: {p}" if _is_setting(p) else f"The job has a fault: {p}"
            for p in problems
        )


def _is_setting(problem: Problem) -> bool:
    return problem.rule == "setting" and problem.path[0] == "metadata"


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
    refused = {problem.path[-1] for problem in fault.problems if _is_setting(problem)}
    annotations = {key: value for key, value in written.items() if key not in refused}
    earlier = before.metadata["annotations"] if before else {}
    annotations |= {key: value for key, value in earlier.items() if key in refused}
    if any(problem.rule not in _HARMLESS for problem in fault.problems):
        spec = kind.with_role_specs(spec, {})
    metadata = {**identity, "annotations": annotations}
    return LiveJob(Job(kind, {"metadata": metadata, "spec": spec}), fault)
