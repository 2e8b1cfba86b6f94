"""The HTTP side of the plugin, which Argo's agent calls once for each task."""

import asyncio
import contextlib
import hmac
import logging
import re
import signal
import socket
from functools import partial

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
_OBJECT_NAME = r"[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?"
_CLAIMED: Json = {"node": {}}
"""A node without a phase: the agent writes nothing, which leaves the entry to us alone."""


class Plugin:
    def __init__(self, token: bytes, watches: Watches | NoCluster) -> None:
        self._authorization, self._watches = b"Bearer " + token, watches
        self.drivers: dict[tuple[str, str], Driver] = {}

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

    async def resume(self, namespace: str, name: str) -> None:
        if problem := await self.drive(namespace, name):
            log.error("%s", problem)

    async def drive(self, namespace: str, name: str) -> str | None:
        """Make sure that a workflow is being driven. Returns why it cannot be."""
        if isinstance(self._watches, NoCluster):
            return str(self._watches)
        key = namespace, name
        if key not in self.drivers:
            log.info("Driving workflow %s/%s", namespace, name)
            self.drivers[key] = Driver(self._watches, namespace, name)
        driver = self.drivers[key]
        try:
            await asyncio.wait_for(asyncio.shield(driver.started), _START_TIMEOUT)
        except asyncio.TimeoutError:
            log.warning("The API server does not answer; still trying")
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
            log.error("%s", watches := error)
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
            resume = partial(plugin.resume, watches.client.namespace, workflow)
            resumed = keep_running("Resuming the workflow", resume)
            stack.callback(resumed.cancel)
        await stop.wait()
        # SIGTERM alone may be a drain of our node, and then the jobs must train on.
        drivers = list(plugin.drivers.values())
        drained = asyncio.gather(*(driver.drain() for driver in drivers), return_exceptions=True)
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(drained, _DRAIN_TIME)
        for driver in drivers:
            driver.close()
