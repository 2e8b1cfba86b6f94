"""The operator's process: health checks and metrics, and the reconciler while it leads."""

import asyncio
import contextlib
import signal
import socket

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from torchstep.kube.client import connect
from torchstep.operator.election import Election
from torchstep.operator.reconciler import Options, Reconciler
from torchstep.operator.reporter import LEADING


async def _healthy(_request: web.Request) -> web.Response:
    """A standby is healthy too, and a restart would not bring back an API server."""
    return web.Response(text="ok\n")


async def serve(listener: socket.socket, options: Options) -> None:
    """Run until SIGTERM, then hand the lease over."""
    async with connect(concurrency=options.concurrency) as client:
        election = Election(client, options.namespace)
        LEADING.set_function(lambda: election.is_leading)
        application = web.Application()
        application.router.add_get("/healthz", _healthy)
        application.router.add_get("/readyz", _healthy)
        application.router.add_get("/metrics", make_aiohttp_handler())
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        campaign = asyncio.create_task(election.run(lambda: Reconciler(client, options).run()))
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, campaign.cancel)
        with contextlib.suppress(asyncio.CancelledError):
            await campaign
        await runner.cleanup()
