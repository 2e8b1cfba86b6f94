"""Events and metrics, under the names that Kubeflow's operator gives them."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Sequence

from prometheus_client import Counter, Gauge

from torchstep.job.lifecycle import Decision
from torchstep.job.model import Job
from torchstep.job.problems import Json
from torchstep.job.units import format_time
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError
from torchstep.kube.resources import EVENTS, Resource

log = logging.getLogger(__name__)

LEADING = Gauge("torchstep_operator_leading", "1 while this operator holds the lease.")
_COUNTERS = {
    what: Counter(f"training_operator_jobs_{what}", f"Jobs {what}.", ["job_namespace", "framework"])
    for what in ("created", "deleted", "successful", "failed", "restarted")
}
_COUNTED_CONDITIONS = {"Created": "created", "Succeeded": "successful", "Failed": "failed"}
_BACKLOG = 5000
_MESSAGE_LIMIT = 1000


def count(what: str, namespace: str | None) -> None:
    _COUNTERS[what].labels(namespace, "pytorch").inc()


class Reporter:
    """Events are sent one at a time, behind the real work, and dropped if they pile up."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._backlog: asyncio.Queue[tuple[str | None, Json]] = asyncio.Queue(_BACKLOG)

    async def run(self) -> None:
        while True:
            namespace, event = await self._backlog.get()
            with contextlib.suppress(ApiError):
                await self._client.create(EVENTS.path(namespace), event)

    def event(self, job: Job, reason: str, message: str, *, warning: bool = False) -> None:
        subject = Resource.of(job.kind).reference(job.name, job.metadata["uid"])
        now = format_time(time.time())
        event = EVENTS.new(
            {"generateName": f"{job.name}."},
            involvedObject={**subject, "namespace": job.namespace},
            type="Warning" if warning else "Normal",
            reason=reason,
            message=message[:_MESSAGE_LIMIT],
            source={"component": "pytorchjob-controller"},
            firstTimestamp=now,
            lastTimestamp=now,
            count=1,
        )
        with contextlib.suppress(asyncio.QueueFull):
            self._backlog.put_nowait((job.namespace, event))

    def did(self, job: Job, verb: str, kind: str, names: Sequence[str]) -> None:
        """One event for a whole batch: one each would cost as much as the objects themselves."""
        if names:
            more = f" and {len(names) - 10} more" if len(names) > 10 else ""
            message = f"{verb}d {kind.lower()}: {', '.join(names[:10])}{more}"
            self.event(job, f"Successful{verb}{kind}", message)

    def status_changed(self, job: Job, old: Json, new: Json, decision: Decision) -> None:
        before = {c["type"]: c for c in old.get("conditions") or ()}
        for condition in new.get("conditions", ()):
            kind, message = condition["type"], condition.get("message", "")
            was = before.get(kind, {})
            if was.get("status") != condition["status"]:
                log.info("%s/%s: %s is %s", job.namespace, job.name, kind, condition["status"])
                if kind in _COUNTED_CONDITIONS:
                    count(_COUNTED_CONDITIONS[kind], job.namespace)
                if kind in ("Succeeded", "Failed", "Suspended"):
                    self.event(job, condition["reason"], message.partition("\n")[0])
            is_news = "Waiting: " in message and was.get("message") != message
            if is_news and decision.wait and decision.wait.code:
                self.event(job, decision.wait.code, decision.wait.reason, warning=True)

    def restarted(self, job: Job, setback: str) -> None:
        log.info("%s/%s: restarting", job.namespace, job.name)
        count("restarted", job.namespace)
        message = f"{job.kind.name} {job.name} is restarting. {setback}"
        self.event(job, f"{job.kind.name}Restarting", message, warning=True)
