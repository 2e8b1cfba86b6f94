"""A watched copy of training jobs' pods, and of what stands between them and their jobs."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from torchstep.job.spec.kind import Kind
from torchstep.job.spec.problems import Json, dig
from torchstep.kube.cache import Cache
from torchstep.kube.client import Client
from torchstep.kube.pod_status import Pod, read_pod
from torchstep.kube.resources import INTERMEDIATE_OWNERS, PODS, owner_among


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


class PodCache:
    """`on_change` gets the namespace and name of the job whose pod has changed.

    With `job_name`, only that job's pods are watched.
    """

    def __init__(
        self,
        client: Client,
        kind: Kind,
        namespace: str | None,
        on_change: Callable[[str, str], None],
        job_name: str = "",
    ) -> None:
        self._client, self._kind, self._on_change = client, kind, on_change
        self.cache: Cache[Pod] = Cache(
            client,
            PODS,
            namespace,
            partial(read_pod, kind),
            self._changed,
            group=lambda pod: pod.owner_uid,
            labelSelector=f"{kind.labels.job}={job_name}" if job_name else kind.labels.job,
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

    def close(self) -> None:
        self.cache.close()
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

    def _changed(self, pod: Pod) -> None:
        self._on_change(pod.namespace, pod.job_name)
