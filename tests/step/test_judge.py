"""The limits that are too long to wait for against an API server."""

import pytest

from tests.support.jobs import exited, job
from torchstep.job.diagnosis.verdict import Ending
from torchstep.job.kinds import PYTORCH
from torchstep.step.assessment import Memory, Observation, Surroundings
from torchstep.step.judge import assess
from torchstep.step.state import JobState


def state_of(built, conditions):
    metadata = {
        "name": "fit",
        "namespace": "ns",
        "uid": "u",
        "creationTimestamp": "1970-01-01T00:00:00Z",
    }
    status = {"conditions": [{"type": kind, "status": "True"} for kind in conditions]}
    return JobState.of(PYTORCH, {**built.manifest, "metadata": metadata, "status": status})


def verdict_and_time(built, replicas=(), signs=None, conditions=()):
    """Follow a job that never changes, waking only when asked to."""
    state = state_of(built, conditions)
    memory, now = Memory(), 1000
    while True:
        seen = assess(Observation(built, state, replicas, signs or Surroundings(), now), memory)
        if seen.verdict or seen.wake_at is None:
            return seen.verdict and (seen.verdict.ending, now - 1000)
        memory, now = seen.memory, seen.wake_at


@pytest.mark.parametrize(
    ("options", "signs", "expected"),
    [
        ({}, Surroundings(), (Ending.NEVER_STARTED, 300)),
        ({}, Surroundings(events_readable=False), (Ending.NEVER_STARTED, 1800)),
        ({}, Surroundings(operator_lives=True), None),
        ({"suspend": True}, Surroundings(), None),
        ({"managedBy": "kueue.x-k8s.io/multikueue"}, Surroundings(), None),
    ],
)
def test_silence(options, signs, expected):
    assert verdict_and_time(job(**options), signs=signs) == expected


def test_a_sidecar_that_keeps_kubeflow_from_declaring_success_does_not_hang_the_step():
    replica = exited("master-0", 0)._replace(attempt=None, alive=True)
    expected = (Ending.SUCCEEDED, 30)
    assert verdict_and_time(job(workers=None), [replica], conditions=["Running"]) == expected


@pytest.mark.parametrize(("policy", "ending"), [("Running", "Succeeded"), ("None", "ReplicaLost")])
def test_a_worker_deleted_after_kubeflows_success(policy, ending):
    master = exited("master-0", 0)._replace(attempt=None)
    worker = exited("worker-0", 143, interrupted=True)._replace(leaving=True)
    built = job(workers=1, cleanPodPolicy=policy)
    assert verdict_and_time(built, [master, worker], conditions=["Succeeded"])[0] == ending


def watch(built, *looks):
    """Each look is (seconds, replicas, conditions). Returns the first verdict."""
    memory = Memory()
    for now, replicas, conditions in looks:
        pods = [replica._replace(attempt=None) for replica in replicas]
        seen = assess(
            Observation(built, state_of(built, conditions), pods, Surroundings(), now), memory
        )
        memory = seen.memory
        if seen.verdict:
            return seen.verdict
    return None


def test_a_failure_stands_when_kubeflow_deletes_the_pod_and_declares_success():
    master, worker = exited("master-0", 0), exited("worker-0", 1)
    built = job(workers=1, cleanPodPolicy="Running")
    for looks in (
        [(100, [master, worker], ["Running"]), (101, [master], ["Succeeded"])],
        [(101, [master, worker._replace(leaving=True)], ["Succeeded"])],
    ):
        assert watch(built, *looks).cause.replica == "worker-0"


def test_a_loop_of_replaced_pods_ends():
    crashes = [exited("master-0", 139, at=n, started_at=n)._replace(uid=str(n)) for n in (1, 2, 3)]
    looks = [(crash.exit.at, [crash], ["Running"]) for crash in crashes]
    verdict = watch(job(workers=None, policy="ExitCode"), *looks, (9, [], ["Restarting"]))
    assert verdict.ending == Ending.CRASH_LOOP


def test_the_cause_is_remembered_when_kubeflow_cleans_up():
    crashed = exited("master-0", 1, message="ValueError: bad batch")
    verdict = watch(job(workers=None), (100, [crashed], ["Running"]), (101, [], ["Failed"]))
    assert "bad batch" in verdict.report()
