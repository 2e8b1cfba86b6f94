"""Each node gets exactly one job of its own."""

import base64
import gzip
import json

from tests.support.actors import stamp
from tests.support.argo import Flow
from tests.support.jobs import manifest
from tests.support.waiting import consistently, eventually


def test_identical_steps_and_resubmissions_each_train(flow, api, plugin):
    jobs = {flow.launch(manifest(), node_id) for node_id in ("first", "second")}
    jobs.add(Flow(api, plugin, "resubmitted").launch(manifest(), "third"))
    assert api.names("pytorchjobs") == sorted(jobs)
    assert len(jobs) == 3


def test_argo_retry_trains_again(flow, api, kubeflow):
    first = flow.launch(manifest())
    kubeflow.set_condition(first, "Failed", "it broke")
    flow.reaches("Failed")
    flow.record()
    flow.complete("Failed")
    eventually(lambda: not flow.entries())  # A leftover would fail the retried node at once.
    pending = {"step": {"phase": "Pending", "message": None}}
    flow.update(status={"phase": "Running", "startedAt": stamp(-5), "nodes": pending})
    second = flow.job_of("step")
    assert api.names("pytorchjobs") == sorted([first, second])


def test_a_restarted_plugin_adopts_even_a_drifted_template(flow, api, plugin, kubeflow):
    job = flow.launch(manifest("before"))
    plugin.kill()
    flow.schedule({"step": {"plugin": {"pytorch": manifest("after")}}})
    kubeflow.set_condition(job, "Succeeded")
    plugin.start("--workflow", flow.name)
    flow.reaches("Succeeded", job)
    assert api.names("pytorchjobs") == [job]


def test_a_job_deleted_while_the_plugin_was_down_is_not_recreated(flow, api, plugin):
    job = flow.launch(manifest())
    plugin.kill()
    api.delete(f"pytorchjobs/{job}")
    plugin.start("--workflow", flow.name)
    flow.reaches("Failed", "deleted")
    assert api.names("pytorchjobs") == []


def test_a_kept_name_serves_one_step_only(flow):
    body = manifest(settings={"keep-name": "true"})
    assert flow.launch(body) == "fit"
    flow.add(body, "rival")
    flow.reaches("Error", "exists and is not this step's", "rival")
    assert flow.entry()["phase"] == "Pending"


def test_tasks_of_finished_or_unlisted_nodes_do_not_start(flow, api):
    template = flow.add(manifest(), "old", node={"phase": "Succeeded"})
    api.patch("workflowtasksets/flow", {"spec": {"tasks": {"unsaved": template}}})
    job = flow.launch(manifest())
    assert api.names("pytorchjobs") == [job]
    assert list(flow.entries()) == ["step"]


def test_compressed_nodes_are_read(api, plugin):
    nodes = {"old": {"phase": "Succeeded"}, "new": {"phase": "Pending"}}
    packed = base64.b64encode(gzip.compress(json.dumps(nodes).encode())).decode()
    flow = Flow(api, plugin, status={"compressedNodes": packed})
    template = {"plugin": {"pytorch": manifest()}}
    api.patch("workflowtasksets/flow", {"spec": {"tasks": dict.fromkeys(nodes, template)}})
    flow.call(template)
    assert [flow.job_of("new")] == api.names("pytorchjobs")


def test_a_result_that_argo_failed_to_save_is_written_again(flow, api, kubeflow):
    job = flow.launch(manifest())
    kubeflow.set_condition(job, "Succeeded")
    flow.reaches("Succeeded")
    api.patch("workflowtasksets/flow/status", {"status": {"nodes": {"step": None}}})
    consistently(lambda: not flow.entry())
    flow.reaches("Succeeded")
    assert api.names("pytorchjobs") == [job]


def test_a_final_entry_from_someone_else_stands_and_stops_the_job(flow, api):
    flow.launch(manifest())
    theirs = {"phase": "Failed", "message": "the agent gave up"}
    api.patch("workflowtasksets/flow/status", {"status": {"nodes": {"step": theirs}}})
    eventually(lambda: not api.names("pytorchjobs"))
    consistently(lambda: theirs.items() <= flow.entry().items())
