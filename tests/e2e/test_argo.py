"""The plugin under the real Argo controller and agent, with the rights that `install` prints."""

import json

import pytest

from tests.e2e.runs import Run, flow
from torchstep.install.argo import NAME as PLUGIN

FOR_EVER = "echo up; sleep 3600"


def test_the_doctor_is_content(argo):
    assert "FAIL" not in argo.torchstep("doctor").stdout


def test_a_sweep_aggregates_its_results(argo):
    run = Run(argo, argo.example("sweep.yaml")).ends("Succeeded")
    (given,) = run.nodes("Pod")["best"]["inputs"]["parameters"]
    slow, fast = (result["accuracy"] for result in json.loads(given["value"]))
    assert slow < fast


def test_progress_is_live(argo):
    settings = {"progress": r"step (\d+) of (\d+)"}
    run = Run(argo, flow(argo.job("echo step 3 of 8; sleep 3600", workers=None, settings=settings)))
    argo.until(lambda: run.node.get("progress") == "3/8")


def test_retry_strategy_argo_retry_and_resubmit(argo):
    strategy = {"limit": 5, "expression": "asInt(lastRetry.exitCode) == 42"}
    job = argo.job("exit $((42 + {{retries}}))", workers=None, policy="Never")
    run = Run(argo, flow(job, template={"retryStrategy": strategy})).ends("Failed")
    assert sorted(node["outputs"]["exitCode"] for node in run.nodes().values()) == ["42", "43"]

    env = [{"name": "CODE", "valueFrom": {"configMapKeyRef": {"name": "code", "key": "code"}}}]
    code = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "code"}}
    argo.apply({**code, "data": {"code": "1"}})
    job = argo.job("exit $CODE", "fixed", workers=None, policy="Never", container={"env": env})
    run = Run(argo, flow(job)).ends("Failed")
    argo.apply({**code, "data": {"code": "0"}})
    argo.argo("retry", run.name)
    run.ends("Succeeded")
    Run(argo, name=argo.argo("resubmit", "-o", "name", run.name).strip()).ends("Succeeded")
    assert argo.kubectl("get", "pytorchjobs", "-o", "name").count("/fixed-") == 3


@pytest.mark.parametrize("verb", ["terminate", "stop", "delete"])
def test_no_training_pod_outlives_its_workflow(verb, argo):
    body = flow(argo.job(FOR_EVER, workers=1), onExit="farewell")
    handler = {"name": "farewell", "plugin": {"pytorch": argo.job("true", workers=None)}}
    body["spec"]["templates"].append(handler)
    run = Run(argo, body)
    run.trains(2)
    argo.argo(verb, run.name)
    if verb != "delete":
        phases = sorted(node["phase"] for node in run.ends("Failed").nodes().values())
        assert phases == ["Failed", "Succeeded"][: 1 + (verb == "stop")]
        assert argo.argo("logs", run.name, "-c", "pytorch").count(": up") == 2
    argo.until(lambda: not argo.running(run.selector))


def test_deleting_the_agent_pod_does_not_disturb_the_job(argo):
    run = Run(argo, flow(argo.job("until test -e /tmp/go; do sleep 1; done", workers=None)))
    uids = run.trains(1)
    agent = run.agent
    for _ in range(3):  # Whether Argo catches the old pod as Failed is a race.
        old = argo.running(agent)
        argo.kubectl("delete", "pods", "-l", agent)
        argo.until(lambda old=old: argo.running(agent) - old or run.status["phase"] != "Running")
        assert run.node["phase"] == "Running", run.shown()
        argo.until(lambda: "Driving" in argo.kubectl("logs", "-l", agent, "-c", PLUGIN))
    assert argo.running(run.selector) == uids, run.shown()
    argo.kubectl("exec", *argo.pods(run.selector), "--", "touch", "/tmp/go")
    run.ends("Succeeded")


def test_a_crashing_rank_reads_well(argo):
    script = (
        "import torch.distributed as dist; dist.init_process_group('gloo'); dist.barrier()\n"
        "assert dist.get_rank() != 2, 'bad shard'\ndist.barrier()"
    )
    job = argo.job("", policy="Never", container={"command": ["python", "-c", script]})
    shown = Run(argo, flow(job)).ends("Failed").shown()
    assert "worker-1 failed first: it exited with code 1" in shown
    assert "AssertionError: bad shard" in shown


def test_an_out_of_memory_kill_reads_well(argo):
    command = ["python", "-c", "hoard = b'x' * 2**30"]
    container = {"command": command, "resources": {"limits": {"memory": "64Mi"}}}
    run = Run(argo, flow(argo.job("", workers=None, policy="Never", container=container)))
    assert "master-0 ran out of memory" in run.ends("Failed").shown()
    assert run.node["outputs"]["exitCode"] == "137"


def test_a_bad_image_reads_well(argo):
    run = Run(argo, flow(argo.job("", workers=None, container={"image": "registry.invalid/a:1"})))
    argo.until(lambda: "master-0 cannot start pytorch (" in run.shown())
    assert "registry.invalid/a:1" in run.node["message"]


def test_a_missing_operator_reads_well(no_operator):
    run = Run(no_operator, flow(no_operator.job("true")))
    no_operator.until(lambda: "No operator has picked the job up" in run.shown())
