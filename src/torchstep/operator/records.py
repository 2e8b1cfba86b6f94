"""A job as the operator's cache holds it, and what the lifecycle needs of it."""

from torchstep.job import marks
from torchstep.job.history import History
from torchstep.job.kinds import PYTORCH
from torchstep.job.problems import Json, dig
from torchstep.job.salvage import Salvaged, essentials, salvage
from torchstep.job.schema import KUBEFLOW_OPERATOR
from torchstep.job.state import stored_history
from torchstep.job.status import recorded_verdict
from torchstep.job.units import parse_time
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError
from torchstep.kube.resources import Resource

JOBS = Resource.of(PYTORCH)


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
        self._manifest: Json = essentials(PYTORCH, live)
        # Most changes are to the status, and need no new check of the spec.
        is_unchanged = previous and previous._manifest == self._manifest
        self.spec: Salvaged
        if previous and is_unchanged:
            self._manifest, self.spec = previous._manifest, previous.spec
        else:
            self.spec = salvage(PYTORCH, self._manifest)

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

    async def store(self, client: Client, history: History) -> Json | None:
        """The job with this history, if it is still as seen. None if its annotations are full."""
        for each in (history, history.abridged()):
            annotations = {marks.HISTORY: f"{self.uid} {each.to_json()}"}
            body = {"metadata": {"resourceVersion": self.version, "annotations": annotations}}
            try:
                return await client.patch(JOBS.path(self.namespace, self.name), body)
            except ApiError as error:
                if "annotations: Too long" not in str(error):
                    raise
        return None
