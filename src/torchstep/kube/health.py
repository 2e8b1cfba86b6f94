"""The answer to a liveness probe. A process whose event loop is stuck gives none."""

from aiohttp import web

from torchstep.kube.tasks import crashing_work


async def health(_request: web.Request) -> web.Response:
    """An API server that is away is no fault of ours, and a restart would not bring it back."""
    if crashing := crashing_work():
        return web.Response(status=500, text=f"This keeps crashing: {', '.join(crashing)}\n")
    return web.Response(text="ok\n")
