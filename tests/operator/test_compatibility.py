"""What the users of Kubeflow's operator, and their tools, rely on."""

import threading

import pytest
from kubeflow.training import TrainingClient

from tests.support.actors import stamp
from tests.support.control_plane import loose_crd
from tests.support.jobs import manifest, role
from tests.support.operator import LiveJob, Operator, install_operator
from tests.support.waiting import consistently, eventually
from torchstep.job.render.scheduling import GangScheduler

PREFIX = "training.kubeflow.org/"


def test_pods_and_services(operator, api):
    body = manifest(container={"env": [{"name": "RANK", "value": "9"}]})
    extra = {"labels": {"team": "a"}, "annotations": {"note": "b"}}
    body["spec"]["pytorchReplicaSpecs"]["Worker"]["template"]["metadata"] = extra
    job = LiveJob(api, body)
    assert job.has_pods(3) == ["fit-master-0", "fit-worker-0", "fit-worker-1"]
    eventually(lambda: api.names("services") == api.names("pods"))
    pod, service = api.get("pods/fit-worker-1"), api.get("services/fit-worker-1")
    selector = {
        f"{PREFIX}operator-name": "pytorchjob-controller",
        f"{PREFIX}job-name": "fit",
        f"{PREFIX}replica-type": "worker",
        f"{PREFIX}replica-index": "1",
    }
    older = {"pytorch-job-name": "fit", "pytorch-replica-type": "worker"}
    assert pod["metadata"]["labels"].items() >= {**selector, **older, "team": "a"}.items()
    assert pod["metadata"]["annotations"] == {"note": "b"}
    assert list(job.pods(**{f"{PREFIX}job-role": "master"})) == ["fit-master-0"]
    assert (service["spec"]["clusterIP"], service["spec"]["selector"]) == ("None", selector)
    assert [(p["name"], p["port"]) for p in service["spec"]["ports"]] == [
        ("pytorchjob-port", 23456)
    ]
    for item in (pod, service):
        (owner,) = item["metadata"]["ownerReferences"]
        assert (owner["uid"], owner["controller"], owner["blockOwnerDeletion"]) == (
            job.uid,
            True,
            True,
        )
    env = {entry["name"]: entry["value"] for entry in pod["spec"]["containers"][0]["env"]}
    assert (env["RANK"], env["WORLD_SIZE"], env["MASTER_ADDR"]) == ("2", "3", "fit-master-0")


def test_conditions_counts_events_and_metrics_of_a_success(train, operator, api, kubelet):
    job, pods = train(manifest())
    assert job.reaches("Running")["message"] == "PyTorchJob fit is running."
    for pod in pods:
        kubelet.exit(pod, 0)
    job.reaches("Succeeded")
    status = job.status
    assert [(c["type"], c["status"], c["reason"]) for c in status["conditions"]] == [
        ("Created", "True", "PyTorchJobCreated"),
        ("Running", "False", "PyTorchJobSucceeded"),
        ("Succeeded", "True", "PyTorchJobSucceeded"),
    ]
    created, _, succeeded = status["conditions"]
    assert succeeded["message"] == "PyTorchJob fit is successfully completed."
    assert succeeded["lastTransitionTime"] > created["lastTransitionTime"]
    assert status["startTime"] <= status["completionTime"]
    workers = status["replicaStatuses"]["Worker"]
    assert api.list("pods", labelSelector=workers.pop("selector"))[0]["metadata"]["name"] == pods[1]
    assert workers == {"succeeded": 2}
    reasons = {"SuccessfulCreatePod", "SuccessfulCreateService", "PyTorchJobSucceeded"}
    eventually(lambda: {event["reason"] for event in job.events()} == reasons)
    api.delete("pytorchjobs/fit")
    for what in ("created", "successful", "deleted"):
        labels = f'framework="pytorch",job_namespace="{api.namespace}"'
        line = f"training_operator_jobs_{what}_total{{{labels}}} 1.0"
        eventually(lambda line=line: line in operator.fetch("/metrics").text)
    assert operator.fetch("/healthz").ok and operator.fetch("/readyz").ok


