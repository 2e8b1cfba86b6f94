"""The watches that all steps in one namespace share, however many steps there are."""

import asyncio
import contextlib
from collections.abc import Iterator
from functools import partial

from torchstep.job.lifecycle.waiting import refusal
from torchstep.job.spec.kind import Kind
from torchstep.job.spec.problems import Json
from torchstep.kube.cache import Cache
from torchstep.kube.client import Client
from torchstep.kube.clock import Clock
from torchstep.kube.errors import ApiError, persistently
from torchstep.kube.events import Event, latest, watch_events
from torchstep.kube.pods import Pods
from torchstep.kube.resources import Resource
from torchstep.step.assessment import Surroundings
from torchstep.step.state import JobState

_REFUSALS = ("FailedCreatePod", "FailedCreateService", "FailedCreate")


class JobWatch:
    def __init__(self, client: Client, clock: Clock, kind: Kind, namespace: str) -> None:
        self.clock = clock
        self.client, self.kind, self.namespace = client, kind, namespace
        self.listeners: dict[str, set[asyncio.Event]] = {}
        self._operator_seen_at = 0.0
        self.jobs: Cache[JobState] = Cache(
            client,
            Resource.of(kind),
            namespace,
            partial(JobState.of, kind),
            self._job_changed,
            group=lambda job: job.step,
        )
        self.pods = Pods(client, kind, namespace, lambda _, name: self._wake(name))
        self._events = [
            watch_events(client, namespace, f"involvedObject.kind={name}", self._noticed)
            for name in (kind.name, *kind.pod_owners)
        ]

    async def ready(self) -> None:
        try:
            await self.jobs.ready()
        except ApiError as error:
            if error.status != 404:
                raise
            missing = f"The cluster has no CRD for {self.kind.name} ({self.kind.api_version})."
            raise ApiError(404, f"{missing} Install an operator for it.") from None
        await self.pods.ready()

    async def events_ready(self) -> None:
        for events in (*self._events, self.pods.warnings):
            with contextlib.suppress(ApiError):
                await events.ready()

    @contextlib.contextmanager
    def listening(self, name: str, changed: asyncio.Event) -> Iterator[None]:
        """Set `changed` whenever a job, its pods or its events change."""
        self.listeners.setdefault(name, set()).add(changed)
        try:
            yield
        finally:
            self.listeners[name].discard(changed)
            if not self.listeners[name]:
                del self.listeners[name]

    def close(self) -> None:
        self.jobs.close()
        self.pods.close()
        for events in self._events:
            events.close()

    def path(self, *name: str) -> str:
        return Resource.of(self.kind).path(self.namespace, *name)

    async def patch(self, job: JobState, metadata: Json, **fields: Json) -> None:
        """Change a job, unless it has gone."""
        body = {"metadata": {"uid": job.uid, **metadata}, **fields}
        try:
            live = await persistently(partial(self.client.patch, self.path(job.name), body))
        except ApiError as error:
            if error.status not in (404, 409):
                raise
        else:
            self.jobs.remember(live)

    async def refresh(self, name: str) -> JobState | None:
        """A job as it is now, with its pods brought up to date as well."""
        job = await self.client.find(self.path(name))
        if job is None:
            return None
        self.jobs.remember(job)
        await self.pods.refresh(name)
        return JobState.of(self.kind, job)

    def surroundings(self, job: JobState) -> Surroundings:
        owners = self.pods.owners(job.uid)
        refusals = (latest(events, uid, _REFUSALS) for events in self._events for uid in owners)
        refused = max(filter(None, refusals), default=None)
        return Surroundings(
            obstacle=refusal(refused.message.removeprefix("Error creating: ")) if refused else None,
            operator_lives=self._operator_seen_at >= job.created_at
            or len(owners) > 1
            or bool(self._events[0].grouped(job.uid)),
            events_readable=self._events[0].error is None,
        )

    def _noticed(self, event: Event) -> None:
        """What stands between a job and its pods has a name that starts with the job's."""
        name = event.subject[1]
        while name:
            self._wake(name)
            name = name.rpartition("-")[0] if self.kind.pod_owners else ""

    def _job_changed(self, job: JobState) -> None:
        moments = (condition.at for condition in job.conditions.values())
        self._operator_seen_at = max([self._operator_seen_at, *moments])
        self._wake(job.name)

    def _wake(self, name: str) -> None:
        for listener in self.listeners.get(name, ()):
            listener.set()


class Watches:
    """Starts a namespace's watches when a step first needs them."""

    def __init__(self, client: Client, clock: Clock) -> None:
        self.client, self.clock = client, clock
        self._watches: dict[tuple[Resource, str], JobWatch] = {}

    async def __aenter__(self) -> "Watches":
        return self

    async def __aexit__(self, *_: object) -> None:
        for watch in self._watches.values():
            watch.close()
        await asyncio.sleep(0)  # Lets the cancelled watches end.

    async def of(self, kind: Kind, namespace: str) -> JobWatch:
        """Raises `ApiError` if the jobs or their pods may not be read."""
        key = Resource.of(kind), namespace
        if key not in self._watches:
            self._watches[key] = JobWatch(self.client, self.clock, kind, namespace)
        watch = self._watches[key]
        try:
            await watch.ready()
        except ApiError:
            # The next step asks afresh, in case the rights or the CRD have come meanwhile.
            if not watch.listeners and self._watches.get(key) is watch:
                self._watches.pop(key).close()
            raise
        return watch
