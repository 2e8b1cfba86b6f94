"""A step judges its job as it is now, and under our operator only if that is dead."""

import asyncio
import contextlib
import threading
import time

import pytest

from tests.support.actors import stamp
from tests.support.clock import ManualClock
from tests.support.jobs import job
from tests.support.operator import Operator, install_operator
from tests.support.waiting import consistently, eventually
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.render.submission import for_submission
from torchstep.job.spec import keys
from torchstep.job.spec.problems import dig
from torchstep.kube.client import connect
from torchstep.step.cluster import ClusterStep
from torchstep.step.sequence import StepSequence
from torchstep.step.watch import Watches


class Step(StepSequence):
    """A step on a thread of its own, with a clock that the test moves."""

    def __init__(self, api, built):
        super().__init__(ClusterStep(self))
        self.api, self.built = api, for_submission(built, "0" * 32, {})
        self.name, self.message, self.outcome = self.built.name, "", None
        self.clock, self.loop = ManualClock(), asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_until_complete, args=[self.main()])

    async def main(self):
        async with connect() as client, Watches(client, self.clock) as self.watches:
            await self.run()

    async def begin(self):
        watch = await self.watches.of(self.built.kind, self.api.namespace)
        await self.step.submit(watch, self.built, None)

    def verdict_on(self, error):
        raise error

    async def record(self, outcome):
        self.outcome = outcome

    def progress(self, phase, message):
        self.message = message

    def after(self, seconds):
        """Small moves, so that the step can act on each of its timers."""
        for _ in range(10):
            self.loop.call_soon_threadsafe(self.clock.advance, seconds / 10)
            time.sleep(0.1)
        return self

    @property
    def live(self):
        return self.api.get(f"pytorchjobs/{self.name}")

    def edit(self, settings=None, workers=None, **policy):
        annotations = {f"torchstep/{key}": value for key, value in (settings or {}).items()}
        roles = {"Worker": {"replicas": workers}} if workers else {}
        spec = {"runPolicy": policy, "pytorchReplicaSpecs": roles}
        body = {"metadata": {"annotations": annotations}, "spec": spec}
        self.api.patch(f"pytorchjobs/{self.name}", body)

    def ending(self):
        self.thread.join(20)
        return self.outcome.verdict


