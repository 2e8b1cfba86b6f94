"""A node that waits says why."""

from tests.support.jobs import manifest
from tests.support.waiting import eventually


def test_silence_is_reported_and_limited(flow, api):
    flow.launch(manifest(settings={"start-timeout": "12s"}))
    flow.reaches("Pending", "No operator has picked the job up")
    flow.reaches("Failed", "No operator picked the job up within 12s")
    assert api.names("pytorchjobs") == []


def test_each_reason_reaches_the_message(flow, api, kubeflow, kubelet):
    job = flow.launch(manifest(workers=None, suspend=True))
    flow.reaches("Pending", "suspended")
    api.patch(f"pytorchjobs/{job}", {"spec": {"runPolicy": {"suspend": False}}})
    refusal = "Error creating: pods is forbidden: exceeded quota: gpus"
    kubeflow.warn(api.get(f"pytorchjobs/{job}"), "FailedCreatePod", refusal)
    flow.reaches("Pending", "exceeded quota: gpus")
    (pod,) = kubeflow.create_pods(job)
    kubelet.condition(pod, "PodScheduled", "False", "Unschedulable", "Insufficient nvidia.com/gpu")
    flow.reaches("Pending", "master-0 cannot be scheduled: Insufficient nvidia.com/gpu")
    kubelet.wait(pod, "ContainerCreating")
    kubeflow.warn(api.get(f"pods/{pod}"), "FailedMount", 'secret "keys" not found')
    flow.reaches("Pending", 'master-0 cannot start: secret "keys" not found')
    kubelet.wait(pod, "ImagePullBackOff", "Back-off pulling image")
    flow.reaches("Pending", "(ImagePullBackOff): Back-off pulling image")


def test_what_can_never_work_ends_the_node(flow, api, kubeflow):
    job = api.get(f"pytorchjobs/{flow.launch(manifest())}")
    kubeflow.warn(job, "FailedCreatePod", 'Error creating: Pod "x" is invalid: spec.hostname')
    flow.reaches("Error", "is invalid: spec.hostname")


def test_without_the_right_to_read_events_the_rest_is_still_said(flow, api, kubeflow, kubelet):
    role = f"roles/torchstep-jobs-{api.namespace}"
    api.patch(role, {"rules": [r for r in api.get(role)["rules"] if r["resources"] != ["events"]]})
    (pod,) = kubeflow.create_pods(flow.launch(manifest(workers=None)))
    kubelet.wait(pod, "CreateContainerConfigError", 'secret "keys" not found')
    flow.reaches("Pending", 'secret "keys" not found')


def test_a_quota_on_jobs_is_waited_out(flow, api):
    spec = {"hard": {"count/pytorchjobs.kubeflow.org": "0"}}
    api.create(
        {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "q"}, "spec": spec}
    )
    eventually(lambda: api.get("resourcequotas/q")["status"].get("used"), timeout=60)
    flow.add(manifest())
    flow.reaches("Pending", "exceeded quota")
    api.delete("resourcequotas/q")
    flow.reaches("Pending", "Submitted")
