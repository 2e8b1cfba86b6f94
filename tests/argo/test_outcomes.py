"""The node's phase, message and outputs."""

import json
from pathlib import Path

import pytest
import yaml

from tests.support.actors import stamp, terminated
from tests.support.jobs import PEER_ERROR, manifest
from tests.support.waiting import consistently, eventually

EXAMPLE = Path(__file__).parents[2] / "examples" / "digits-workflow.yaml"


@pytest.fixture
def train(flow, kubeflow, kubelet):
    """Launch a step and get its pods running."""

    def start(body, **template):
        job = flow.launch(body, **template)
        pods = kubeflow.create_pods(job)
        kubelet.run(*pods)
        kubeflow.set_condition(job, "Running")
        flow.reaches("Running")
        return job, pods

    return start


@pytest.mark.parametrize("ending", ["Succeeded", "Failed", "Terminate"])
def test_the_demo_step(ending, flow, api, train, kubeflow, kubelet):
    text = EXAMPLE.read_text()
    for parameter in yaml.safe_load(text)["spec"]["arguments"]["parameters"]:
        text = text.replace(f"{{{{workflow.parameters.{parameter['name']}}}}}", parameter["value"])
    spec = yaml.safe_load(text)["spec"]
    flow.update(spec=spec)
    template = spec["templates"][0]
    job, pods = train(template["plugin"]["pytorch"], outputs=template["outputs"])
    assert len(pods) == 3
    if ending == "Succeeded":
        for pod in pods:
            kubelet.exit(pod, 0, '{"accuracy": 0.97}' if "master" in pod else "")
        kubeflow.set_condition(job, "Succeeded")
        assert flow.reaches("Succeeded")["outputs"] == {
            "exitCode": "0",
            "parameters": [{"name": "accuracy", "value": "0.97"}],
            "result": '{"accuracy": 0.97}',
        }
    elif ending == "Failed":
        kubeflow.set_condition(job, "Failed", "it has reached the specified backoff limit")
        flow.reaches("Failed", "backoff limit")
    else:
        flow.update(spec={"shutdown": "Terminate"})
        flow.reaches("Failed", "Stopped with strategy 'Terminate'")
        assert api.names("pytorchjobs") == []
    if ending != "Succeeded":
        assert [pod["spec"]["activeDeadlineSeconds"] for pod in api.list("pods")] == [1, 1, 1]


def test_success_waits_for_the_workers_that_kubeflow_leaves_running(flow, train, kubeflow, kubelet):
    job, (master, first, second) = train(manifest())
    kubelet.exit(master, 0)
    kubelet.exit(first, 0)
    kubeflow.set_condition(job, "Succeeded")
    flow.reaches("Running", "Waiting for 1 more")
    kubelet.exit(second, 4, "OSError: disk full")
    entry = flow.reaches("Failed", "worker-1 failed first: it exited with code 4")
    assert "disk full" in entry["message"]
    assert entry["outputs"] == {"exitCode": "4"}


@pytest.mark.parametrize(
    ("settings", "phase"),
    [({"success": "master"}, "Succeeded"), ({"finish-timeout": "1s"}, "Failed")],
)
def test_idle_workers_are_stopped(settings, phase, flow, api, train, kubeflow, kubelet):
    job, (master, worker) = train(manifest(workers=1, settings=settings))
    kubelet.exit(master, 0)
    kubeflow.set_condition(job, "Succeeded")
    flow.reaches(phase)
    assert api.get(f"pods/{worker}")["spec"]["activeDeadlineSeconds"] == 1


def test_the_culprit_is_named_although_a_bystander_failed_the_job(flow, train, kubeflow, kubelet):
    job, (master, _, culprit) = train(manifest(policy="Never"))
    kubelet.exit(master, 1, PEER_ERROR, ago=1)
    kubeflow.set_condition(job, "Failed", "1 Master replica(s) failed.")
    flow.reaches("Running", "1 Master replica(s) failed")
    kubelet.exit(culprit, 137, reason="OOMKilled")
    assert flow.reaches("Failed", "worker-1 failed first: it ran out of memory")["outputs"] == {
        "exitCode": "137"
    }


