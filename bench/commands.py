"""Each command on a small and a large input: wall time, and peak memory."""

import json
import os
import subprocess
import sys
import time

from bench.cluster import control_plane
from tests.support.actors import Kubeflow, Kubelet
from tests.support.jobs import manifest, workflow
from tests.support.logs import log_server
from tests.support.server import peak_memory

LINE = b"2027-01-01T00:00:00.%09dZ step %07d loss 0.1234 lr 0.001 tokens/s 48211 grad_norm 0.87\n"
BLOCK = b"".join(LINE % (n, n) for n in range(1000))


def timed(title, *words, kubeconfig="", lines=None):
    env, began = {**os.environ, "KUBECONFIG": str(kubeconfig)}, time.monotonic()
    command = [sys.executable, "-m", "torchstep", *words]
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        count = peak = 0
        while block := process.stdout.read(2**20):
            count, peak = count + block.count(b"\n"), max(peak, peak_memory(process))
    seconds = time.monotonic() - began
    assert process.returncode == 0 and lines in (None, count), (words, count)
    return title, "", f"{seconds:.2f} s" + f", {peak:.0f} MiB" * (count > 10**5), "", ""


def offline(folder):
    for size in (1, 1000):
        templates = [
            {"name": f"t{n}", "plugin": {"pytorch": manifest(workers=255)}} for n in range(size)
        ]
        (path := folder / "flow.json").write_text(json.dumps(workflow(None, templates=templates)))
        yield timed(
            f"render --ranks, one of {size} templates", "render", "--ranks", "--template=t0", path
        )
        yield timed(f"lint, {size} templates", "lint", path)
    for blocks in (1000, 10000):
        script = f"import os\nfor _ in range({blocks}): os.write(1, (b'x' * 99 + b'\\n') * 1000)"
        (path := folder / "job.json").write_text(json.dumps(manifest(workers=None, script=script)))
        yield timed(f"run, {blocks // 10} MB of output", "run", path, lines=blocks * 1000)
    yield timed("install operator", "install", "operator", "-n", "a", "--image", "a")


def online(plane, folder):
    api = plane.api("commands")
    api.create_namespace(api.namespace)
    config = {"kubeconfig": plane.write_kubeconfig("user", plane.token, namespace=api.namespace)}
    for size, blocks in ((4, 1), (256, 4), (256, 42)):
        name = f"job-{size}-{blocks}"
        api.create(manifest(name, workers=size - 1))
        for pod in Kubeflow(api).create_pods(name):
            Kubelet(api).exit(pod, 0)
        megabytes = size * blocks * len(BLOCK) / 1e6

        def serve(_pod, query, blocks=blocks):
            return (
                BLOCK.splitlines(keepends=True)[-1:] if "sinceTime" in query else [BLOCK] * blocks
            )

        with log_server(plane, serve):
            title = f"logs, {size} streams, {megabytes:.1f} MB"
            yield timed(title, "logs", name, lines=size * blocks * 1000, **config)
        if blocks < 42:
            yield timed(f"status, {size} replicas", "status", name, **config)
            (path := folder / "job.json").write_text(json.dumps(manifest(workers=size - 1)))
            yield timed(f"submit --detach, {size} replicas", "submit", "--detach", path, **config)


def measure(folder):
    yield from offline(folder)
    with control_plane(folder) as plane:
        yield from online(plane, folder)
