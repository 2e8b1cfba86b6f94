"""However a workflow ends, the training stops."""

import signal

import pytest

from tests.support.actors import stamp
from tests.support.argo import Flow
from tests.support.jobs import manifest
from tests.support.waiting import consistently, eventually

ENDINGS = {
    "delete": lambda flow: flow.api.delete("workflows/flow"),
    "complete": lambda flow: flow.complete("Failed"),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("plugin_lives", [True, False])
def test_the_job_goes_with_its_workflow(ending, plugin_lives, flow, api, plugin):
    flow.launch(manifest())
    if not plugin_lives:
        plugin.kill()
    ENDINGS[ending](flow)
    eventually(lambda: not api.names("pytorchjobs"), timeout=60)


@pytest.mark.parametrize(("strategy", "spared"), [("Stop", True), ("Terminate", False)])
def test_only_stop_spares_exit_handlers(strategy, spared, flow, api):
    flow.update(status={"nodes": {"exit": {"displayName": "flow.onExit", "phase": "Running"}}})
    flow.launch(manifest())
    handler = flow.launch(manifest(), "handler", node={"boundaryID": "exit"})
    flow.update(spec={"shutdown": strategy})
    flow.reaches("Failed", f"Stopped with strategy '{strategy}'")
    flow.reaches("Pending" if spared else "Failed", node_id="handler")
    consistently(lambda: api.names("pytorchjobs") == [handler] * spared)


def test_nothing_starts_after_a_shutdown(flow, api):
    flow.update(spec={"shutdown": "Terminate"})
    flow.add(manifest())
    flow.reaches("Failed", "Stopped")
    assert api.names("pytorchjobs") == api.names("workflowtaskresults") == []


def test_the_workflows_deadline(api, plugin):
    flow = Flow(api, plugin, status={"startedAt": stamp(600)})
    flow.launch(manifest())
    flow.update(status={"storedWorkflowTemplateSpec": {"activeDeadlineSeconds": 604}})
    flow.reaches("Failed", "The workflow exceeded its deadline")
    assert api.names("pytorchjobs") == []


@pytest.mark.parametrize(
    "limit",
    [{"timeout": "10m4s"}, {"activeDeadlineSeconds": 604}, {"activeDeadlineSeconds": "604"}],
)
def test_the_templates_limits_count_from_the_nodes_start(limit, flow, api):
    flow.add(manifest(), node={"startedAt": stamp(600)}, **limit)
    flow.reaches("Failed", "exceeded its deadline")
    assert api.names("pytorchjobs") == []


def test_a_removed_task_stops_its_job_and_leaves_no_entry(flow, api):
    flow.launch(manifest())
    api.patch("workflowtasksets/flow", {"spec": {"tasks": {"step": None}}})
    eventually(lambda: not api.names("pytorchjobs") and not flow.entries())


def test_a_task_removed_while_the_plugin_was_down_stops_its_job(flow, api, plugin):
    flow.launch(manifest())
    other = flow.launch(manifest(), "other")
    plugin.kill()
    api.patch("workflowtasksets/flow", {"spec": {"tasks": {"step": None}}})
    plugin.start("--workflow", "flow")
    eventually(lambda: api.names("pytorchjobs") == [other])


def test_sigterm_and_suspension_leave_the_job_training(flow, api, plugin):
    job = flow.launch(manifest())
    flow.update(spec={"suspend": True})
    plugin.process.send_signal(signal.SIGTERM)
    assert plugin.process.wait(20) == 0
    assert api.names("pytorchjobs") == [job]
