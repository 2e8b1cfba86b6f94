"""Lost pods, lost leases, a slow watch and a throttling server."""

import json
import signal

import pytest

from tests.support.jobs import PEER_ERROR, manifest
from tests.support.operator import LiveJob, Operator, install_operator
from tests.support.proxy import Proxy
from tests.support.waiting import consistently, eventually


def test_a_deleted_pod_restarts_the_gang_for_free(train, api, kubelet):
    job, pods = train(manifest(backoffLimit=0))
    kubelet.exit(pods[0], 1, PEER_ERROR)
    api.delete(f"pods/{pods[2]}")
    job.reaches("Restarting", "fit-worker-1 was deleted")
    eventually(lambda: kubelet.reap() or job.pods(**{"operator.torchstep/attempt": 1}))
    job.has_pods(3, attempt=1)


def test_a_pod_that_ends_while_it_is_deleted_needs_no_word_from_its_node(train, api, kubelet):
    job, _ = train(manifest(workers=1))
    kubelet.exit("fit-worker-0", 1)
    eventually(lambda: "deletionTimestamp" in api.get("pods/fit-master-0")["metadata"])
    kubelet.exit("fit-master-0", 143)
    job.has_pods(2, attempt=1)


def test_pre_emption_under_never_says_so(train, kubelet):
    job, pods = train(manifest(policy="Never"))
    kubelet.condition(pods[1], "DisruptionTarget", "True", "PreemptionByScheduler")
    job.reaches("Failed", "fit-worker-0 was pre-empted. Its restartPolicy is Never")


def test_a_slip_or_a_lost_history_does_not_disturb_training(train, api, kubelet):
    job, pods = train(manifest(workers=1))
    kubelet.exit(pods[0], 1)
    eventually(lambda: kubelet.reap() or job.pods(**{"operator.torchstep/attempt": 1}))
    kubelet.run(*job.has_pods(2, attempt=1))
    job.reaches("Running")
    annotations = {"torchstep/no-such-setting": "1", "operator.torchstep/history": None}
    api.patch("pytorchjobs/fit", {"metadata": {"annotations": annotations}})
    consistently(lambda: all("deletionTimestamp" not in p["metadata"] for p in job.pods().values()))
    assert list(job.conditions) == ["Created", "Running"]


def test_a_job_with_nearly_full_annotations_still_ends(train, api, kubelet):
    body = manifest(workers=1, policy="Never")
    body["metadata"]["annotations"] = {"note": "x" * 260_000}
    job, (master, worker) = train(body)
    kubelet.exit(worker, 1, "\n".join(["e" * 290] * 10))
    job.reaches("Failed", "fit-worker-0 failed first")
    eventually(lambda: api.get(f"pods/{master}")["spec"].get("activeDeadlineSeconds"))


def test_a_job_with_full_annotations_says_so_and_holds_nothing(operator, api, kubelet):
    body = manifest(workers=None)
    body["metadata"]["annotations"] = {"note": "x" * (2**18 - 10)}
    job = LiveJob(api, body)
    kubelet.run(*job.has_pods(1))
    job.reaches("Failed", "annotations leave no room")
    eventually(lambda: api.get("pods/fit-master-0")["spec"].get("activeDeadlineSeconds"))


def test_env_values_and_the_token_reach_no_status_event_or_log(operator, api):
    ports = [{"containerPort": number, "hostPort": 5} for number in (1, 2)]
    job = LiveJob(
        api, manifest(container={"env": [{"name": "A", "value": "hush"}], "ports": ports})
    )
    job.reaches("Failed", "hostPort")
    said = str([job.status, eventually(job.events), operator.log])
    token = json.loads(operator.kubeconfig.read_text())["users"][0]["user"]["token"]
    assert "hush" not in said and token not in said


