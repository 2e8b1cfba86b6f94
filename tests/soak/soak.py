"""Plugin and operator on a real API server, under faults, checked against each step's fate.

The seed fixes the fates and the order of the faults, but not how they fall in time.
"""

import contextlib
import json
import random
import signal
import threading
import time

import requests

from tests.soak.chaos import FAULTS, RESTARTS, Chaos
from tests.soak.node import Node
from tests.support.argo import Flow, Plugin, install_plugin
from tests.support.control_plane import ControlPlane
from tests.support.jobs import PEER_ERROR, manifest
from tests.support.operator import install_operator
from tests.support.proxy import Proxy
from torchstep.install.argo import NAME as PLUGIN

FATES = ["succeeds"] * 4 + ["flaky", "flaky in place"] * 2 + ["fails", "fails alone", "endless"]
PER_WORKFLOW, PATIENCE = 100, 120
OUTAGE = (AssertionError, requests.RequestException)

# The worker crashes once, and the master then fails for want of it.
SCRIPT = f"""echo >> runs
if test $(wc -l < runs) = 1; then
  test $RANK = 1 && sleep 1 && touch ../$STEP && exit 7
  until test -e ../$STEP; do sleep 0.2; done; echo '{PEER_ERROR}'; exit 1
fi
test $RANK = 1 || echo "{{\\"step\\": \\"$STEP\\"}}" > $TORCHSTEP_OUTPUTS"""


def patiently(action):
    """The API server may be restarting."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return action()
        except OUTAGE:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)


@contextlib.contextmanager
def repeating(action, pause):
    stop = threading.Event()

    def loop():
        while not stop.wait(pause()):
            action()

    thread = threading.Thread(target=loop)
    thread.start()
    try:
        yield
        assert thread.is_alive(), f"{action} broke down"
    finally:
        stop.set()
        thread.join()


def template(step, fate, rng):
    env = [{"name": "STEP", "value": step}, {"name": "FATE", "value": fate}]
    options = {"policy": "Never"} if fate.startswith("fails") else {"backoffLimit": 1}
    options |= rng.choice([{}, {"cleanPodPolicy": "All", "ttlSecondsAfterFinished": 0}])
    options |= {"settings": {"restart": "in-place"}} if fate == "flaky in place" else {}
    container = {"env": env, "command": ["sh", "-c", SCRIPT]}
    return {"plugin": {"pytorch": manifest(workers=1, container=container, **options)}}


def is_right(step, fate, entry):
    outputs = entry.get("outputs") or {}
    if fate == "endless":
        return entry["phase"] == "Failed" and "Terminate" in entry["message"]
    if fate.startswith("fails"):
        return (entry["phase"], outputs.get("exitCode")) == ("Failed", "7")
    return entry["phase"] == "Succeeded" and json.loads(outputs["result"]) == {"step": step}


def run_workflow(flow, fates, rng):
    """Act as Argo's controller. Returns each step's first final entry."""
    waiting, ended, is_terminated = list(fates), {}, False
    progress_at = time.monotonic()
    while len(ended) < len(fates) and time.monotonic() < progress_at + PATIENCE:
        entries = patiently(flow.entries).items()
        final = {
            k: e for k, e in entries if e["phase"] not in ("Pending", "Running") and k not in ended
        }
        if final:
            ended, progress_at = final | ended, time.monotonic()
            patiently(lambda final=final: flow.retire(final))
        busy = [s for s in fates if s not in ended and s not in waiting and fates[s] != "endless"]
        if new := waiting[: len(fates) // 4 + 1 - len(busy)]:
            del waiting[: len(new)]
            tasks = {step: template(step, fates[step], rng) for step in new}
            patiently(lambda tasks=tasks: flow.schedule(tasks))
        elif not busy and not is_terminated:
            patiently(lambda: flow.update(spec={"shutdown": "Terminate"}))
            is_terminated = True
        time.sleep(0.2)
    return ended


def soak(folder, steps, seed):
    """Returns the cases of each thing that must never happen, and how often each fault struck."""
    rng, fates, ended, last_words = random.Random(seed), {}, {}, {}
    with contextlib.ExitStack() as stack:
        plane = ControlPlane(folder)
        stack.callback(plane.stop)
        plane.start()
        api = plane.api("soak")
        api.create_namespace("soak")
        install_plugin(plane, api)
        install_operator(plane, api)
        proxy = stack.enter_context(Proxy(plane))
        chaos = Chaos(plane, plane.api("soak"), proxy, random.Random(seed))
        stack.callback(lambda: [each.kill() for each in (chaos.operator, chaos.plugin) if each])
        node = Node(plane.api("soak"), proxy)
        stack.callback(node.close)
        stack.enter_context(repeating(lambda: patiently(node.tick), lambda: 0.1))

        first, left = 0, []
        while first < steps or len(chaos.counts) < len(FAULTS):
            size = min(PER_WORKFLOW, steps // 2, steps - first) if first < steps else 20
            # A restart would cure a hang, so every other workflow has to do without.
            chaos.spared = RESTARTS if first and not chaos.spared else ()
            batch = {f"step-{n}": rng.choice(FATES) for n in range(first, first + size)}
            chaos.workflow, chaos.plugin = f"flow-{first}", Plugin(chaos.kubeconfigs[PLUGIN])
            flow = Flow(api, chaos.plugin, chaos.workflow)
            chaos.plugin.start("--workflow", flow.name)
            with repeating(chaos.strike, lambda: chaos.random.uniform(0.5, 3)):
                ended |= run_workflow(flow, batch, rng)
            chaos.check_health()
            last_words |= flow.entries()
            left += _pods_left(api)  # Before the workflow's end takes them anyway.
            flow.complete()
            chaos.plugin.process.send_signal(signal.SIGTERM)
            chaos.plugin.process.wait(30)
            api.delete(f"workflows/{flow.name}")
            fates, first = fates | batch, first + size

    pod_limit = {step: 4 if fate == "flaky" else 2 for step, fate in fates.items()}
    return {
        "wrong outcomes": [
            (s, fates[s], e) for s, e in ended.items() if not is_right(s, fates[s], e)
        ],
        "steps that never ended": [
            (s, fates[s], last_words.get(s)) for s in fates.keys() - ended.keys()
        ],
        "jobs started twice": [step for step, uids in node.jobs.items() if len(uids) > 1],
        "needless restarts": [s for s, uids in node.pods.items() if len(uids) > pod_limit[s]],
        "pods still running": left,
    }, chaos.counts


def _pods_left(api):
    """Garbage collection may lag after an API server restart."""
    deadline = time.monotonic() + PATIENCE
    while True:
        pods = api.list("pods", fieldSelector="status.phase!=Succeeded,status.phase!=Failed")
        if not pods or time.monotonic() > deadline:
            return [pod["metadata"]["name"] for pod in pods]
        time.sleep(0.5)
