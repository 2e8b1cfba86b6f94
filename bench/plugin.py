"""The plugin on a real API server, with this script as Argo's controller and agent."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from bench.cluster import SUPERVISED, control_plane, floor, idle_requests, portable
from tests.support.actors import Kubeflow
from tests.support.argo import Flow, Plugin, install_plugin
from tests.support.jobs import manifest
from tests.support.server import peak_memory

RESOURCES = [
    "pytorchjobs",
    "pods",
    "events",
    "workflows",
    "workflowtasksets",
    "workflowtaskresults",
]


def entries(api):
    """The task set's entries, each time that they change."""
    path = api.url + api.path("workflowtasksets")
    query = {"watch": "true", "resourceVersion": "0"}
    with api.session.get(
        path, params=query, stream=True, verify=api.authority, timeout=120
    ) as watch:
        for line in watch.iter_lines(chunk_size=None):
            yield json.loads(line)["object"].get("status", {}).get("nodes", {})


def sweep(plane, steps, goals):
    api, twin = plane.api(f"sweep-{steps}"), plane.api(f"floor-{steps}")
    for each in (api, twin):
        each.create_namespace(each.namespace)
    plugin = Plugin(install_plugin(plane, api))
    flow = Flow(api, plugin)
    bodies = (manifest(container={**SUPERVISED, "args": [f"--seed={n}"]}) for n in range(steps))
    tasks = {f"node-{n}": {"plugin": {"pytorch": body}} for n, body in enumerate(bodies)}
    changes = entries(plane.api(api.namespace))
    try:
        began = time.monotonic()
        plugin.start()
        assert flow.call({"plugin": {"pytorch": {}}}).json() == {"node": {}}
        first_reply = time.monotonic() - began

        began = time.monotonic()
        flow.schedule(tasks)
        with ThreadPoolExecutor(16) as agent:
            assert all(reply.ok for reply in agent.map(flow.call, tasks.values()))
        launched = next(nodes for nodes in changes if len(nodes) == steps)
        launch = time.monotonic() - began
        jobs = api.list("pytorchjobs")
        assert len(jobs) == steps
        least = floor(plane, twin, list(map(portable, jobs + api.list("workflowtaskresults"))))
        yield (
            f"Launch a {steps}-step sweep",
            f"{least:.2f} s",
            f"{launch:.2f} s",
            f"{launch / least:.1f}x the floor",
            goals[0],
        )

        operator = Kubeflow(api)
        names = {node: entry["message"].split()[1].rstrip(":") for node, entry in launched.items()}
        for name in names.values():
            operator.set_condition(name, "Running")
        next(nodes for nodes in changes if all(e["phase"] == "Running" for e in nodes.values()))
        yield (
            "API requests in 10 s while they run",
            "",
            str(idle_requests(plane, RESOURCES)),
            "",
            goals[1],
        )

        delays = []
        for node, name in list(names.items())[:21]:
            began = time.monotonic()
            operator.set_condition(name, "Succeeded")
            next(nodes for nodes in changes if nodes[node]["phase"] == "Succeeded")
            delays.append(time.monotonic() - began)
        yield "Job ends until the task set shows it", "", f"{median(delays):.2f} s", "", goals[2]
        yield "Peak memory", "", f"{peak_memory(plugin.process):.0f} MiB", "", goals[3]
        yield "First reply after start", "", f"{first_reply:.2f} s", "", goals[4]
    finally:
        plugin.kill()


def measure(folder):
    with control_plane(folder) as plane:
        yield from sweep(plane, 200, ["4 s", "2", "1 s", "120 MiB", "1.5 s"])
        yield from sweep(plane, 1000, ["", "", "", "384 MiB", ""])
