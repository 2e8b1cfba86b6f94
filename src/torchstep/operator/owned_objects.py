"""The objects that a job has beside its pods: Services, a PodGroup and an autoscaler."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import NamedTuple

from torchstep.job.kinds import PYTORCH
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import Json, dig
from torchstep.kube.cache import Cache
from torchstep.kube.client import Client
from torchstep.kube.resources import Resource, owner_among
from torchstep.operator.writer import Writer, refusals


class OwnedObject(NamedTuple):
    namespace: str
    name: str
    uid: str
    job_name: str
    job_uid: str
    phase: str | None


def _read(item: Json) -> OwnedObject | None:
    metadata = item["metadata"]
    owner = owner_among(metadata, [PYTORCH.name])
    if not owner or "deletionTimestamp" in metadata:
        return None
    namespace, name, phase = metadata["namespace"], metadata["name"], dig(item, "status", "phase")
    return OwnedObject(namespace, name, metadata["uid"], owner["name"], owner["uid"], phase)


class OwnedObjects:
    """All of one resource that jobs own."""

    def __init__(
        self,
        client: Client,
        writer: Writer,
        resource: Resource,
        namespace: str | None,
        on_change: Callable[[str, str], None],
        **selectors: str,
    ) -> None:
        self._client, self._writer, self._resource = client, writer, resource
        self._on_change = on_change
        self._specs: dict[str, Json] = {}
        """By UID: the spec that we last wrote. The live one has defaults that ours lacks."""
        self.cache: Cache[OwnedObject] = Cache(
            client, resource, namespace, _read, self._changed, group=_job_uid, **selectors
        )

    def of(self, job: Job) -> dict[str, OwnedObject]:
        return {each.name: each for each in self.cache.grouped(job.metadata["uid"])}

    async def create(self, job: Job, manifests: Iterable[Json]) -> None:
        await self._writer.create(job, self._resource, self.cache, manifests)

    async def keep_only(self, job: Job, names: Collection[str]) -> None:
        unwanted = {name: each for name, each in self.of(job).items() if name not in names}
        deletes = {name: partial(self._delete, each) for name, each in unwanted.items()}
        await self._writer.delete(job, self._resource.kind, deletes)

    async def sync(self, job: Job, manifest: Json | None) -> OwnedObject | None:
        """Keep the one object that is named after the job as `manifest` has it."""
        await self.keep_only(job, [job.name] if manifest else [])
        if manifest and not self.of(job):
            await self.create(job, [manifest])
        live = self.of(job).get(job.name)
        if manifest and live and self._specs.get(live.uid) != manifest["spec"]:
            path = self._resource.path(live.namespace, live.name)
            with refusals(self._resource):
                await self._client.replace_part(path, None, "spec", manifest["spec"])
            self._specs[live.uid] = manifest["spec"]
        return live

    async def _delete(self, owned: OwnedObject) -> None:
        path = self._resource.path(owned.namespace, owned.name)
        await self._client.delete(path, owned.uid)
        self.cache.forget(owned.namespace, owned.name)
        self._specs.pop(owned.uid, None)

    def _changed(self, owned: OwnedObject) -> None:
        if not self.cache.get(owned.namespace, owned.name):
            self._specs.pop(owned.uid, None)
        self._on_change(owned.namespace, owned.job_name)


def _job_uid(owned: OwnedObject) -> str:
    return owned.job_uid
