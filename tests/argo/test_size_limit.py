"""A task set that nears the size limit of an object shortens messages, and loses no result."""

import json

from tests.support.jobs import manifest
from tests.support.waiting import eventually

RESULTS = json.dumps({"text": "r" * 4000})


def leave_room(flow, size):
    def pad(length):
        body = {"spec": {"tasks": {"pad": {"http": {"body": "x" * length}}}}}
        try:
            return flow.api.patch(f"workflowtasksets/{flow.name}", body)
        except AssertionError:
            return None

    fits, too_long = 2**20, 2**21
    while too_long - fits > 200:
        middle = (fits + too_long) // 2
        fits, too_long = (middle, too_long) if pad(middle) else (fits, middle)
    assert pad(fits - size)


def succeed(job, kubeflow, kubelet):
    kubelet.exit(*kubeflow.create_pods(job), 0, RESULTS)
    kubeflow.set_condition(job, "Succeeded")


def test_many_tasks_share_the_room_for_messages(flow, kubeflow, kubelet):
    flow.schedule({f"other-{n}": {"http": {}} for n in range(3000)})
    succeed(flow.launch(manifest(workers=None)), kubeflow, kubelet)
    assert flow.reaches("Succeeded")["outputs"]["result"] == RESULTS
    kubeflow.set_condition(flow.launch(manifest(), "loud"), "Failed", "m" * 1500)
    assert len(flow.reaches("Failed", "mmm...", "loud")["message"]) == 100


def test_messages_already_written_make_way_for_a_result(flow, kubeflow, kubelet):
    for node in "abc":
        kubeflow.set_condition(flow.launch(manifest(), node), "Failed", "m" * 1900)
        flow.reaches("Failed", node_id=node)
    job = flow.launch(manifest(workers=None))
    leave_room(flow, 2000)
    succeed(job, kubeflow, kubelet)
    assert flow.reaches("Succeeded", timeout=60)["outputs"]["result"] == RESULTS
    assert len(flow.reaches("Failed", "mmm...", "a")["message"]) == 100


def test_results_that_do_not_fit_together_arrive_in_turn(flow, plugin, kubeflow, kubelet):
    jobs, arrived = [flow.launch(manifest(workers=None), node) for node in "abcde"], {}
    leave_room(flow, 10_000)
    plugin.kill()
    for job in jobs:
        succeed(job, kubeflow, kubelet)
    plugin.start("--workflow", flow.name)

    def take_in():
        if final := {k: e for k, e in flow.entries().items() if e["phase"] == "Succeeded"}:
            flow.retire(final)
            arrived.update(final)
        return len(arrived) == len(jobs)

    eventually(take_in, timeout=90, pause=0.3)
    assert {entry["outputs"]["result"] for entry in arrived.values()} == {RESULTS}
