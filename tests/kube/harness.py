"""Running coroutines in tests, and a server for the answers that a real one never gives."""

import asyncio
import contextlib
import functools
import json
import os
from pathlib import Path

from aiohttp import web

from tests.support.waiting import free_port
from torchstep.kube.client import connect
from torchstep.kube.resources import Resource

CONFIG_MAPS = Resource("v1", "configmaps", "ConfigMap")
TOKEN = "a-token-that-nobody-may-see"
_PATIENCE = 20


def in_event_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), _PATIENCE))

    return run


async def until(check):
    while not check():  # noqa: ASYNC110
        await asyncio.sleep(0.005)


async def turns():
    """Let everything run that waits for neither I/O nor time."""
    for _ in range(10):
        await asyncio.sleep(0)


def config_map(name, labels=None, **data):
    return CONFIG_MAPS.new({"name": name, "labels": labels or {}}, data=data)


def point_at(port):
    config = {
        "current-context": "test",
        "clusters": [{"name": "test", "cluster": {"server": f"http://127.0.0.1:{port}"}}],
        "users": [{"name": "test", "user": {"token": TOKEN}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
    }
    Path(os.environ["KUBECONFIG"]).write_text(json.dumps(config))


@contextlib.asynccontextmanager
async def client_of(handler, **options):
    """A client whose every request goes to `handler`."""
    application = web.Application()
    application.router.add_route("*", "/{path:.*}", handler)
    runner = web.AppRunner(application, handler_cancellation=True, shutdown_timeout=0.01)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port := free_port()).start()
        point_at(port)
        async with connect(**options) as client:
            yield client
    finally:
        await runner.cleanup()
