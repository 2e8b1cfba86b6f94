"""torchstep beside the real programs, on the cluster that KUBECONFIG names. Nothing is built here.

PEER_DEFAULTS and PEER_TUNED name namespaces that a Kubeflow operator serves alone (`--namespace`),
with its defaults and with its limits lifted. The Argo rows need Argo Workflows. The image is as for
`make e2e`. A row whose peer is missing is left out.
"""

import contextlib
import json
import os
import re
import subprocess
import time
from statistics import median

import psutil
import yaml

from tests.e2e.cluster import Namespace
from tests.support.jobs import manifest, workflow

ROUNDS = 3
TRAINING = """
import os, time, torch, torch.distributed as dist
dist.init_process_group("gloo")
dist.all_reduce(torch.ones(1))
print("trains", time.time(), flush=True)
while not os.path.exists("/tmp/die"):
    dist.all_reduce(torch.ones(1))
    time.sleep(0.05)
os.remove("/tmp/die")
os._exit(137)
"""


def wait_for_quiet():
    """The cluster's controllers work on after a round, which would count against the next."""
    for _ in range(120):
        if psutil.cpu_percent(interval=1) < 25:
            return


def clear(space):
    space.kubectl("delete", "pytorchjobs", "--all")
    for what in ("pods", "services"):  # Faster than the garbage collector's rate limit.
        selector = "labelSelector=training.kubeflow.org/job-name&gracePeriodSeconds=0"
        space.kubectl("delete", "--raw", f"/api/v1/namespaces/{space.name}/{what}?{selector}")
    space.until(lambda: not space.pods())
    wait_for_quiet()


