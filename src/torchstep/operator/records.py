"""A job as the operator's cache holds it, and what the lifecycle needs of it."""

from functools import cached_property

from torchstep.job.checks import check_job, load_job
from torchstep.job.history import History
from torchstep.job.kinds import PYTORCH
from torchstep.job.marks import is_mark
from torchstep.job.model import Job
from torchstep.job.problems import InvalidJob, Json, dig
from torchstep.job.schema import KUBEFLOW_OPERATOR
from torchstep.job.settings import check_settings
from torchstep.job.state import stored_history
from torchstep.job.status import recorded_verdict
from torchstep.job.units import parse_time


class Record:
    def __init__(self, live: Json, previous: "Record | None") -> None:
        metadata = live["metadata"]
        self.namespace: str = metadata["namespace"]
        self.name: str = metadata["name"]
        self.uid: str = metadata["uid"]
        self.version: str = metadata["resourceVersion"]
        self.created_at = parse_time(metadata["creationTimestamp"])
        self.status: Json = live.get("status") or {}
        self.stored = stored_history(metadata)
        manager = dig(live, "spec", "runPolicy", "managedBy")
        self.is_ours = "deletionTimestamp" not in metadata and manager in (None, KUBEFLOW_OPERATOR)
        annotations = {
            key: value
            for key, value in (metadata.get("annotations") or {}).items()
            if not is_mark(key) and not key.endswith("/last-applied-configuration")
        }
        identity = {"name": self.name, "namespace": self.namespace, "uid": self.uid}
        manifest = {
            "apiVersion": PYTORCH.api_version,
            "kind": PYTORCH.name,
            "metadata": {**identity, "annotations": annotations},
            "spec": live.get("spec"),
        }
        # Most changes are to the status, and need no new check of the spec.
        unchanged = previous and previous.spec.manifest == manifest
        self.spec: Spec = previous.spec if previous and unchanged else Spec(manifest)

    def history(self, now: float) -> History:
        """What is stored, or else what the status implies. A job that only waits stores nothing."""
        if self.stored and self.stored.verdict:
            return self.stored
        if known := recorded_verdict(self.status) or self.stored:
            return known
        started_at = parse_time(self.status.get("startTime"))
        if self.spec.job.suspended:
            return History(started_at=started_at, waiting_since=self.created_at)
        started_at = started_at or float(int(now))
        return History(started_at=started_at, waiting_since=started_at)


class Spec:
    def __init__(self, manifest: Json) -> None:
        self.manifest = manifest
        self.fault: InvalidJob | None = None
        self.is_usable = True

    @cached_property
    def job(self) -> Job:
        """The job or, after a `fault`, as much of it as can be made out."""
        try:
            return load_job(self.manifest, cluster_judges=True)
        except InvalidJob as fault:
            self.fault = fault
        clean, _ = check_job(self.manifest)
        metadata = dict(self.manifest["metadata"])
        refused = {problem.path[-1] for problem in check_settings(metadata["annotations"])}
        metadata["annotations"] = {
            k: v for k, v in metadata["annotations"].items() if k not in refused
        }
        # These say nothing against pods that are already there.
        harmless = ("setting", "image", "label", "misspelt-field")
        self.is_usable = all(problem.rule in harmless for problem in self.fault.problems)
        bare = {PYTORCH.replicas_field: {}, "runPolicy": dig(clean, "spec", "runPolicy") or {}}
        return Job(
            PYTORCH, {"metadata": metadata, "spec": clean["spec"] if self.is_usable else bare}
        )
