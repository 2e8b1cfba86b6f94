"""Stands in for a job's owner reference into another namespace, which Kubernetes lacks."""

import contextlib
from collections.abc import Callable
from functools import partial

from torchstep.kube.cache import Cache
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError
from torchstep.kube.resources import TASK_RESULTS
from torchstep.operator.cached_job import CachedJob

Key = tuple[str, str]


class RemoteOwners:
    """`on_change` gets the namespace and name of a job whose owner may have gone."""

    def __init__(self, client: Client, on_change: Callable[[str, str], None]) -> None:
        self._client, self._on_change = client, on_change
        self._results: dict[str, Cache[Key]] = {}
        """By namespace: the name and the UID of each task result."""
        self._dependants: dict[Key, Key] = {}
        """By job: the namespace and the UID of its owner."""

    def close(self) -> None:
        for cache in self._results.values():
            cache.close()

    async def is_gone(self, job: CachedJob) -> bool:
        """False for an owner that we may not read."""
        if not job.remote_owner:
            return False
        namespace, name, uid = job.remote_owner
        self._dependants[job.namespace, job.name] = namespace, uid
        if namespace not in self._results:
            self._results[namespace] = Cache(
                self._client,
                TASK_RESULTS,
                namespace,
                lambda item: (item["metadata"]["name"], item["metadata"]["uid"]),
                partial(self._changed, namespace),
            )
        results = self._results[namespace]
        with contextlib.suppress(ApiError):
            if results.error is None and results.get(namespace, name) != (name, uid):
                found = await self._client.get(results.path, fieldSelector=f"metadata.name={name}")
                return all(item["metadata"]["uid"] != uid for item in found["items"])
        return False

    def forget(self, job: CachedJob) -> None:
        if self._dependants.pop((job.namespace, job.name), None):
            needed = {namespace for namespace, _ in self._dependants.values()}
            for namespace in self._results.keys() - needed:
                self._results.pop(namespace).close()

    def _changed(self, namespace: str, result: Key) -> None:
        for job, owner in self._dependants.items():
            if owner == (namespace, result[1]):
                self._on_change(*job)
