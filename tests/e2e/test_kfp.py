"""A compiled task's command in a pod with `pipeline-runner`'s rights. No KFP backend takes part."""

import json
import runpy
import secrets

import pytest
from kfp import dsl

from tests.e2e.cluster import EXAMPLES
from tests.support.kfp import ACCOUNT, OUTPUT_FILE, compiled_command, runner_rights
from torchstep.kfp.components import distributed, launcher

# As under KFP, the command's output goes through a process that a termination ends first.
RELAYED = """mkfifo /tmp/log; cat /tmp/log & echo $! > /tmp/relay
"$@" > /tmp/log 2>&1 & echo $! > /tmp/launcher; wait; sleep 600"""


@pytest.fixture
def kfp(cluster):
    cluster.apply({"apiVersion": "v1", "kind": "List", "items": runner_rights()})
    yield cluster
    cluster.kubectl("delete", "pods", "-l", "kfp-task", "--wait=false")


def start(space, script, command):
    name = f"task-{secrets.token_hex(3)}"
    container = {
        "name": "main",
        "image": space.image,
        "command": [word.replace("$", "$$") for word in ["sh", "-ec", script, "sh", *command]],
        "env": [{"name": "KFP_POD_NAME", "value": name}],
        "volumeMounts": [{"name": "minio", "mountPath": "/minio"}],
    }
    spec = {
        "serviceAccountName": ACCOUNT,
        "restartPolicy": "Never",
        "terminationGracePeriodSeconds": 0,
        "containers": [container],
        "volumes": [{"name": "minio", "emptyDir": {}}],
    }
    metadata = {"name": name, "labels": {"kfp-task": "true"}}
    space.apply({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
    return name


def log_of_success(space, pod):
    space.until(lambda: space.get("pod", pod)["status"]["phase"] in ("Succeeded", "Failed"))
    log = space.kubectl("logs", pod)
    assert space.get("pod", pod)["status"]["phase"] == "Succeeded", log[-3000:]
    return log


def wrapped(space, function, **options):
    component = dsl.component(function, base_image=space.image, install_kfp_package=False)
    return distributed(component, **options)


def test_the_demo_trains(kfp):
    example = runpy.run_path(str(EXAMPLES / "digits_kfp.py"))
    parameters = {"script": example["SCRIPT"], "epochs": 10}
    outputs = {"metrics": "minio://bucket/demo/metrics"}
    command = compiled_command(wrapped(kfp, example["train"], replicas=2), parameters, outputs)
    log = log_of_success(kfp, start(kfp, f'"$@"; cat {OUTPUT_FILE}', command))
    assert "worker-0 | rank 1 of 2" in log
    written = json.loads(log.splitlines()[-1])
    metrics = written["artifacts"]["metrics"]["artifacts"][0]["metadata"]
    assert written["parameterValues"]["Output"] == metrics["accuracy"] > 0.9


def copy(data: dsl.Input[dsl.Artifact], model: dsl.Output[dsl.Artifact]):
    import os
    import shutil

    import torch.distributed

    # Under Kubeflow's operator, Workers never start once their Master has ended.
    torch.distributed.init_process_group("gloo")
    shutil.copytree(data.path, model.path)
    with open(f"{model.path}/rank", "w") as file:
        print("written by", os.environ["RANK"], file=file)


def test_files_cross_in_both_directions(kfp):
    inputs, outputs = {"data": "minio://bucket/data"}, {"model": "minio://bucket/copy/model"}
    command = compiled_command(wrapped(kfp, copy, replicas=2), {}, outputs, inputs)
    script = """cd /minio; mkdir -p bucket/data; head -c 20000000 /dev/urandom > bucket/data/part
    "$@"; cd bucket; cmp data/part copy/model/part; cat copy/model/rank"""
    assert log_of_success(kfp, start(kfp, script, command)).endswith("written by 0\n")


def training(space, orphan_timeout):
    """A launcher whose job runs, and the selector of that job's pods."""
    labels = {"test": secrets.token_hex(3)}
    parameters = {"image": space.image, "replicas": 2, "orphan_timeout": orphan_timeout}
    parameters |= {
        "labels": labels,
        "command": ["sh", "-c", "trap exit TERM; echo up; sleep 600 & wait"],
    }
    command = compiled_command(launcher(space.image), parameters, {"metrics": "s3://b/t/metrics"})
    pod, selector = start(space, RELAYED, command), f"test={labels['test']}"
    space.until(lambda: len(space.running(selector)) == 2)
    space.until(lambda: space.kubectl("logs", pod).count("| up") == 2)
    return pod, selector


def test_a_termination_stops_the_job_in_the_second_that_it_leaves(kfp):
    pod, selector = training(kfp, orphan_timeout=3600)
    script = "kill $(cat /tmp/relay /tmp/launcher); sleep 1; kill -9 $(cat /tmp/launcher) || true"
    kfp.kubectl("exec", pod, "--", "sh", "-c", script)
    assert not kfp.get("pytorchjobs", "-l", selector)["items"]
    kfp.until(lambda: not kfp.running(selector))


def test_a_job_outlives_its_timeout_but_not_its_killed_launcher(kfp):
    pod, selector = training(kfp, orphan_timeout=8)
    (job,) = kfp.get("pytorchjobs", "-l", selector)["items"]
    guard = job["metadata"]["ownerReferences"][0]["name"]
    kfp.until(lambda: kfp.get("job", guard)["spec"]["activeDeadlineSeconds"] > 2 * 8 + 2)
    assert len(kfp.running(selector)) == 2
    kfp.kubectl("exec", pod, "--", "sh", "-c", "kill -9 $(cat /tmp/launcher)")
    kfp.until(lambda: not kfp.running(selector) and not kfp.get("jobs")["items"])