def until_pods_exist(space, jobs, size):
    pod = {"schedulerName": "nobody"}
    items = [manifest(f"job-{n}", workers=size - 1, pod=pod) for n in range(jobs)]
    selector = "labelSelector=training.kubeflow.org/job-name&watch=true&resourceVersion=0"
    command = ["kubectl", "get", "--raw", f"/api/v1/namespaces/{space.name}/pods?{selector}"]
    create = ["kubectl", "create", "--validate=false", "-n", space.name, "-f", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watch:
        with subprocess.Popen(create, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as sender:
            began, missing = time.monotonic(), jobs * size
            sender.stdin.write(
                json.dumps({"apiVersion": "v1", "kind": "List", "items": items}).encode()
            )
            sender.stdin.close()
            while missing:
                missing -= next(watch.stdout).startswith(b'{"type":"ADDED"')
            seconds = time.monotonic() - began
        watch.kill()
    clear(space)
    return seconds


def until_training(space, job, since):
    def check():
        times = re.findall(r"trains ([\d.]+)", space.kubectl("logs", f"{job}-master-0"))
        return times and float(times[-1]) > since and float(times[-1]) - since

    return space.until(check)


def start_and_recover(space, name, settings=None):
    """Seconds until the first all-reduce, and from a rank's death until the next."""
    container = {"command": ["python", "-c", TRAINING]}
    job = space.job("", name, container=container, settings=settings, backoffLimit=20)
    began = time.time()
    space.apply(job)
    start = until_training(space, name, began)
    time.sleep(31)  # A real job outlives what DNS cached at its start.
    space.kubectl("exec", f"{name}-worker-0", "-c", "pytorch", "--", "touch", "/tmp/die")
    recovery = until_training(space, name, time.time())
    clear(space)
    return start, recovery


def sweep(space, template):
    """Wall time, pods beside the training ones, and the peak of their memory in MiB."""
    main = {
        "name": "main",
        "steps": [[{"name": "s", "template": "train", "withSequence": {"count": 20}}]],
    }
    body = workflow(None, entrypoint="main", templates=[main, {"name": "train", **template}])
    body["metadata"], began = {"generateName": "sweep-"}, time.monotonic()
    name = space.argo("submit", "-o", "name", "-", given=body).strip()
    (node,) = (each["metadata"]["name"] for each in space.get("nodes")["items"][:1])
    helpers, peak = set(), 0
    while (phase := space.get("workflow", name).get("status", {}).get("phase")) != "Succeeded":
        assert phase not in ("Failed", "Error"), space.argo("get", name)
        stats = json.loads(
            space.kubectl("get", "--raw", f"/api/v1/nodes/{node}/proxy/stats/summary")
        )
        pods = [pod for pod in stats["pods"] if pod["podRef"]["name"].startswith(name)]
        helpers |= {pod["podRef"]["name"] for pod in pods}
        peak = max(peak, sum(pod.get("memory", {}).get("workingSetBytes", 0) for pod in pods))
        time.sleep(1)
    seconds = time.monotonic() - began
    space.kubectl("delete", "workflow", name)
    clear(space)
    return seconds, len(helpers), peak / 2**20


def argo_rows(space):
    space.install("argo")
    space.kubectl("create", "role", "jobs", "--verb=create,get", "--resource=pytorchjobs")
    space.kubectl(
        "create", "rolebinding", "jobs", "--role=jobs", f"--serviceaccount={space.name}:default"
    )
    job = {**space.job("sleep 30", workers=None), "metadata": {"generateName": "fit-"}}
    resource = {
        "action": "create",
        "successCondition": "status.replicaStatuses.Master.succeeded = 1",
        "manifest": yaml.safe_dump(job),
    }
    theirs, ours = sweep(space, {"resource": resource}), sweep(space, {"plugin": {"pytorch": job}})
    yield row("Argo resource: 20 steps of 30 s, wall time", theirs[0], ours[0], "no slower")
    yield "Extra pods", str(theirs[1]), str(ours[1]), "", "1"
    yield (
        "Their memory",
        f"{theirs[2]:.0f} MiB",
        f"{ours[2]:.0f} MiB",
        f"{theirs[2] / ours[2]:.1f}x less",
        "4x",
    )


def pod_rows(ours, peers, jobs, size, tuned_goal):
    """Kubeflow's defaults go once: their rate limit sets the time, which runs to minutes."""
    spaces = [ours, *([peers["PEER_TUNED"]] if "PEER_TUNED" in peers else [])]
    rounds = [[until_pods_exist(space, jobs, size) for space in spaces] for _ in range(ROUNDS)]
    seconds, *tuned = map(median, zip(*rounds, strict=True))
    work = f"{jobs} x {size}, until all pods exist"
    if peer := peers.get("PEER_DEFAULTS"):
        yield row(f"Kubeflow, defaults: {work}", until_pods_exist(peer, jobs, size), seconds, "10x")
    for theirs in tuned:
        yield row(f"Kubeflow, tuned: {work}", theirs, seconds, tuned_goal)


def training_rows(ours, peer):
    rounds = [
        start_and_recover(peer, f"fit-{n}")
        + start_and_recover(ours, f"fit-{n}")
        + start_and_recover(ours, f"kept-{n}", {"restart": "in-place"})
        for n in range(ROUNDS)
    ]
    their_start, theirs, start, new_pods, _, in_place = map(median, zip(*rounds, strict=True))
    goal = "4x, 1.5x with no DNS cache"
    yield row("Kubeflow: apply until the first all-reduce", their_start, start, goal)
    yield row("Kubeflow: a killed rank until all train again", theirs, new_pods, "2x")
    yield row("The same, with torchstep/restart: in-place", theirs, in_place, "2x")


def row(title, theirs, ours, goal):
    return title, f"{theirs:.1f} s", f"{ours:.1f} s", f"{theirs / ours:.1f}x the speed", goal


def measure(_folder):
    image, wanted = os.environ["TORCHSTEP_E2E_IMAGE"], os.environ.get("ROWS", "pods training argo")
    peers = {
        k: Namespace(image, os.environ[k])
        for k in ("PEER_DEFAULTS", "PEER_TUNED")
        if k in os.environ
    }
    with contextlib.ExitStack() as stack:
        ours = stack.enter_context(Namespace(image).created())
        ours.install_operator()
        wait_for_quiet()
        for jobs, size, tuned_goal in ((1, 256, "2x"), (200, 4, "no slower")) * ("pods" in wanted):
            yield from pod_rows(ours, peers, jobs, size, tuned_goal)
        if "training" in wanted and (peer := peers.get("PEER_DEFAULTS")):
            yield from training_rows(ours, peer)
        if "argo" in wanted and ours.has_crd("workflows.argoproj.io"):
            yield from argo_rows(ours)
