"""Each fault of Kubeflow's operator that docs/concepts/operator.md lists."""

import pytest

from tests.support.jobs import manifest
from tests.support.operator import LiveJob
from tests.support.waiting import consistently, eventually


def env_of(api, pod):
    return {e["name"]: e["value"] for e in api.get(f"pods/{pod}")["spec"]["containers"][0]["env"]}


def test_the_masters_exit_is_not_yet_success(train, kubelet):
    job, (master, worker) = train(manifest(workers=1))
    kubelet.exit(master, 0)
    eventually(lambda: job.status["replicaStatuses"]["Master"].get("succeeded"))
    assert "Succeeded" not in job.conditions
    assert job.status["replicaStatuses"]["Worker"]["active"] == 1
    kubelet.exit(worker, 3)
    job.reaches(
        "Failed", "1 Worker replica(s) failed. fit-worker-0 failed first: it exited with code 3"
    )


@pytest.mark.parametrize("spec", [{}, {"elasticPolicy": {}}])
def test_success_and_failure_seen_together_are_a_failure(spec, train, operator, kubelet):
    job, (first, second) = train(manifest(workers=1, spec=spec))
    operator.kill()
    kubelet.exit(first, 0, ago=1)
    kubelet.exit(second, 1)
    operator.restart()
    job.reaches("Failed")
    assert "Succeeded" not in job.conditions


def test_all_ranks_restart_together_and_the_crash_is_kept(train, kubelet):
    job, pods = train(manifest())
    kubelet.exit(pods[1], 1, "ValueError: bad shard")
    job.reaches("Restarting", "ValueError: bad shard")
    assert "Running" not in job.conditions
    consistently(lambda: not job.pods(**{"operator.torchstep/attempt": 1}))
    kubelet.reap()
    kubelet.run(*job.has_pods(3, attempt=1))
    job.reaches("Running")
    assert "Restarting" not in job.conditions
    eventually(
        lambda: {"ExitedWithCode", "PyTorchJobRestarting"} < {e["reason"] for e in job.events()}
    )


def test_survivors_and_sidecars_stop_and_keep_their_logs(train, api, kubelet):
    job, pods = train(manifest(policy="Never"))
    kubelet.exit(pods[0], 1)
    job.reaches("Failed")
    eventually(
        lambda: [p["spec"].get("activeDeadlineSeconds") for p in api.list("pods")] == [None, 1, 1]
    )
    body = manifest("meshed", workers=None)
    containers = body["spec"]["pytorchReplicaSpecs"]["Master"]["template"]["spec"]["containers"]
    containers.append({"name": "proxy", "image": "proxy"})
    job, (pod,) = train(body)
    kubelet.exit(pod, 0, phase="Running")
    job.reaches("Succeeded")
    eventually(lambda: api.get(f"pods/{pod}")["spec"].get("activeDeadlineSeconds"))


@pytest.mark.parametrize(("policy", "left"), [("None", 2), ("Running", 1), ("All", 0)])
def test_the_deadline_has_a_timer_and_honours_clean_pod_policy(policy, left, train, api, kubelet):
    job, pods = train(manifest(workers=1, activeDeadlineSeconds=5, cleanPodPolicy=policy))
    kubelet.exit(pods[1], 0)
    job.reaches("Failed", "Job fit has failed because it was active longer than specified deadline")
    eventually(
        lambda: kubelet.reap() or len(api.names("pods")) == len(api.names("services")) == left
    )


def test_replacements_count_against_the_limit_across_the_operators_death(train, operator, kubelet):
    job, (pod, _) = train(manifest(workers=1, policy="ExitCode", backoffLimit=1))
    kubelet.exit(pod, 137)
    job.reaches("Restarting")
    operator.restart()
    eventually(lambda: kubelet.reap() or job.pods(**{"operator.torchstep/attempt": 1}))
    kubelet.run(*job.has_pods(2, attempt=1))
    kubelet.exit(pod, 137)
    job.reaches("Failed", "has reached the specified backoff limit")


