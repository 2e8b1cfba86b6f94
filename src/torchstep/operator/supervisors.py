"""Talks to the supervisors in pods, through the API server's proxy.

The key is made anew for each term and never stored. Pods carry its hash, so reading a pod is not
enough to give orders. Each pod has its own: on a node's network, another may answer for it.
"""

import asyncio
import hashlib
import hmac
import json
import secrets
from collections.abc import AsyncIterator
from typing import Any

from torchstep import supervisor
from torchstep.job import marks
from torchstep.job.model import Job, Slot
from torchstep.job.problems import Json
from torchstep.job.supervision import PORT, Report, is_supervised, supervised_pod
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError
from torchstep.kube.pod_status import Pod
from torchstep.kube.pods import Pods
from torchstep.kube.resources import PODS

_ANSWER_TIME = 3
_AT_ONCE = 64
_WATCH_IDLE = 45
_LONGEST_ANSWER = 8 * 1024 * 1024


class Supervisors:
    def __init__(self, client: Client, pods: Pods) -> None:
        self._client, self._pods = client, pods
        self._secret, self._sources = secrets.token_bytes(), supervisor.sources()
        self._slots = asyncio.Semaphore(_AT_ONCE)

    def install(self, job: Job, slot: Slot, pod: Json) -> Json:
        if not is_supervised(job, slot.role):
            return pod
        lock = self._lock(job.metadata["uid"], pod["metadata"]["name"])
        return supervised_pod(job, slot.role, pod, self._sources, lock)

    async def unlock(self, pod: Pod) -> None:
        """Put our key's hash on a pod from an earlier term. The kubelet then passes it on."""
        if pod.lock != (lock := self._lock(pod.owner_uid, pod.name)):
            await self._pods.mark(pod, annotations={marks.LOCK: lock})

    async def order(self, pod: Pod, **order: str | int) -> Report:
        """With no order, only a report."""
        return _report(await self._ask(pod, "order", order))

    async def stacks(self, pod: Pod) -> list[Json]:
        shape = {"pid": int, "ancestors": list, "rank": str, "stopped": bool, "dump": str}
        answer = await self._ask(pod, "stacks", {})
        return [_checked(each, shape) for each in (answer if isinstance(answer, list) else ())]

    async def watch(self, pod: Pod) -> AsyncIterator[Report]:
        async for value in self._values(pod, "watch", {}, _WATCH_IDLE):
            yield _report(value)

    def _key(self, job_uid: str, pod_name: str) -> str:
        return hmac.new(self._secret, f"{job_uid}/{pod_name}".encode(), "sha256").hexdigest()

    def _lock(self, job_uid: str, pod_name: str) -> str:
        return hashlib.sha256(self._key(job_uid, pod_name).encode()).hexdigest()

    async def _ask(self, pod: Pod, what: str, query: dict[str, str | int]) -> Any:
        async def whole_answer() -> Any:
            values = [value async for value in self._values(pod, what, query, _ANSWER_TIME)]
            return values[0] if values else None

        try:
            async with self._slots:
                return await asyncio.wait_for(whole_answer(), _ANSWER_TIME)
        except asyncio.TimeoutError:
            raise ApiError(0, f"the supervisor in {pod.name} does not answer") from None

    async def _values(
        self, pod: Pod, what: str, query: dict[str, str | int], idle: float
    ) -> AsyncIterator[Any]:
        path, pending = PODS.path(pod.namespace, f"{pod.name}:{PORT}", "proxy", what), b""
        headers = {"Torchstep-Key": self._key(pod.owner_uid, pod.name)}
        async for chunk in self._client.stream(path, query, idle, headers):
            *lines, pending = (pending + chunk).split(b"\n")
            try:
                values = list(map(json.loads, lines))
            except (ValueError, RecursionError):
                break
            if len(pending) > _LONGEST_ANSWER:
                break
            for value in values:
                yield value


def _checked(value: Any, shape: dict[str, Any]) -> Json:
    """The answer comes from the user's container, so it may be anything."""
    if not isinstance(value, dict) or not all(
        isinstance(value.get(k), t) for k, t in shape.items()
    ):
        raise ApiError(0, "a supervisor's answer makes no sense")
    return {key: value[key] for key in shape}


def _report(value: Any) -> Report:
    number = (int, float)
    shape = dict(
        zip(Report._fields, (int, str, int, number, number, number, int, str), strict=True)
    )
    return Report(**_checked(value, shape))
