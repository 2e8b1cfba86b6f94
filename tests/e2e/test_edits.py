"""Edits of a live job that a step follows, under whichever operator the cluster runs."""

import contextlib
import json
import subprocess
import sys

import pytest

from tests.e2e.cluster import PATIENCE
from tests.support.waiting import consistently

ALL_REDUCE = """import os, time, torch, torch.distributed as dist
dist.init_process_group("gloo")
print("world of", dist.get_world_size())
while dist.get_world_size() == int(os.environ["FIRST_SIZE"]):
    dist.all_reduce(torch.ones(1))
    time.sleep(0.1)
dist.barrier()
dist.destroy_process_group()"""


@contextlib.contextmanager
def following(space, job):
    """Gives `submit` and the name of its job."""
    command = [sys.executable, "-m", "torchstep", "submit", "-n", space.name, "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as submit:
        submit.stdin.write(json.dumps(job))
        submit.stdin.close()
        try:
            yield submit, submit.stderr.readline().strip(".\n").rpartition("/")[2]
        finally:
            submit.kill()


def edit(space, name, spec):
    space.kubectl("patch", "pytorchjob", name, "--type=merge", "-p", json.dumps({"spec": spec}))


def test_a_raised_deadline_holds(cluster):
    job = cluster.job(
        "until test -e /tmp/go; do sleep 0.2; done", workers=None, activeDeadlineSeconds=8
    )
    with following(cluster, job) as (submit, name):
        edit(cluster, name, {"runPolicy": {"activeDeadlineSeconds": 3600}})
        consistently(lambda: submit.poll() is None, 45)
        cluster.kubectl("exec", f"{name}-master-0", "--", "touch", "/tmp/go")
        assert submit.wait(PATIENCE) == 0, submit.stderr.read()


@pytest.mark.parametrize(("master", "before", "after"), [(True, 1, 2), (True, 2, 1), (False, 2, 3)])
def test_a_resize_is_a_free_restart(master, before, after, cluster):
    env = [{"name": "FIRST_SIZE", "value": str(before + master)}]
    container = {"command": ["python", "-c", ALL_REDUCE], "env": env}
    job = cluster.job("", master=master, workers=before, container=container, backoffLimit=0)
    with following(cluster, job) as (submit, name):
        cluster.until(lambda: "world of" in cluster.kubectl("logs", f"{name}-worker-0"))
        edit(cluster, name, {"pytorchReplicaSpecs": {"Worker": {"replicas": after}}})
        assert submit.wait(PATIENCE) == 0, submit.stderr.read()
    assert f"world of {after + master}" in cluster.kubectl("logs", f"{name}-worker-0")
