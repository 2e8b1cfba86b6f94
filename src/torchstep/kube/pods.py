"""The pods of training jobs: watching them, reading why they failed, and stopping them."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from torchstep.job.diagnosis.failures import TAIL_BYTES
from torchstep.job.diagnosis.replica import Outlook, Replica, Wait
from torchstep.job.spec import keys
from torchstep.job.spec.kind import Kind
from torchstep.job.spec.problems import Json, dig
from torchstep.job.spec.units import parse_time
from torchstep.kube.cache import Cache
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError
from torchstep.kube.events import Event, latest, watch_events
from torchstep.kube.pod_status import STOP_DEADLINE, Pod, read_pod
from torchstep.kube.resources import INTERMEDIATE_OWNERS, PODS, owner_among

_SETUP_FAILURES = ("FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox")
_LOG_TIMEOUT = 5


class _IntermediateOwner(NamedTuple):
    namespace: str
    uid: str
    owner_uid: str
    job_name: str


def _read_intermediate_owner(kind: Kind, item: Json) -> _IntermediateOwner | None:
    metadata = item["metadata"]
    if not (owner := owner_among(metadata, (kind.name, *kind.pod_owners))):
        return None
    job_name = dig(metadata, "labels", kind.labels.job) or owner["name"]
    return _IntermediateOwner(metadata["namespace"], metadata["uid"], owner["uid"], job_name)


class Pods:
    """`on_change` gets the namespace and name of the job whose pod has changed."""

    def __init__(
        self,
        client: Client,
        kind: Kind,
        namespace: str | None,
        on_change: Callable[[str, str], None],
    ) -> None:
        self.on_pod_change: Callable[[Pod], None] = lambda _: None
        self._client, self._kind, self._on_change = client, kind, on_change
        self._tails: dict[str, tuple[int, str]] = {}
        """By pod UID: which failure of the pod was read, and the end of its log."""
        self._log_slots = asyncio.Semaphore(16)
        self.cache: Cache[Pod] = Cache(
            client,
            PODS,
            namespace,
            partial(read_pod, kind),
            self._changed,
            group=lambda pod: pod.owner_uid,
            labelSelector=kind.labels.job,
        )
        self._intermediate_owners: list[Cache[_IntermediateOwner]] = [
            Cache(
                client,
                INTERMEDIATE_OWNERS[name],
                namespace,
                partial(_read_intermediate_owner, kind),
                lambda each: on_change(each.namespace, each.job_name),
                group=lambda each: each.owner_uid,
            )
            for name in kind.pod_owners
        ]
        selector = "involvedObject.kind=Pod,type=Warning"
        self.warnings = watch_events(client, namespace, selector, self._warned)

    def close(self) -> None:
        self.cache.close()
        self.warnings.close()
        for cache in self._intermediate_owners:
            cache.close()

    async def ready(self) -> None:
        await self.cache.ready()
        for cache in self._intermediate_owners:
            await cache.ready()

    def of(self, job_uid: str) -> list[Pod]:
        """The oldest first, since a batch Job may have made several for one replica."""
        pods = (pod for owner in self.owners(job_uid) for pod in self.cache.grouped(owner))
        return sorted(pods, key=lambda pod: pod.replica.created_at)

    def owners(self, job_uid: str) -> list[str]:
        """The UIDs of a job and of everything between it and its pods."""
        owners = [job_uid]
        for cache in self._intermediate_owners:
            owners += [each.uid for owner in owners for each in cache.grouped(owner)]
        return owners

    def current(self, pod: Pod) -> Pod | None:
        """The same pod as it is now, if it is still there."""
        current = self.cache.get(pod.namespace, pod.name)
        return current if current and current.replica.uid == pod.replica.uid else None

    async def patch_metadata(self, pod: Pod, **fields: Json) -> None:
        body = {"metadata": {"uid": pod.replica.uid, **fields}}
        self.cache.remember(await self._client.patch(PODS.path(pod.namespace, pod.name), body))

    async def printed_at(self, pod: Pod) -> float:
        """When the last line of its log was written, or 0 if there is none."""
        path = PODS.path(pod.namespace, pod.name, "log")
        query = {
            "container": pod.log_container,
            "tailLines": "1",
            "timestamps": "true",
            "limitBytes": "64",
        }
        line = b"".join([chunk async for chunk in self._client.stream(path, query, _LOG_TIMEOUT)])
        return parse_time(line.partition(b" ")[0].decode()) or 0

    async def refresh(self, job_name: str) -> None:
        await self.cache.refresh(labelSelector=f"{self._kind.labels.job}={job_name}")

    async def replicas(self, job_uid: str) -> list[Replica]:
        """A job's replicas, each failed one with the end of its log."""
        while unread := [pod for pod in self.of(job_uid) if self._needs_tail(pod.replica)]:
            await asyncio.gather(*map(self._read_tail, unread))
        return [self._explained(pod.replica) for pod in self.of(job_uid)]

    async def stop(self, pod: Pod, lasting_owner: Json | None = None) -> None:
        """Stop a pod but keep its log. With a `lasting_owner`, it outlives its job."""
        replica = pod.replica
        metadata: Json = {"uid": replica.uid}
        if lasting_owner:
            metadata["ownerReferences"] = [lasting_owner]
        if replica.alive and not replica.succeeded and not replica.failed:
            metadata["annotations"] = {keys.INTERRUPTED: "true"}
        spec = {"activeDeadlineSeconds": STOP_DEADLINE} if replica.alive else {}
        path, body = PODS.path(pod.namespace, pod.name), {"metadata": metadata, "spec": spec}
        try:
            self.cache.remember(await self._client.patch(path, body, style="strategic-merge"))
        except ApiError as error:
            if error.is_transient:
                raise
            if error.status != 404 and replica.alive:  # The GPUs matter more than the log.
                await self.remove(pod)

    async def remove(self, pod: Pod, **options: object) -> None:
        path = PODS.path(pod.namespace, pod.name)
        answer = await self._client.delete(path, pod.replica.uid, **options)
        # A pod that went at once comes back without the mark, which would look like a revival.
        if answer and "deletionTimestamp" in answer["metadata"]:
            self.cache.remember(answer)

    def _changed(self, pod: Pod) -> None:
        if not self.current(pod):
            self._tails.pop(pod.replica.uid, None)
        self.on_pod_change(pod)
        self._on_change(pod.namespace, pod.job_name)

    def _warned(self, event: Event) -> None:
        if event.reason in _SETUP_FAILURES and (pod := self.cache.get(*event.subject)):
            self._on_change(pod.namespace, pod.job_name)

    def _needs_tail(self, replica: Replica) -> bool:
        return bool(replica.failure) and self._tails.get(replica.uid, (-1,))[0] != replica.failures

    async def _read_tail(self, pod: Pod) -> None:
        path, tail = PODS.path(pod.namespace, pod.name, "log"), b""
        query = {
            "container": pod.log_container,
            "previous": str(pod.log_is_previous).lower(),
            "tailLines": "200",
        }

        async def read() -> bytes:
            end = b""
            async for chunk in self._client.stream(path, query, _LOG_TIMEOUT):
                end = (end + chunk)[-TAIL_BYTES:]
            return end

        async with self._log_slots:
            with contextlib.suppress(ApiError, asyncio.TimeoutError):
                tail = await asyncio.wait_for(read(), _LOG_TIMEOUT)
        # The kubelet reports a vanished container with status 200.
        text = (
            ""
            if tail.startswith(b"unable to retrieve container logs")
            else tail.decode(errors="replace")
        )
        if self.current(pod):
            self._tails[pod.replica.uid] = pod.replica.failures, text

    def _explained(self, replica: Replica) -> Replica:
        if replica.failure and (tail := self._tails[replica.uid][1]):
            replica = replica._replace(exit=replica.failure._replace(message=tail))
        is_starting = (
            replica.wait and replica.wait.outlook == Outlook.STARTING and not replica.has_begun
        )
        if is_starting and (event := latest(self.warnings, replica.uid, _SETUP_FAILURES)):
            outlook = Outlook.FIXABLE if '" not found' in event.message else Outlook.PATIENT
            replica = replica._replace(
                wait=Wait(f"cannot start: {event.message}", outlook, event.reason)
            )
        return replica