def test_a_strangers_pod_is_neither_adopted_nor_touched(operator, api, kubelet):
    labels = {"training.kubeflow.org/job-name": "fit"}
    spec = {"containers": [{"name": "pytorch", "image": "a"}]}
    metadata = {"name": "fit-master-0", "labels": labels}
    api.create({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
    kubelet.exit("fit-master-0", 0)
    job = LiveJob(api, manifest(workers=None))
    job.reaches("Created", "already exists and is not this job's")
    api.delete("pods/fit-master-0")
    job.has_pods(1)


@pytest.mark.parametrize(("death", "limit"), [(signal.SIGTERM, 10), (signal.SIGKILL, 20)])
def test_a_standby_takes_over(death, limit, train, operator, api, request):
    job, _ = train(manifest())
    uids, standby = job.uids(), Operator(operator.kubeconfig, api).start()
    request.addfinalizer(standby.kill)
    consistently(lambda: operator.leads and not standby.leads)
    operator.process.send_signal(death)
    eventually(lambda: standby.leads, timeout=limit)
    assert operator.process.wait(10) == (0 if death == signal.SIGTERM else -9)
    LiveJob(api, manifest("next")).has_pods(3)
    assert job.uids() == uids


def test_a_lost_lease_stops_the_work_but_not_the_process(operator, api):
    eventually(lambda: operator.leads)
    api.patch("leases/torchstep-operator", {"spec": {"holderIdentity": "a rival"}})
    eventually(lambda: not operator.leads)
    job = LiveJob(api, manifest())
    consistently(lambda: not job.pods())
    api.patch("leases/torchstep-operator", {"spec": {"holderIdentity": ""}})
    job.has_pods(3)


@pytest.fixture
def proxy(control_plane, api):
    """An operator that reaches the API server through a proxy."""
    with Proxy(control_plane) as proxy:
        kubeconfig = install_operator(control_plane, api, url=proxy.url)
        proxy.operator = Operator(kubeconfig, api, "--concurrency", "4").start()
        eventually(lambda: proxy.operator.leads)
        yield proxy
        proxy.operator.kill()


def test_without_the_api_server_it_steps_down_and_comes_back(proxy, api):
    proxy.fault = lambda method, path: "cut"
    proxy.cut_watches()
    eventually(lambda: not proxy.operator.leads)
    proxy.fault = None
    LiveJob(api, manifest()).has_pods(3)


def test_a_stale_cache_causes_no_second_pod_and_no_wrong_verdict(proxy, api, kubelet):
    LiveJob(api, manifest("warm", workers=None)).has_pods(1)
    proxy.held = "/pods"
    job = LiveJob(api, manifest(activeDeadlineSeconds=4))
    for pod in job.has_pods(3):
        kubelet.exit(pod, 0)
    job.reaches("Succeeded")
    assert (
        sum(method == "POST" and path.endswith("/pods") for method, path, _ in proxy.requests) == 4
    )


def test_a_lost_answer_makes_no_second_pod(proxy, api):
    faults = iter(["lose", None, "lose"])
    proxy.fault = lambda method, path: (
        next(faults, None) if path.endswith("/pods") and method == "POST" else None
    )
    job = LiveJob(api, manifest())
    job.has_pods(3)
    uids = job.uids()
    consistently(lambda: job.uids() == uids)
    assert list(job.conditions) == ["Created"]


def test_retry_after_is_honoured_and_concurrency_is_bounded(proxy, api):
    faults = iter([429])
    proxy.fault = lambda method, path: (
        next(faults, None) if path.endswith("/pods") and method == "POST" else None
    )
    LiveJob(api, manifest(workers=39)).has_pods(40)
    times = [
        at for method, path, at in proxy.requests if method == "POST" and path.endswith("/pods")
    ]
    assert times[1] - times[0] >= Proxy.RETRY_AFTER
    assert 1 < proxy.most_at_once <= 4 + 1  # The lease has a slot of its own.


def test_a_large_job_does_not_hold_up_a_small_one(proxy, api):
    LiveJob(api, manifest("large", workers=400))
    eventually(lambda: api.get("services/large-master-0"))
    LiveJob(api, manifest("small")).has_pods(3)
    assert not api.get("services/large-worker-399")


def test_a_refusal_by_an_api_server_that_is_starting_is_not_believed(proxy, api):
    faults = iter([403])
    proxy.fault = lambda method, path: next(faults, None) if path.endswith("/services") else None
    job = LiveJob(api, manifest())
    job.has_pods(3)
    eventually(lambda: "SuccessfulCreatePod" in {event["reason"] for event in job.events()})
    assert "FailedCreateService" not in {event["reason"] for event in job.events()}
