"""The operator on a real API server, beside a bare client that creates the same objects."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

from bench.cluster import SUPERVISED, control_plane, floor, idle_requests, portable
from tests.support.jobs import manifest
from tests.support.operator import Operator, install_operator
from tests.support.server import peak_memory
from tests.support.waiting import eventually

RESOURCES = ["pytorchjobs", "pods", "services", "events", "horizontalpodautoscalers"]
METADATA_ONLY = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"


def until_there_are(api, what, count):
    """Block until so many objects have appeared, at the least cost to the API server."""
    options = {"stream": True, "verify": api.authority, "timeout": 600}
    query, headers = {"watch": "true", "resourceVersion": "0"}, {"Accept": METADATA_ONLY}
    with api.session.get(
        api.url + api.path(what), params=query, headers=headers, **options
    ) as watch:
        for line in watch.iter_lines(chunk_size=None):
            count -= json.loads(line)["type"] == "ADDED"
            if not count:
                return time.monotonic()
    raise TimeoutError(what)


def time_to_create(client, jobs, size):
    """From the first job's creation until all pods and Services exist. `client` makes an Api."""
    with ThreadPoolExecutor() as pool:
        ends = [
            pool.submit(until_there_are, client(), w, jobs * size) for w in ("pods", "services")
        ]
        api, began = client(), time.monotonic()
        for number in range(jobs):
            api.create(manifest(f"job-{number}", workers=size - 1, container=SUPERVISED))
        return max(end.result() for end in ends) - began


def launch(plane, jobs, size, goal, memory_goal=None):
    api, twin = plane.api(f"ours-{jobs}-{size}"), plane.api(f"floor-{jobs}-{size}")
    for each in (api, twin):
        each.create_namespace(each.namespace)
    operator = Operator(install_operator(plane, api), api).start()
    try:
        eventually(lambda: operator.leads)
        time.sleep(6)  # For 5 s after a CRD is installed, the API server delays each create by 2 s.
        ours = time_to_create(lambda: plane.api(api.namespace), jobs, size)
        # Events are sent one at a time, behind the real work.
        while idle_requests(plane, ("events",), seconds=3):
            pass
        if memory_goal is not None:
            yield "Requests in 10 idle seconds", "", str(idle_requests(plane, RESOURCES)), "", "2"
            memory = f"{peak_memory(operator.process):.0f} MiB"
            yield f"Peak memory at {jobs * size:,} pods", "", memory, "", memory_goal
    finally:
        operator.kill()
    same = [
        portable({"apiVersion": "v1", "kind": kind, **item})
        for kind in ("Service", "Pod")
        for item in api.list(f"{kind.lower()}s")
    ]
    least = floor(plane, twin, same)
    ratio = f"{ours / least:.1f}x the floor"
    yield (
        f"{jobs} x {size} replicas, until all exist",
        f"{least:.2f} s",
        f"{ours:.2f} s",
        ratio,
        goal,
    )


def measure(folder):
    with control_plane(folder) as plane:
        yield from launch(plane, 1, 256, "2x")
        yield from launch(plane, 200, 4, "3x")
        yield from launch(plane, 125, 8, "", "150 MiB")
        yield from launch(plane, 625, 16, "2x", "150 MiB")
