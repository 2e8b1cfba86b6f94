"""A job as the operator's cache holds it, and what the lifecycle needs of it."""

import re

from torchstep.job.kinds import PYTORCH
from torchstep.job.lifecycle.history import History
from torchstep.job.lifecycle.storage import history_annotation, stored_history
from torchstep.job.spec import keys
from torchstep.job.spec.problems import Json, dig
from torchstep.job.spec.schema import KUBEFLOW_OPERATOR
from torchstep.job.spec.units import parse_time
from torchstep.job.validation.live import LiveJob, read_live_job, revision
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError
from torchstep.kube.resources import Resource
from torchstep.operator.status import recorded_verdict

JOBS = Resource.of(PYTORCH)


class CachedJob:
    def __init__(self, live: Json, previous: "CachedJob | None") -> None:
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
        self.is_probed = dig(metadata, "annotations", keys.PROBE) is not None
        owner = (dig(metadata, "annotations", keys.REMOTE_OWNER) or "").split("/")
        is_named = len(owner) == 3 and all(re.fullmatch(r"[a-z0-9][-a-z0-9.]*", p) for p in owner)
        self.remote_owner: list[str] | None = owner if is_named else None
        self._revision = revision(live)
        before = previous.spec if previous and previous.uid == self.uid else None
        # Most changes are to the status, and need no new check of the spec.
        if previous and before and previous._revision == self._revision:
            self.spec: LiveJob = before
        else:
            self.spec = read_live_job(PYTORCH, live, before.job if before else None)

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

    async def answer_probe(self, client: Client) -> Json:
        """Show the job's step that the operator is alive."""
        body = {"metadata": {"annotations": {keys.PROBE: None}}}
        return await client.patch(JOBS.path(self.namespace, self.name), body)

    async def store(self, client: Client, history: History) -> Json | None:
        """The job with this history, if it is still as seen. None if its annotations are full."""
        for each in (history, history.abridged()):
            annotations = {keys.HISTORY: history_annotation(self.uid, each)}
            body = {"metadata": {"resourceVersion": self.version, "annotations": annotations}}
            try:
                return await client.patch(JOBS.path(self.namespace, self.name), body)
            except ApiError as error:
                if "annotations: Too long" not in str(error):
                    raise
        return None
