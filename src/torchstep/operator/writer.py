"""Creates and deletes a job's objects in batches, and says so in events."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import Json, dig
from torchstep.kube.cache import Cache
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError
from torchstep.kube.resources import Resource
from torchstep.operator.reporter import Reporter

Request = Callable[[], Awaitable[object]]


class Refused(Exception):
    """The API server will not take an object as things stand."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


@contextlib.contextmanager
def refusals(resource: Resource) -> Iterator[None]:
    try:
        yield
    except ApiError as error:
        if error.is_transient and "webhook" not in str(error):
            raise
        raise Refused(resource.kind, str(error)) from None


class Writer:
    def __init__(self, client: Client, reporter: Reporter, width: int) -> None:
        self._client, self._reporter, self._width = client, reporter, width

    async def create(
        self, job: Job, resource: Resource, cache: Cache[Any], manifests: Iterable[Json]
    ) -> None:
        """Names are fixed, so a repeat after a lost answer finds its object and makes no second."""
        created: list[str] = []

        async def create(manifest: Json) -> None:
            name = manifest["metadata"]["name"]
            live = await self._client.ensure(resource.path(job.namespace), manifest)
            owners = dig(live, "metadata", "ownerReferences") or ()
            if not live or all(owner["uid"] != job.metadata["uid"] for owner in owners):
                raise ApiError(409, f"{resource.kind} {name} already exists and is not this job's")
            cache.remember(live)
            created.append(name)

        requests = (partial(create, manifest) for manifest in manifests)
        try:
            # The first goes alone, so that waiting out a quota costs one request a try.
            if first := next(requests, None):
                with refusals(resource):
                    await first()
                    await self.in_parallel(requests)
        finally:
            self._reporter.did(job, "Create", resource.kind, created)

    async def delete(self, job: Job, kind: str, deletes: Mapping[str, Request]) -> None:
        try:
            await self.in_parallel(deletes.values())
        except ApiError as error:
            if not error.is_transient:
                self._reporter.event(
                    job, f"FailedDelete{kind}", f"Error deleting: {error}", warning=True
                )
            raise
        self._reporter.did(job, "Delete", kind, list(deletes))

    async def in_parallel(self, requests: Iterable[Request]) -> None:
        """Make requests a few at a time, and no more once one fails.

        Only those under way queue for the client, so a large job cannot crowd out small ones.
        """
        pending = iter(requests)
        errors: list[ApiError] = []

        async def work(request: Request | None) -> None:
            try:
                while request and not errors:
                    await request()
                    request = next(pending, None)
            except ApiError as error:
                errors.append(error)

        await asyncio.gather(*map(work, list(islice(pending, self._width))))
        if errors:
            raise errors[0]
