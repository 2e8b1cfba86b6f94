"""Shows training's progress on its node. Argo takes it from a task result, not the task set."""

import asyncio
import contextlib

from torchstep.job.progress import ProgressReader
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError

_PERIOD = 2
"""Each write makes the controller look at the whole workflow."""


async def publish_progress(client: Client, path: str, reader: ProgressReader) -> None:
    published = None
    while True:
        if (latest := reader.latest) and latest != published:
            with contextlib.suppress(ApiError):
                await client.patch(path, {"progress": "{}/{}".format(*latest)})
                published = latest
        await asyncio.sleep(_PERIOD)
