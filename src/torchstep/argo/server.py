"""The HTTP side of the plugin, which Argo's agent calls once for each task."""

import asyncio
import contextlib
import hmac
import logging
import re
import signal
import socket

from aiohttp import web
from aiohttp.http import HttpProcessingError

from torchstep.argo.driver import Driver
from torchstep.argo.objects import is_ours
from torchstep.job.spec.problems import Json, dig
from torchstep.kube.client import connect
from torchstep.kube.clock import Clock
from torchstep.kube.errors import NoCluster
from torchstep.kube.health import health
from torchstep.kube.tasks import keep_running
from torchstep.step.watch import Watches

log = logging.getLogger(__name__)

_MAX_REQUEST = 4 * 1024 * 1024
_START_TIMEOUT = 25
"""Below the agent's 30 seconds."""
_DRAIN_TIME = 3
_RETRY_PAUSE = 5
_OBJECT_NAME = r"[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?"
_CLAIMED: Json = {"node": {}}
"""A node without a phase: the agent writes nothing, which leaves the entry to us alone."""


class Plugin:
    def __init__(self, token: bytes, watches: Watches | NoCluster) -> None:
        self._authorization, self._watches = b"Bearer " + token, watches
        self.drivers: dict[tuple[str, str], Driver] = {}
        self._retries: dict[tuple[str, str], asyncio.Task[None]] = {}

    async def execute(self, request: web.Request) -> web.Response:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        if not hmac.compare_digest(given, self._authorization):
            raise web.HTTPForbidden(text="wrong token")
        try:
            body = await request.json()
        except (ValueError, RecursionError, LookupError, ConnectionError, web.RequestPayloadError):
            raise web.HTTPBadRequest(text="the request is not JSON") from None
        if not isinstance(dig(body, "template"), dict):
            raise web.HTTPBadRequest(text="the request has no template")
        if not is_ours(body["template"]):
            return web.json_response({})
        key = [dig(body, "workflow", "metadata", field) for field in ("namespace", "name")]
        if not all(isinstance(part, str) and re.fullmatch(_OBJECT_NAME, part) for part in key):
            raise web.HTTPBadRequest(text="the request names no workflow and namespace")
        if problem := await self.drive(*key):
            return web.json_response({"node": {"phase": "Error", "message": problem}})
        return web.json_response(_CLAIMED)

    def keep_trying(self, namespace: str, name: str) -> None:
        """Drive a workflow for which no request waits. The agent does not repeat its calls."""

        async def try_until_driven() -> None:
            while problem := await self._start_driver(namespace, name):
                log.error("%s", problem)
                await asyncio.sleep(_RETRY_PAUSE)

        if (namespace, name) not in self._retries or self._retries[namespace, name].done():
            self._retries[namespace, name] = keep_running("Starting a driver", try_until_driven)

    def stop_trying(self) -> None:
        for task in self._retries.values():
            task.cancel()

    async def drive(self, namespace: str, name: str) -> str | None:
        """Make sure that a workflow is being driven. Returns why it cannot be."""
        try:
            return await asyncio.wait_for(self._start_driver(namespace, name), _START_TIMEOUT)
        except asyncio.TimeoutError:
            log.warning("The API server does not answer; still trying")
            self.keep_trying(namespace, name)
            return None

    async def _start_driver(self, namespace: str, name: str) -> str | None:
        if isinstance(self._watches, NoCluster):
            return str(self._watches)
        key = namespace, name
        if key not in self.drivers:
            log.info("Driving workflow %s/%s", namespace, name)
            self.drivers[key] = Driver(self._watches, namespace, name)
        driver = self.drivers[key]
        try:
            await asyncio.shield(driver.started)
        except Exception as error:
            if self.drivers.get(key) is driver:
                self.drivers.pop(key).close()
            return f"The torchstep plugin cannot drive this workflow: {error}"
        return None


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp's report of a malformed request quotes its headers, and so the token."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


async def serve(listener: socket.socket, token: bytes, workflow: str | None) -> None:
    """Run until SIGTERM. `workflow` is driven unasked: the agent does not repeat its calls."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with contextlib.AsyncExitStack() as stack:
        watches: Watches | NoCluster
        try:
            client = await stack.enter_async_context(connect())
            watches = await stack.enter_async_context(Watches(client, Clock()))
        except NoCluster as error:  # Keep serving, so that the nodes say so.
            log.error("%s", error)
            watches = error
        plugin = Plugin(token, watches)
        application = web.Application(client_max_size=_MAX_REQUEST)
        application.router.add_post("/api/v1/template.execute", plugin.execute)
        application.router.add_get("/healthz", health)
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
        runner = web.AppRunner(
            application, access_log=None, shutdown_timeout=1, auto_decompress=False
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener).start()
        if workflow and isinstance(watches, Watches):
            plugin.keep_trying(watches.client.namespace, workflow)
        await stop.wait()
        plugin.stop_trying()
        # SIGTERM alone may be a drain of our node, and then the jobs must train on.
        drivers = list(plugin.drivers.values())
        drained = asyncio.gather(*(driver.drain() for driver in drivers), return_exceptions=True)
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(drained, _DRAIN_TIME)
        for driver in drivers:
            driver.close()