def test_printer_columns(train, api):
    train(manifest())[0].reaches("Running")
    api.session.headers["Accept"] = "application/json;as=Table;v=v1;g=meta.k8s.io"
    table = api.get("pytorchjobs")
    assert [column["name"] for column in table["columnDefinitions"]] == ["Name", "State", "Age"]
    assert table["rows"][0]["cells"][:2] == ["fit", "Running"]


def test_the_published_sdk(operator, control_plane, api, kubelet):
    client = TrainingClient(config_file=str(control_plane.kubeconfig), namespace=api.namespace)
    client.create_job(name="sdk", base_image="example.com/train:1", num_workers=3)
    pods = eventually(lambda: len(names := client.get_job_pod_names("sdk")) == 3 and names)
    assert client.get_job_pod_names("sdk", is_master=True) == ["sdk-master-0"]
    kubelet.run(*pods)
    eventually(lambda: client.is_job_running("sdk"))
    threading.Timer(0.5, lambda: [kubelet.exit(pod, 0) for pod in pods]).start()
    client.wait_for_job_conditions("sdk", wait_timeout=30, polling_interval=1)
    assert client.is_job_succeeded("sdk") and not client.is_job_running("sdk")
    client.delete_job("sdk")
    assert client.list_jobs() == []


def test_suspend_and_resume_as_kueue_does(operator, api, kubelet):
    job = LiveJob(api, manifest(workers=None, suspend=True, policy="Never"))
    job.reaches("Suspended")
    assert "startTime" not in job.status
    assert api.names("pods") == api.names("services") == []
    admitted = {"Master": {"template": {"spec": {"nodeSelector": {"flavour": "a"}}}}}
    job.edit(runPolicy={"suspend": False}, pytorchReplicaSpecs=admitted)
    kubelet.run(*job.has_pods(1))
    job.reaches("Running")
    assert api.get("pods/fit-master-0")["spec"]["nodeSelector"] == {"flavour": "a"}
    assert job.conditions["Suspended"]["reason"] == "PyTorchJobResumed"
    job.edit(runPolicy={"suspend": True})
    job.reaches("Suspended")
    assert job.conditions["Running"]["status"] == "False"
    eventually(lambda: "deletionTimestamp" in api.get("pods/fit-master-0")["metadata"])
    consistently(lambda: job.status["replicaStatuses"]["Master"]["active"] == 1)
    kubelet.reap()
    eventually(lambda: "active" not in job.status["replicaStatuses"]["Master"])
    assert api.names("services") == []
    job.edit(runPolicy={"suspend": False})
    job.has_pods(1, attempt=1)


def test_a_job_managed_elsewhere_is_left_alone(operator, api):
    job = LiveJob(api, manifest("remote", managedBy="kueue.x-k8s.io/multikueue"))
    LiveJob(api, manifest(workers=None)).has_pods(1)
    consistently(lambda: not job.status and not job.pods())


def test_scale_and_the_autoscaler(train, api, kubelet):
    target = {"type": "Utilization", "averageUtilization": 80}
    metrics = [{"type": "Resource", "resource": {"name": "cpu", "target": target}}]
    policy = {"elasticPolicy": {"minReplicas": 1, "maxReplicas": 4, "metrics": metrics}}
    job, _ = train(manifest(master=False, spec=policy, policy="Never"))
    before = job.uids()
    spec = eventually(lambda: api.get("horizontalpodautoscalers/fit"))["spec"]
    assert (spec["minReplicas"], spec["maxReplicas"], spec["metrics"]) == (1, 4, metrics)
    assert api.get("pytorchjobs/fit/scale")["status"]["replicas"] == 2
    api.patch("pytorchjobs/fit/scale", {"spec": {"replicas": 3}})
    job.has_pods(3)
    api.patch("pytorchjobs/fit/scale", {"spec": {"replicas": 1}})
    eventually(
        lambda: kubelet.reap() or api.names("pods") == api.names("services") == ["fit-worker-0"]
    )
    assert job.uids().items() < before.items()
    job.edit(elasticPolicy={"maxReplicas": 8})
    eventually(lambda: api.get("horizontalpodautoscalers/fit")["spec"]["maxReplicas"] == 8)
    job.edit(runPolicy={"suspend": True})
    eventually(lambda: not api.get("horizontalpodautoscalers/fit"))
    assert "Failed" not in job.conditions


