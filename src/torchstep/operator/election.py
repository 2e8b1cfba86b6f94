"""Leader election on a Lease, so that one operator acts at a time."""

import asyncio
import contextlib
import logging
import secrets
import socket
import time
from collections.abc import Callable, Coroutine
from datetime import datetime, timezone
from typing import Any

from torchstep.job.spec import keys
from torchstep.job.spec.problems import Json
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError
from torchstep.kube.resources import Resource

log = logging.getLogger(__name__)

LEASES = Resource("coordination.k8s.io/v1", "leases", "Lease")
LEASE_NAME = "torchstep-operator"
DURATION = 15
_RENEW_DEADLINE = 10
"""A leader that has not renewed for this long stops, well before a rival may begin."""
_RENEW_PERIOD = 2
_CAMPAIGN_PERIOD = 1


class Election:
    def __init__(self, client: Client, scope: str | None) -> None:
        namespace, self._annotations = scope or client.namespace, {keys.SCOPE: scope or ""}
        self.identity = f"{socket.gethostname()}_{secrets.token_hex(4)}"
        self.is_leading = False
        self._client, self._namespace = client.apart(), namespace
        self._path = LEASES.path(namespace, LEASE_NAME)
        self._seen: tuple[Json, float] = ({}, 0)
        """The lease's content, and when it last changed by our clock. Others' may be wrong."""
        self._complaint = ""

    async def run(self, lead: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run `lead` for as long as we hold the lease, again and again, until cancelled."""
        try:
            while True:
                began = time.monotonic()
                if await self._claim(_RENEW_DEADLINE / 2):
                    await self._serve_term(lead, began)
                await asyncio.sleep(_CAMPAIGN_PERIOD)
        finally:
            with contextlib.suppress(ApiError, asyncio.TimeoutError):
                await asyncio.wait_for(self._release(), 3)

    async def _serve_term(
        self, lead: Callable[[], Coroutine[Any, Any, None]], renewed: float
    ) -> None:
        log.info("Leading as %s", self.identity)
        self.is_leading, work = True, asyncio.create_task(lead())
        try:
            while not (await asyncio.wait([work], timeout=_RENEW_PERIOD))[0]:
                began = time.monotonic()
                left = renewed + _RENEW_DEADLINE - began
                held = await self._claim(left) if left > 0 else False
                if held:
                    renewed = began
                elif held is False or time.monotonic() + _RENEW_PERIOD > renewed + _RENEW_DEADLINE:
                    log.warning("Lost the lease; campaigning again")
                    return
            log.error("Leading failed; campaigning again", exc_info=work.exception())
        finally:
            self.is_leading = False
            work.cancel()
            await asyncio.wait([work])

    async def _claim(self, patience: float) -> bool | None:
        """Whether we hold the lease now, or None if the API server would not say."""
        try:
            return await asyncio.wait_for(self._take_or_renew(), patience)
        except (ApiError, asyncio.TimeoutError) as error:
            if self._complaint != (complaint := str(error) or "no answer"):
                log.warning("Cannot claim the lease: %s", complaint)
            self._complaint = complaint
            return None

    async def _take_or_renew(self) -> bool:
        lease = await self._client.find(self._path)
        old = (lease or {}).get("spec", {})
        if old != self._seen[0]:
            self._seen = old, time.monotonic()
        holder = old.get("holderIdentity")
        has_lapsed = time.monotonic() > self._seen[1] + old.get("leaseDurationSeconds", DURATION)
        if holder and holder != self.identity and not has_lapsed:
            return False
        now = datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        spec = {
            **old,
            "holderIdentity": self.identity,
            "renewTime": now,
            "leaseDurationSeconds": DURATION,
        }
        if holder != self.identity:
            spec |= {"acquireTime": now, "leaseTransitions": old.get("leaseTransitions", -1) + 1}
        if lease:
            await self._write(lease, spec)
        else:
            body = LEASES.new({"name": LEASE_NAME, "annotations": self._annotations}, spec=spec)
            await self._client.create(LEASES.path(self._namespace), body)
        return True

    async def _release(self) -> None:
        lease = await self._client.find(self._path)
        if lease and lease["spec"].get("holderIdentity") == self.identity:
            await self._write(lease, {**lease["spec"], "holderIdentity": ""})

    async def _write(self, lease: Json, spec: Json) -> None:
        version = lease["metadata"]["resourceVersion"]
        metadata = {"resourceVersion": version, "annotations": self._annotations}
        await self._client.patch(self._path, {"metadata": metadata, "spec": spec})
