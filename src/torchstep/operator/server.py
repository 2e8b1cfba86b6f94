"""The operator's process: health checks and metrics, and the reconciler while it leads."""

import asyncio
import contextlib
import signal
import socket

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from torchstep.kube.client import connect
from torchstep.kube.clock import Clock
from torchstep.kube.health import health
from torchstep.operator.election import Election
from torchstep.operator.reconciler import Options, Reconciler
from torchstep.operator.reporter import LEADING


async def serve(listener: socket.socket, options: Options) -> None:
    """Run until SIGTERM, then hand the lease over."""
    async with connect(concurrency=options.concurrency) as client:
        election = Election(client, options.namespace)
        LEADING.set_function(lambda: election.is_leading)
        application = web.Application()
        # A standby is healthy too.
        application.router.add_get("/healthz", health)
        application.router.add_get("/readyz", health)
        application.router.add_get("/metrics", make_aiohttp_handler())
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        campaign = asyncio.create_task(
            election.run(lambda: Reconciler(client, options, Clock()).run())
        )
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, campaign.cancel)
        with contextlib.suppress(asyncio.CancelledError):
            await campaign
        await runner.cleanup()
