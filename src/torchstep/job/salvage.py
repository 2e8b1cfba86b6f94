"""Makes what it can of a job that is already on a cluster, whatever our checks say of it."""

from typing import NamedTuple

from torchstep.job.checks import check_job, load_job
from torchstep.job.kinds import Kind
from torchstep.job.marks import is_mark
from torchstep.job.model import Job
from torchstep.job.problems import InvalidJob, Json, dig
from torchstep.job.settings import check_settings

_HARMLESS = ("setting", "image", "label", "misspelt-field", "unrecognised-field")
"""These faults say nothing against pods that already exist."""


class Salvaged(NamedTuple):
    job: Job
    fault: InvalidJob | None = None

    @property
    def is_whole(self) -> bool:
        """If not, the job has its `runPolicy` but no replicas."""
        return bool(self.job.roles)


def essentials(kind: Kind, live: Json) -> Json:
    """A live job without what changes while it runs."""
    metadata = live["metadata"]
    annotations = {
        key: value
        for key, value in (metadata.get("annotations") or {}).items()
        if not is_mark(key) and not key.endswith("/last-applied-configuration")
    }
    identity = {key: metadata[key] for key in ("name", "namespace", "uid")}
    return {
        "apiVersion": kind.api_version,
        "kind": kind.name,
        "metadata": {**identity, "annotations": annotations},
        "spec": live.get("spec"),
    }


def salvage(kind: Kind, manifest: Json) -> Salvaged:
    """`manifest` comes from `essentials`."""
    try:
        return Salvaged(load_job(manifest, cluster_judges=True))
    except InvalidJob as error:
        fault = error
    spec = check_job(manifest)[0].get("spec")
    written = manifest["metadata"]["annotations"]
    refused = {problem.path[-1] for problem in check_settings(written)}
    annotations = {key: value for key, value in written.items() if key not in refused}
    if any(problem.rule not in _HARMLESS for problem in fault.problems):
        spec = {kind.replicas_field: {}, "runPolicy": dig(spec, "runPolicy") or {}}
    metadata = {**manifest["metadata"], "annotations": annotations}
    return Salvaged(Job(kind, {"metadata": metadata, "spec": spec}), fault)