def test_a_permanent_exit_code_lets_the_ttl_fire(train, api, kubelet):
    job, pods = train(manifest(policy="ExitCode", ttlSecondsAfterFinished=2))
    kubelet.exit(pods[0], 1)
    job.reaches("Failed")
    assert "completionTime" in job.status
    eventually(lambda: not api.names("pytorchjobs"))


def test_variables_and_ports(operator, api):
    ports = [{"containerPort": 6006}, {"containerPort": 23456}]
    LiveJob(
        api, manifest(master=False, container={"ports": ports}, spec={"nprocPerNode": "4"})
    ).has_pods(2)
    env = env_of(api, "fit-worker-1")
    assert (env["MASTER_ADDR"], env["RANK"], env["WORLD_SIZE"]) == ("fit-worker-0", "1", "8")
    assert [
        port["port"]
        for port in eventually(lambda: api.get("services/fit-worker-0"))["spec"]["ports"]
    ] == [
        6006,
        23456,
    ]
    LiveJob(
        api, manifest("alone", workers=1, spec={"elasticPolicy": {"standalone": True}})
    ).has_pods(2)
    assert env_of(api, "alone-worker-0")["PET_STANDALONE"] == "1"
    assert not any(pod["spec"].get("initContainers") for pod in api.list("pods"))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (manifest("f" * 55), "the name is too long"),
        (
            manifest(pod={"hostname": "Not_Valid"}),
            'is invalid: spec.hostname: Invalid value: "Not_Valid"',
        ),
        (manifest(settings={"sucess": "master"}), "Write success"),
    ],
)
def test_an_impossible_job_fails_alone_with_the_cause(body, words, operator, api):
    LiveJob(api, body).reaches("Failed", words)
    LiveJob(api, manifest("healthy")).has_pods(3)


def test_a_quota_shows_and_is_waited_out(operator, api):
    quota = {"metadata": {"name": "few"}, "spec": {"hard": {"pods": "1"}}}
    api.create({"apiVersion": "v1", "kind": "ResourceQuota", **quota})
    eventually(lambda: api.get("resourcequotas/few")["status"].get("used"), timeout=60)
    job = LiveJob(api, manifest())
    job.reaches("Created", "exceeded quota: few")
    eventually(lambda: "FailedCreatePod" in {event["reason"] for event in job.events()})
    api.delete("resourcequotas/few")
    job.has_pods(3)
    eventually(lambda: job.conditions["Created"]["message"] == "PyTorchJob fit is created.")


def test_a_quota_on_the_workers_services_shows_too(train, api):
    quota = {"metadata": {"name": "few"}, "spec": {"hard": {"services": "1"}}}
    api.create({"apiVersion": "v1", "kind": "ResourceQuota", **quota})
    eventually(lambda: api.get("resourcequotas/few")["status"].get("used"), timeout=60)
    job, pods = train(manifest())
    job.reaches("Running", "exceeded quota: few")
    api.delete("resourcequotas/few")
    eventually(lambda: api.names("services") == pods)
    eventually(lambda: job.conditions["Running"]["message"] == "PyTorchJob fit is running.")


def test_bad_images_and_unschedulable_pods_show(operator, api, kubelet):
    job = LiveJob(api, manifest(workers=1))
    master, worker = job.has_pods(2)
    kubelet.condition(worker, "PodScheduled", "False", "Unschedulable", "Insufficient gpu")
    job.reaches("Created", "fit-worker-0 cannot be scheduled: Insufficient gpu")
    kubelet.run(master)
    kubelet.wait(worker, "ErrImagePull", "not found")
    job.reaches("Running", "fit-worker-0 cannot start pytorch (ErrImagePull): not found")
    eventually(lambda: {"Unschedulable", "ErrImagePull"} < {e["reason"] for e in job.events()})


def test_managed_by_is_immutable(api):
    api.create(manifest())
    change = {"spec": {"runPolicy": {"managedBy": "kueue.x-k8s.io/multikueue"}}}
    assert "managedBy is immutable" in api.send("PATCH", api.path("pytorchjobs/fit"), change).text