def test_restarting_and_replica_counts_decide_nothing(flow, kubeflow):
    job = flow.launch(manifest())
    counts = {"Master": {"succeeded": 1}, "Worker": {"failed": 2}}
    kubeflow.set_condition(job, "Restarting", "2 Worker replica(s) failed", replicaStatuses=counts)
    flow.reaches("Running", "Restarting")
    consistently(lambda: flow.entry()["phase"] == "Running")


def test_a_deadline_fails_the_node_and_blames_no_replica(flow, train, kubeflow, kubelet):
    job, (_, worker) = train(manifest(workers=1))
    earlier = {"terminated": terminated(3, "KeyError: 'lr'")}
    waiting = {"waiting": {"reason": "CrashLoopBackOff"}}
    kubelet.report(worker, "Running", waiting, lastState=earlier)
    flow.reaches("Running", "worker-0")  # The step knows of the failure, which ended nothing.
    kubeflow.set_condition(job, "Failed", "it was active longer than specified deadline")
    entry = flow.reaches("Failed", "deadline")
    assert "worker-0" not in entry["message"]
    assert entry.get("outputs", {}).get("exitCode") != "3"


def test_the_step_enforces_the_deadline_that_kubeflow_has_no_timer_for(flow, api, train, kubeflow):
    job, _ = train(manifest(activeDeadlineSeconds=600))
    kubeflow.set_condition(job, "Running", startTime=stamp(600))
    flow.reaches("Failed", "passed its deadline of 10m")
    assert api.names("pytorchjobs") == []


def test_an_endless_crash_loop_ends_the_step_and_the_job(flow, api, train, kubelet):
    _, (pod,) = train(manifest(workers=None))
    last = {"terminated": terminated(3, "KeyError: 'lr'")}
    waiting = {"waiting": {"reason": "CrashLoopBackOff"}}
    kubelet.report(pod, "Running", waiting, lastState=last, restartCount=2)
    assert "KeyError: 'lr'" in flow.reaches("Failed", "3 failures in a row")["message"]
    assert api.names("pytorchjobs") == []
    consistently(lambda: api.names("pods") == [pod])  # Its log outlives the job.


def test_a_deleted_job_fails_the_node_and_is_not_recreated(flow, api):
    api.delete(f"pytorchjobs/{flow.launch(manifest())}")
    flow.reaches("Failed", "deleted")
    consistently(lambda: not api.names("pytorchjobs"))


def test_a_pod_that_only_has_the_labels_is_not_the_jobs(flow, api, kubeflow, kubelet):
    job = flow.launch(manifest(workers=None))
    (pod,) = kubeflow.create_pods(job)
    api.patch(f"pods/{pod}", {"metadata": {"ownerReferences": None}})
    kubelet.exit(pod, 0, '{"accuracy": 1}')
    kubeflow.set_condition(job, "Succeeded")
    assert json.loads(flow.reaches("Succeeded")["outputs"]["result"]) == {}


def test_ttl_and_clean_up_wait_until_the_result_is_recorded(flow, api, kubeflow):
    job = flow.launch(manifest(ttlSecondsAfterFinished=0, cleanPodPolicy="All"))
    kubeflow.set_condition(job, "Succeeded")
    flow.reaches("Succeeded")

    def policy():
        return api.get(f"pytorchjobs/{job}")["spec"]["runPolicy"]

    consistently(lambda: policy() == {"cleanPodPolicy": "None", "suspend": False})
    flow.record()
    wanted = {"cleanPodPolicy": "All", "suspend": False, "ttlSecondsAfterFinished": 0}
    eventually(lambda: policy() == wanted)


def test_a_finished_job_outlives_the_workflows_completion_but_not_its_deletion(flow, api, kubeflow):
    job = flow.launch(manifest())
    kubeflow.set_condition(job, "Succeeded")
    flow.reaches("Succeeded")
    flow.complete()
    consistently(lambda: api.names("pytorchjobs") == [job])
    api.delete("workflows/flow")
    eventually(lambda: not api.names("pytorchjobs"), timeout=60)
