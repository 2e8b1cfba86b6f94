"""The connector over its gRPC server, against a real API server."""

import pytest

pytest.importorskip("flytekit", reason="flytekit needs a Python below 3.13")

import flytekit

from tests.support.flyte import Connector, registered
from tests.support.waiting import eventually, free_port
from torchstep.flyte import PyTorch


@flytekit.task(task_config=PyTorch(replicas=2))
def fit():
    pass


@pytest.fixture(scope="module")
def connector(control_plane):
    with Connector(control_plane.kubeconfig) as running:
        yield running


@pytest.fixture
def begin(connector, api, kubeflow):
    def start(through=connector):
        task = through.create(registered(fit), api.namespace)
        (job,) = api.names("pytorchjobs")
        return task, job, kubeflow.create_pods(job)

    return start


def test_from_waiting_to_success(connector, begin, api, kubeflow, kubelet):
    task, job, pods = begin()
    kubelet.condition(pods[1], "PodScheduled", "False", "Unschedulable", "no room")
    connector.reaches(task, "WAITING_FOR_RESOURCES", "no room")
    kubelet.run(*pods)
    connector.reaches(task, "RUNNING")
    for pod in pods:
        kubelet.exit(pod, 0)
    kubeflow.set_condition(job, "Succeeded")
    connector.reaches(task, "SUCCEEDED")
    eventually(lambda: api.get(f"pytorchjobs/{job}")["spec"].get("runPolicy"))  # Its TTL.


@pytest.mark.parametrize(("code", "phase"), [(1, "FAILED"), (75, "RETRYABLE_FAILED")])
def test_a_failure_stops_the_others_unasked(code, phase, connector, begin, api, kubeflow, kubelet):
    task, job, (master, worker) = begin()
    kubelet.run(master)
    kubelet.exit(worker, code, "KeyError: 3")
    kubeflow.set_condition(job, "Failed")
    eventually(lambda: api.get(f"pods/{master}")["spec"].get("activeDeadlineSeconds"))
    assert "KeyError: 3" in connector.reaches(task, phase, "worker-0 failed first")


def test_preemption_is_retryable(connector, begin, kubeflow, kubelet):
    task, job, pods = begin()
    kubelet.run(*pods)
    kubelet.condition(pods[1], "DisruptionTarget", "True", "PreemptionByScheduler")
    kubelet.exit(pods[1], 143)
    kubeflow.set_condition(job, "Failed")
    connector.reaches(task, "RETRYABLE_FAILED", "worker-0 was pre-empted")


def test_a_new_connector_adopts_and_aborts(control_plane, connector, begin, api, kubelet):
    with Connector(control_plane.kubeconfig) as earlier:
        task, job, pods = begin(earlier)
        other = earlier.create(registered(fit), api.namespace, node="n1")
    kubelet.run(*pods)
    connector.reaches(task, "RUNNING")
    assert connector.create(registered(fit), api.namespace, node="n1") == other
    assert len(api.names("pytorchjobs")) == 2
    for _ in range(2):
        connector.delete(other)
    assert api.names("pytorchjobs") == [job]
    connector.reaches(other, "FAILED", "deleted")


def test_a_new_attempt_replaces_a_job_that_flyte_lost_track_of(connector, begin, api):
    _, job, _ = begin()
    connector.create(registered(fit), api.namespace, attempt=1)
    (successor,) = api.names("pytorchjobs")
    assert successor != job


def test_a_mismatch_fails_for_good(connector, api):
    template = registered(fit)
    template.custom["version"] = 2
    task = connector.create(template, api.namespace)
    connector.reaches(task, "FAILED", "version 2")
    connector.delete(task)
    assert not api.names("pytorchjobs")


def test_a_refusal_by_the_cluster_fails_for_good(connector):
    connector.reaches(connector.create(registered(fit), "absent"), "FAILED", '"absent" not found')


def test_an_outage_is_no_error(control_plane, begin, api):
    task, _, _ = begin()
    nowhere = control_plane.write_kubeconfig("nowhere", "none", f"https://127.0.0.1:{free_port()}")
    with Connector(nowhere) as cut_off:
        cut_off.reaches(task, "WAITING_FOR_RESOURCES", "has not answered")
        unborn = cut_off.create(registered(fit), api.namespace, node="n1")
        cut_off.reaches(unborn, "RETRYABLE_FAILED", "has not answered")
