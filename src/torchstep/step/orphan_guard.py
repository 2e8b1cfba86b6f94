"""Ties a job to a process, so that Kubernetes itself stops the job once the process has died.

The job's only owner is a batch Job that starts no pod and whose deadline we keep putting off. When
the deadline passes, that Job fails, its TTL deletes it, and the garbage collector takes the rest.
"""

import asyncio
import contextlib
import math
import time
from collections.abc import AsyncIterator, Callable
from functools import partial

from torchstep.job.lifecycle.phase import Phase
from torchstep.job.spec.problems import Json
from torchstep.job.spec.units import format_duration
from torchstep.kube.errors import ApiError, backoff, persistently
from torchstep.kube.resources import Resource
from torchstep.kube.tasks import keep_running
from torchstep.step.watch import JobWatch

_BATCH_JOBS = Resource("batch/v1", "jobs", "Job")
_RENEWAL = 10
"""Often enough, too, to keep a connection open for the deletion that a SIGTERM calls for."""
_NO_POD = {"restartPolicy": "Never", "containers": [{"name": "none", "image": "never-pulled:1"}]}


class OrphanGuard:
    """`timeout` is for how many seconds after the last renewal the job may run."""

    def __init__(
        self, watch: JobWatch, name: str, timeout: int, report: Callable[[Phase, str], None]
    ) -> None:
        self._client, self._namespace = watch.client.apart(), watch.namespace
        self._name, self._timeout, self._report = name, timeout, report
        self._path = _BATCH_JOBS.path(watch.namespace, name)
        self._began = time.monotonic()

    @contextlib.asynccontextmanager
    async def held(self, owner: Json | None) -> AsyncIterator[Json]:
        """Gives the owner reference for the job. What still has it at the end is deleted."""
        uid = await self._create(owner)
        renewing = keep_running("Renewing the orphan guard", self._renew)
        try:
            yield _BATCH_JOBS.reference(self._name, uid)
        finally:
            renewing.cancel()
            with contextlib.suppress(ApiError):  # Then it expires.
                await self._client.delete(self._path, uid)

    async def _create(self, owner: Json | None) -> str:
        metadata = {"name": self._name, "ownerReferences": [owner] if owner else []}
        spec = {"parallelism": 0, "ttlSecondsAfterFinished": 0, "template": {"spec": _NO_POD}}
        body = _BATCH_JOBS.new(metadata, spec=spec | self._deadline())
        path, created = _BATCH_JOBS.path(self._namespace), None
        try:
            while created is None:
                created = await persistently(partial(self._client.ensure, path, body))
        except ApiError as error:
            raise ApiError(
                error.status,
                f"Cannot create the batch Job that stops the training if this task is killed: "
                f"{error}. Allow it, or do without: orphan_timeout=0.",
            ) from None
        return str(created["metadata"]["uid"])

    def _deadline(self) -> Json:
        # Kubernetes counts from the Job's start, so no two clocks are compared.
        return {"activeDeadlineSeconds": math.ceil(time.monotonic() - self._began) + self._timeout}

    async def _renew(self) -> None:
        failures = 0
        while True:
            await asyncio.sleep(backoff(failures) if failures else min(_RENEWAL, self._timeout / 4))
            try:
                await self._client.patch(self._path, {"spec": self._deadline()})
                failures = 0
            except ApiError as error:
                if not failures:
                    self._report(
                        Phase.RUNNING,
                        f"Cannot show that this task is alive: {error}. Kubernetes deletes the "
                        f"job after {format_duration(self._timeout)} of that (orphan_timeout).",
                    )
                failures += 1