@pytest.mark.parametrize("name", ["volcano", "scheduler-plugins-scheduler"])
def test_gang_scheduling(name, control_plane, api, kubelet, request):
    scheduler = GangScheduler(name)
    control_plane.api().install_crd(loose_crd(scheduler.api_version, "PodGroup", {"status": {}}))
    kubeconfig = install_operator(control_plane, api, scheduler)
    request.addfinalizer(Operator(kubeconfig, api, "--gang-scheduler-name", name).start().kill)
    resources = {"requests": {"cpu": "500m"}, "limits": {"cpu": "1", "nvidia.com/gpu": 2}}
    policy = {"queue": "research", "scheduleTimeoutSeconds": 30}
    job = LiveJob(api, manifest(container={"resources": resources}, schedulingPolicy=policy))
    path = f"/apis/{scheduler.api_version}/namespaces/{api.namespace}/podgroups/fit"
    own = {"queue": "research"} if scheduler.is_volcano else {"scheduleTimeoutSeconds": 30}
    needs = {"cpu": "1.5", "nvidia.com/gpu": "6"}
    assert eventually(lambda: api.get(path))["spec"] == {
        "minMember": 3,
        "minResources": needs,
        **own,
    }
    if scheduler.is_volcano:
        job.reaches("Created", "pending in Volcano's queue")
        assert not job.pods() and "lastReconcileTime" in job.status
        api.patch(f"{path}/status", {"status": {"phase": "Inqueue"}})
    pods = job.has_pods(3)
    pod = api.get(f"pods/{pods[0]}")
    marks = pod["metadata"]["annotations" if scheduler.is_volcano else "labels"]
    key = (
        "scheduling.k8s.io/group-name" if scheduler.is_volcano else "scheduling.x-k8s.io/pod-group"
    )
    assert (marks[key], pod["spec"]["schedulerName"]) == ("fit", name)
    job.edit(runPolicy={"schedulingPolicy": {"minAvailable": 2}})
    eventually(lambda: api.get(path)["spec"]["minMember"] == 2)
    for pod in pods:
        kubelet.exit(pod, 0)
    eventually(lambda: not api.get(path))


def test_a_take_over_restarts_nothing(idle_operator, api, kubeflow, kubelet):
    running, ended = LiveJob(api, manifest()), LiveJob(api, manifest("ended", workers=1))
    pods = kubeflow.create_pods("fit")
    kubelet.run(*pods, *kubeflow.create_pods("ended"))
    kubeflow.set_condition("fit", "Running", startTime=(began := stamp(3600)))
    kubelet.exit("ended-master-0", 0)
    kubeflow.set_condition("ended", "Succeeded")
    uids, status = running.uids(), ended.status
    idle_operator.start()
    running.reaches("Running", "is running")
    consistently(lambda: running.uids() == uids and ended.status == status)
    assert running.status["startTime"] == began
    assert "activeDeadlineSeconds" not in api.get("pods/ended-worker-0")["spec"]
    for pod in pods:
        kubelet.exit(pod, 0)
    running.reaches("Succeeded")


def with_roles(**roles):
    return manifest(spec={"pytorchReplicaSpecs": roles})


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (manifest("1st"), "DNS-1035"),
        (with_roles(Chief=role(1)), "Master and Worker"),
        (with_roles(Master=role(2)), "one Master"),
        (manifest(workers=0), "greater than or equal to 1"),
        (manifest(container={"name": "main"}), "named pytorch"),
        (manifest(container={"image": None}), "image: Required"),
        (manifest(workers=None, spec={"elasticPolicy": {}}), "needs Workers"),
        (manifest(spec={"nprocPerNode": "1", "elasticPolicy": {"nProcPerNode": 1}}), "accompany"),
        (manifest(managedBy="example.com/other"), "managedBy: Unsupported value"),
        (manifest(container={"resources": {"limits": {"memory": "8GB"}}}), "should match"),
    ],
)
def test_our_crd_needs_no_webhook(body, words, api):
    assert words in api.send("POST", api.path("pytorchjobs"), body).text
    assert api.names("pytorchjobs") == []