@pytest.fixture
def follow(api, cli, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", cli.env["KUBECONFIG"])
    steps = []

    def start(**options):
        steps.append(step := Step(api, job(**options)))
        step.thread.start()
        eventually(lambda: step.live)
        return step

    yield start
    for step in steps:
        with contextlib.suppress(RuntimeError):
            step.loop.call_soon_threadsafe(step.step.cancel, Verdict(Ending.DETACHED))
        step.thread.join(20)


@pytest.fixture
def ours(control_plane, api):
    operator = Operator(install_operator(control_plane, api), api).start()
    yield operator
    operator.kill()
    assert "Traceback" not in operator.log


@pytest.fixture(params=["ours", "Kubeflow's"])
def train(request, follow, api, kubelet, kubeflow):
    """A step whose pods run, under either operator."""
    if request.param == "ours":
        request.getfixturevalue("ours")

    def start(**options):
        step = follow(workers=1, **options)
        if request.param != "ours":
            kubeflow.create_pods(step.name)
            kubeflow.set_condition(step.name, "Running")
        return step, run_pods(step, api, kubelet, 2)

    return start


def run_pods(step, api, kubelet, count):
    pods = eventually(lambda: len(names := api.names("pods")) == count and names)
    kubelet.run(*pods)
    eventually(lambda: step.message == "")
    return pods


def test_a_raised_deadline_holds(train):
    step, _ = train(activeDeadlineSeconds=100)
    step.edit(activeDeadlineSeconds=10_000)
    assert step.after(500).outcome is None
    assert keys.PROBE not in step.live["metadata"].get("annotations", {})


def test_a_raised_finish_timeout_holds(train, kubelet):
    step, (master, _) = train(settings={"finish-timeout": "1m"})
    kubelet.exit(master, 0)
    eventually(lambda: "Waiting for 1 more" in step.message)
    step.edit({"finish-timeout": "2h"})
    assert step.after(500).outcome is None
    step.edit({"success": "master"})
    eventually(lambda: step.outcome or not step.after(10))
    assert step.outcome.succeeded


def test_a_lowered_deadline_holds(train):
    step, _ = train(activeDeadlineSeconds=10_000)
    step.edit(activeDeadlineSeconds=1)
    eventually(lambda: step.outcome or not step.after(5))
    assert "passed its deadline of 1s" in step.outcome.verdict.report()


def test_a_slip_in_an_edit_is_said_and_the_old_value_stays(train, kubelet):
    step, (master, _) = train(settings={"finish-timeout": "1h"})
    kubelet.exit(master, 0)
    step.edit({"finish-timeout": "2 hours"})
    eventually(lambda: "This edit is ignored" in step.message and "2 hours" in step.message)
    assert step.after(3000).outcome is None
    assert step.step.job.settings.finish_timeout == 3600


def test_an_edit_of_what_the_step_held_back_is_not_overwritten(follow, kubeflow):
    step = follow(ttlSecondsAfterFinished=0, cleanPodPolicy="All")
    step.edit(ttlSecondsAfterFinished=600)
    eventually(lambda: "600" in step.live["metadata"]["annotations"][keys.HELD_POLICY])
    kubeflow.set_condition(step.name, "Succeeded")
    assert step.ending().succeeded
    policy = step.live["spec"]["runPolicy"]
    assert (policy["ttlSecondsAfterFinished"], policy["cleanPodPolicy"]) == (600, "All")


def test_a_step_never_overrules_an_operator_that_answers(ours, follow, api, kubelet):
    step = follow(workers=1, activeDeadlineSeconds=100)
    run_pods(step, api, kubelet, 2)
    step.after(150).after(100)  # By the step's clock alone, the deadline is long past.
    consistently(lambda: step.outcome is None and step.live)


def test_a_step_stands_in_for_a_dead_operator(ours, follow, api, kubelet):
    step = follow(workers=1, policy="Never")
    _, worker = run_pods(step, api, kubelet, 2)
    ours.kill()
    kubelet.exit(worker, 4)
    eventually(lambda: step.outcome or not step.after(10))
    assert "code 4. It ran on node node. The operator did not respond" in step.ending().report()
    assert step.live is None


def test_a_step_says_that_a_restart_waits_for_a_dead_operator(ours, follow, api, kubelet):
    step = follow(workers=1)
    _, worker = run_pods(step, api, kubelet, 2)
    ours.kill()
    kubelet.exit(worker, 4)
    eventually(lambda: "the operator does not respond" in step.after(10).message)
    ours.restart()
    eventually(lambda: "exited with code 4" in step.message)


@pytest.mark.parametrize("workers", [1, 3])
def test_our_operator_restarts_a_resized_job_for_free(workers, ours, follow, api, kubelet):
    step = follow(master=False, policy="Never", container={"command": ["python"]})
    run_pods(step, api, kubelet, 2)
    step.edit(workers=workers)
    eventually(lambda: "resized" in step.message)
    eventually(
        lambda: kubelet.reap() or api.list("pods", labelSelector=f"{keys.ATTEMPT}=1")[workers - 1 :]
    )
    for pod in api.list("pods"):
        assert pod["metadata"]["annotations"][keys.WORLD_SIZE] == str(workers)
        assert pod["spec"]["containers"][0]["command"].count("-S") == 1
        kubelet.exit(pod["metadata"]["name"], 0)
    assert step.ending().succeeded


def test_under_kubeflow_the_step_restarts_a_resized_job(follow, api, kubelet, kubeflow):
    size = {"env": [{"name": "PET_NNODES", "value": "2"}]}  # As Kubeflow's operator adds it.
    step = follow(master=False, container=size)
    pods = kubeflow.create_pods(step.name)
    run_pods(step, api, kubelet, 2)
    step.edit(workers=3)
    eventually(lambda: step.live["spec"]["runPolicy"]["suspend"])
    kubeflow.set_condition(step.name, "Suspended", startTime=stamp())
    consistently(lambda: step.live["spec"]["runPolicy"]["suspend"])
    for pod in pods:
        api.delete(f"pods/{pod}", gracePeriodSeconds=0)
    eventually(lambda: not step.live["spec"]["runPolicy"]["suspend"])
    template = step.live["spec"]["pytorchReplicaSpecs"]["Worker"]["template"]
    assert template["metadata"]["annotations"][keys.WORLD_SIZE] == "3"
    assert keys.RESIZING not in step.live["metadata"].get("annotations", {})


def test_a_resize_that_kubeflow_never_carries_out_ends_the_step(follow, api, kubelet, kubeflow):
    step = follow(workers=1, container={"env": [{"name": "PET_NNODES", "value": "2"}]})
    kubeflow.create_pods(step.name)
    run_pods(step, api, kubelet, 2)
    step.edit(workers=3)
    eventually(lambda: "Waiting for its operator to remove" in step.message)
    step.loop.call_soon_threadsafe(step.step.cancel, Verdict(Ending.DETACHED))
    assert step.after(600).outcome is None  # Not even to detach is the job left suspended.
    assert "did not remove the old pods" in step.after(100).ending().report()
    assert step.live is None


def test_a_resize_of_a_job_without_pods_reaches_its_template(follow):
    step = follow(master=False, suspend=True)
    step.edit(workers=4)
    template = ("spec", "pytorchReplicaSpecs", "Worker", "template")
    eventually(lambda: dig(step.live, *template, "metadata", "annotations", keys.WORLD_SIZE) == "4")


def test_a_clean_up_that_is_added_later_waits_for_the_result_too(train, kubelet):
    step, pods = train()
    step.edit(ttlSecondsAfterFinished=0, cleanPodPolicy="All")
    eventually(lambda: step.live["spec"]["runPolicy"]["cleanPodPolicy"] == "None")
    for pod in pods:
        kubelet.exit(pod, 0, '{"loss": 1}')
    eventually(lambda: step.outcome or not step.after(10))
    assert (step.ending().succeeded, step.outcome.results) == (True, {"loss": 1})
    eventually(lambda: not step.live or step.live["spec"]["runPolicy"]["cleanPodPolicy"] == "All")


def test_a_fault_in_an_edited_template_is_said_and_spares_the_pods_that_run(train, api, kubelet):
    step, pods = train()
    role = step.live["spec"]["pytorchReplicaSpecs"]["Worker"]
    role["template"]["spec"]["containers"][0]["volumeMounts"] = [{"name": "no", "mountPath": "/a"}]
    api.patch(f"pytorchjobs/{step.name}", {"spec": {"pytorchReplicaSpecs": {"Worker": role}}})
    eventually(lambda: "The job has a fault" in step.message)
    for pod in pods:
        kubelet.exit(pod, 0)
    eventually(lambda: step.outcome or not step.after(10))
    assert step.outcome.succeeded


def test_an_edit_that_leaves_no_job_to_run_stops_its_pods(ours, follow, api, kubelet):
    step = follow(workers=1)
    run_pods(step, api, kubelet, 2)
    api.patch(f"pytorchjobs/{step.name}", {"spec": {"nprocPerNode": "many"}})
    assert "'many' is no count" in step.ending().report()
    eventually(lambda: all(pod["spec"].get("activeDeadlineSeconds") for pod in api.list("pods")))
