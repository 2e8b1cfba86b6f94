"""Jobs and pods as the operator of 541da3e left them, captured from an API server."""

import json
from pathlib import Path

import pytest

from tests.support.actors import stamp, terminated
from tests.support.operator import LiveJob, Operator, install_operator
from tests.support.waiting import consistently, eventually
from torchstep.job.lifecycle.storage import read_history, stored_history, write_history
from torchstep.job.spec.keys import HISTORY

CAPTURED = json.loads(Path(__file__).with_name("format_1.json").read_text())


@pytest.fixture
def upgraded(control_plane, api):
    """Put a captured job back on the cluster, and then start today's operator."""
    operator = Operator(install_operator(control_plane, api), api)

    def restore(name):
        old, uids = CAPTURED[name]["job"], {}

        def with_new_uids(value):
            text = json.dumps(value)
            for before, after in uids.items():
                text = text.replace(before, after)
            return json.loads(text)

        job = LiveJob(api, old)
        uids[old["metadata"]["uid"]] = job.uid
        for pod in CAPTURED[name]["pods"]:
            made = api.create({"apiVersion": "v1", "kind": "Pod", **with_new_uids(pod)})["metadata"]
            uids[pod["metadata"]["uid"]] = made["uid"]
            api.patch(f"pods/{made['name']}/status", {"status": pod["status"]})
        annotations = with_new_uids(old["metadata"]["annotations"])
        api.patch(f"pytorchjobs/{name}", {"metadata": {"annotations": annotations}})
        api.patch(f"pytorchjobs/{name}/status", {"status": old["status"]})
        operator.start()
        return job

    yield restore
    operator.kill()
    assert "Traceback" not in operator.log


def trains_on(job, api):
    uids, before = job.uids(), api.get(f"pytorchjobs/{job.name}")["metadata"]["annotations"]
    assert len(uids) == 2
    eventually(lambda: len(api.names("services")) == 2)  # The operator has seen the job.
    consistently(lambda: not any("deletionTimestamp" in p["metadata"] for p in api.list("pods")))
    assert job.uids() == uids
    assert api.get(f"pytorchjobs/{job.name}")["metadata"]["annotations"] == before
    job.reaches("Running")


def test_a_gang_keeps_its_pods_and_its_count(upgraded, api, kubelet):
    trains_on(job := upgraded("gang"), api)
    kubelet.exit("gang-worker-0", 3)
    job.reaches("Failed", "backoffLimit of 2 is used up")
    history = stored_history(api.get("pytorchjobs/gang")["metadata"])
    assert (history.failures.total, history.restarts) == (3, 2)
    assert "bad shard" in history.attempts[0].cause.detail


def test_a_failure_that_was_counted_is_not_counted_again(upgraded, api, kubelet):
    trains_on(job := upgraded("alone"), api)
    state, last = {"running": {"startedAt": stamp()}}, {"terminated": terminated(3)}
    kubelet.report("alone-worker-0", "Running", state, lastState=last, restartCount=2)
    job.reaches("Failed", "backoffLimit of 1 is used up")


def test_a_verdict_keeps_its_words(upgraded, cli):
    upgraded("failed")
    report = json.loads(cli("status", "failed", "-o", "json").out)
    assert report["message"] == (
        "worker-0 failed first: it exited with code 1. "
        "The GPU ran out of memory: lower the batch size, or shard the model.\n"
        "Last lines of worker-0:\n  | torch.OutOfMemoryError: CUDA out of memory."
    )
    assert (report["cause"]["replica"], report["cause"]["exitCode"]) == ("worker-0", 1)


@pytest.mark.parametrize("name", CAPTURED)
def test_writing_an_old_record_anew_loses_nothing(name):
    history = read_history(
        CAPTURED[name]["job"]["metadata"]["annotations"][HISTORY].split(" ", 1)[1]
    )
    assert history.started == {"master-0", "worker-0"}
    assert read_history(write_history(history)) == history
