"""What the suites that need an API server share."""

import asyncio
import contextlib
import re
import ssl
import time

import aiohttp

from tests.support.control_plane import ControlPlane

SUPERVISED = {"command": ["python", "train.py"]}
"""A container as most jobs have it, which gets the supervisor."""


@contextlib.contextmanager
def control_plane(folder):
    plane = ControlPlane(folder)
    try:
        plane.start()
        plane.kill("kube-controller-manager")  # So that every request counted is the subject's.
        yield plane
    finally:
        plane.stop()


def request_count(plane, resources):
    """How many requests the API server has finished for these resources."""
    metrics = plane.api().send("GET", "/metrics").text
    pattern = rf'^apiserver_request_total{{.*resource="(?:{"|".join(resources)})".*}} (\S+)$'
    return sum(round(float(count)) for count in re.findall(pattern, metrics, re.MULTILINE))


def idle_requests(plane, resources, seconds=10):
    before = request_count(plane, resources)
    time.sleep(seconds)
    return request_count(plane, resources) - before


def floor(plane, api, objects):
    """Seconds for a bare client to create these objects on 16 connections."""

    async def create_all():
        tls = ssl.create_default_context(cafile=plane.folder / "ca.crt")
        headers = {"Authorization": f"Bearer {plane.token}"}
        connector = aiohttp.TCPConnector(limit=16, ssl=tls)
        async with aiohttp.ClientSession(
            plane.url, headers=headers, connector=connector
        ) as session:

            async def create(item):
                async with session.post(api.path(f"{item['kind'].lower()}s"), json=item) as answer:
                    assert answer.ok, await answer.text()
                    await answer.read()

            began = time.monotonic()
            await asyncio.gather(*map(create, objects))
            return time.monotonic() - began

    return asyncio.run(create_all())


def portable(item):
    """A live object as it could be created again in another namespace."""
    kept = ("name", "labels", "annotations", "ownerReferences")
    metadata = {k: v for k, v in item["metadata"].items() if k in kept}
    return {key: item[key] for key in item.keys() & {"apiVersion", "kind", "spec"}} | {
        "metadata": metadata
    }
