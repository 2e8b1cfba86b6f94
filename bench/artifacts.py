"""A folder of 1 GB shards as an artifact, in a training step and in an ordinary one.

The cluster is as for `make e2e`.
"""

import os
import time

import psutil

from tests.e2e.cluster import Namespace, kubeflow_runs
from tests.e2e.runs import Run, artifacts_of, flow, script
from tests.e2e.store import Store

GIGABYTES = int(os.environ.get("GIGABYTES", "5"))
# The block repeats too rarely for gzip to see it.
WRITE = f"""mkdir /work-area/model; python -c 'import os; block = os.urandom(10**7)
for n in range({GIGABYTES}):
    with open(f"/work-area/model/{{n}}", "wb") as file: file.writelines([block] * 100)'"""
READ = f"test $(stat -c %s /tmp/model/* | grep -c {10**9}) = {GIGABYTES}"
VOLUMES = {"volumes": [{"name": "work", "emptyDir": {}}]}
MOUNTS = {"volumeMounts": [{"name": "work", "mountPath": "/work-area"}]}
PROGRAMS = ("argo-plugin", "argo-collector", "wait", "deliver")


def timed(space, body):
    """The workflow, its seconds, and the peak MiB of each program on this machine."""
    peaks, began, run = dict.fromkeys(PROGRAMS, 0), time.monotonic(), Run(space, body)
    while (phase := run.status.get("phase")) not in ("Succeeded", "Failed", "Error"):
        for process in psutil.process_iter(["cmdline", "memory_info"]):
            for name in peaks.keys() & set(process.info["cmdline"] or ()):
                peaks[name] = max(peaks[name], process.info["memory_info"].rss >> 20)
        time.sleep(0.5)
    assert phase == "Succeeded", run.shown()
    return run, time.monotonic() - began, peaks


def compare(space, title, text, **fields):
    ordinary = flow(None, **VOLUMES)
    ordinary["spec"]["templates"] = [script("train", space.image, text, **fields)]
    ordinary["spec"]["templates"][0]["script"] |= MOUNTS
    ours = flow(space.job(text, workers=None, container=MOUNTS), template=fields, **VOLUMES)
    (_, theirs, _), (run, seconds, peaks) = timed(space, ordinary), timed(space, ours)
    memory = ", ".join(f"{name} {size} MiB" for name, size in peaks.items() if size)
    row = (
        title,
        f"{theirs:.0f} s",
        f"{seconds:.0f} s ({memory})",
        f"{seconds / theirs:.2f}x",
        "1.2x",
    )
    return row, artifacts_of(run.node).get("model")


def measure(_folder):
    with Namespace(os.environ["TORCHSTEP_E2E_IMAGE"]).created() as space:
        if not kubeflow_runs(space):
            space.install_operator()
        space.install("argo")
        Store(space).deployed()
        output = {"name": "model", "path": "/work-area/model"}
        plain = {"artifacts": [{**output, "archive": {"none": {}}}]}
        row, stored = compare(space, f"{GIGABYTES} GB out, not archived", WRITE, outputs=plain)
        yield row
        given = {"artifacts": [{**stored, "path": "/tmp/model"}]}
        yield compare(space, f"{GIGABYTES} GB in", READ, inputs=given)[0]
        packed = {"artifacts": [output]}
        yield compare(space, f"{GIGABYTES} GB out, as tgz", WRITE, outputs=packed)[0]
