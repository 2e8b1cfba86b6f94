"""The plugin on a real API server: settings, parallelism, collectors and what it publishes."""

import json

import pytest

from tests.support.actors import stamp, terminated
from tests.support.argo import Flow
from tests.support.jobs import manifest
from tests.support.waiting import consistently, eventually
from torchstep.argo.executor import TOKEN_FOLDER

ONE = manifest(workers=None, container={"command": ["python", "train.py"]})
SECRET = {"accessKeySecret": {"name": "store", "key": "id"}}
S3 = {"endpoint": "s3.example.com", "bucket": "b", **SECRET}
MODEL = {"artifacts": [{"name": "model", "path": "/model"}]}


def succeed(job, kubeflow, kubelet):
    for pod in kubeflow.create_pods(job):
        kubelet.exit(pod, 0)
    kubeflow.set_condition(job, "Succeeded")


def with_store(api, plugin, s3=None, **spec):
    """A workflow with a repository, and its agent pod."""
    token = {"name": "token", "mountPath": TOKEN_FOLDER}
    containers = [
        {"name": "plugin", "image": "ours:1", "args": ["argo-plugin"], "volumeMounts": [token]},
        {"name": "main", "image": "argoexec:1"},
    ]
    labels = {"workflows.argoproj.io/workflow": "flow", "workflows.argoproj.io/component": "agent"}
    pod = {"containers": containers, "volumes": [{"name": "token", "secret": {"secretName": "t"}}]}
    metadata = {"name": "agent", "labels": {**labels, "sum": "2"}}
    api.create({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": pod})
    status = {"artifactRepositoryRef": {"artifactRepository": {"s3": S3 | (s3 or {})}}}
    return Flow(api, plugin, status=status, **spec)


class CollectorPod:
    """The test reports the pod's status, in place of a kubelet."""

    def __init__(self, api, number=0):
        self.api = api
        self.name = eventually(
            lambda: next((n for n in api.names("pods") if n.endswith(f"collector-{number}")), None)
        )

    def report(self, collector, uploader):
        states = {"collector": collector, "uploader": uploader}
        blank = {"image": "", "imageID": "", "ready": True, "restartCount": 0}
        statuses = [{"name": name, "state": state, **blank} for name, state in states.items()]
        status = {"phase": "Running", "containerStatuses": statuses}
        self.api.patch(f"pods/{self.name}/status", {"status": status})
        return self

    def runs(self):
        return self.report(*[{"running": {"startedAt": stamp()}}] * 2)

    def uploads(self, *artifacts):
        eventually(lambda: self.api.get(f"pods/{self.name}")["metadata"].get("annotations"))
        result = f"workflowtaskresults/{self.name.rpartition('-')[0]}"
        self.api.patch(result, {"outputs": {"artifacts": list(artifacts)}})
        report = json.dumps({"found": [0]})
        self.report({"terminated": terminated(0, report)}, {"terminated": terminated(0)})


def test_the_callers_placement_is_found_in_a_stored_template(api, plugin):
    stored = {
        "namespaced/library/main": {"name": "main", "nodeSelector": {"of": "{{workflow.name}}"}}
    }
    caller = {"type": "Steps", "templateRef": {"name": "library", "template": "main"}}
    status = {"storedTemplates": stored, "nodes": {"caller": caller}}
    flow = Flow(api, plugin, status=status, nodeSelector={"of": "all"}, serviceAccountName="flow")
    job = api.get(f"pytorchjobs/{flow.launch(ONE, node={'boundaryID': 'caller'})}")
    pod = job["spec"]["pytorchReplicaSpecs"]["Master"]["template"]["spec"]
    assert (pod["nodeSelector"], pod["serviceAccountName"]) == ({"of": "flow"}, "flow")


@pytest.mark.parametrize(
    ("spec", "template", "words"),
    [
        ({}, {"daemon": True}, "cannot run as a daemon"),
        ({}, {"outputs": MODEL}, "model cannot be placed"),
        ({"archiveLogs": True}, {}, "main-logs cannot be placed"),
        ({"podSpecPatch": "nodeSelector: {a: '{{=1 + 1}}'}"}, {}, "only Argo can evaluate"),
    ],
)
def test_a_node_refuses_before_any_training(spec, template, words, api, plugin):
    flow = Flow(api, plugin, **spec)
    flow.add(ONE, **template)
    flow.reaches("Error", words)
    assert not api.names("pytorchjobs")


def test_parallelism_counts_jobs_and_pods_and_outlasts_a_restart(api, plugin, kubeflow, kubelet):
    flow = Flow(
        api, plugin, status={"nodes": {"pod": {"type": "Pod", "phase": "Running"}}}, parallelism=3
    )
    template = {"name": "train", "plugin": {"pytorch": ONE}, "timeout": "1m"}
    # They have been held for longer than their timeout.
    flow.schedule({f"item-{n}": template for n in (1, 2, 3, 10)}, startedAt=stamp(ago=600))
    flow.call(template)
    jobs = [flow.job_of(f"item-{n}") for n in (1, 2)]
    flow.reaches("Running", "the workflow's parallelism is 3", "item-3")
    plugin.kill()
    plugin.start("--workflow", "flow")
    consistently(lambda: sorted(api.names("pytorchjobs")) == sorted(jobs), 2)
    succeed(jobs[0], kubeflow, kubelet)
    flow.reaches("Running", "PyTorchJob", "item-3")
    assert "parallelism" in flow.entry("item-10")["message"]
    flow.update(status={"nodes": {"pod": {"phase": "Succeeded"}}})
    flow.reaches("Running", "PyTorchJob", "item-10")


def test_inputs_are_loaded_with_secrets_that_the_training_does_not_get(api, plugin):
    flow = with_store(api, plugin)
    given = {"artifacts": [{"name": "data", "path": "/data", "s3": {"key": "$(HOME)"}}]}
    job = api.get(f"pytorchjobs/{flow.launch(ONE, inputs=given)}")
    pod = job["spec"]["pytorchReplicaSpecs"]["Master"]["template"]["spec"]
    (loader,), (main,) = pod["initContainers"], pod["containers"]
    points = [[mount["mountPath"] for mount in c["volumeMounts"]] for c in (loader, main)]
    assert ["/argo/secret/store" in each for each in points] == [True, False]
    assert "/data" in points[1]
    assert "$(" not in json.dumps(loader["env"])
    assert api.names("pods") == ["agent"]


def test_the_node_succeeds_only_once_its_outputs_are_stored(api, plugin, kubeflow, kubelet):
    key = {"keyFormat": "{{workflow.creationTimestamp.Y}}/{{pod.name}}"}
    flow = with_store(
        api, plugin, key, archiveLogs=True, artifactGC={"strategy": "OnWorkflowDeletion"}
    )
    flow.add(ONE, node={"name": "flow.train"}, outputs=MODEL)
    first = CollectorPod(api)
    consistently(lambda: not api.names("pytorchjobs"), 1)
    first.runs()
    (job,) = eventually(lambda: api.names("pytorchjobs"))
    api.delete(f"pods/{first.name}")
    second = CollectorPod(api, 1).runs()
    promised = [{"name": "main-logs", "s3": {"key": f"{stamp()[:4]}/{second.name}/main.log"}}]
    eventually(lambda: flow.entry()["outputs"].get("artifacts") == promised)

    succeed(job, kubeflow, kubelet)
    flow.reaches("Running", "Storing its outputs")
    plugin.kill()
    api.delete(
        f"pytorchjobs/{job}"
    )  # As the plugin does with a job that its operator has not ended.
    plugin.start("--workflow", "flow")
    second.uploads({"name": "model", "s3": {"key": "k"}, "globalName": "best"}, *promised)
    model, log = flow.reaches("Succeeded")["outputs"]["artifacts"]
    assert (model["path"], log) == ("/model", promised[0])
    status = api.get("workflows/flow")["status"]
    assert [each["name"] for each in status["outputs"]["artifacts"]] == ["best"]
    (twin,) = (node for node in status["nodes"].values() if node["type"] == "Pod")
    assert twin["outputs"]["artifacts"][0]["s3"] == {**S3, "key": "k"}
    flow.record()
    eventually(lambda: not any("collector" in name for name in api.names("workflowtaskresults")))


def test_a_collector_that_keeps_crashing_fails_the_node_before_it_takes_gpus(api, plugin):
    flow = with_store(api, plugin)
    flow.add(ONE, outputs=MODEL)
    for number in range(3):
        crash = {"terminated": terminated(2, "panic: unknown flag")}
        CollectorPod(api, number).report({"running": {"startedAt": stamp()}}, crash)
    flow.reaches("Error", "failed 3 times: panic: unknown flag")
    assert not api.names("pytorchjobs")


@pytest.mark.parametrize(
    ("pod_gc", "gone_at"),
    [
        ({"strategy": "OnPodCompletion"}, "node"),
        ({"strategy": "OnWorkflowSuccess"}, "workflow"),
        ({"strategy": "OnPodCompletion", "labelSelector": {"matchLabels": {"a": "b"}}}, "never"),
    ],
)
def test_pod_gc(pod_gc, gone_at, api, plugin, kubeflow, kubelet):
    flow = Flow(api, plugin, podGC=pod_gc)
    succeed(flow.launch(ONE), kubeflow, kubelet)
    flow.reaches("Succeeded")
    for moment, act in (("node", flow.record), ("workflow", flow.complete)):
        consistently(lambda: api.names("pytorchjobs"), 0.5)
        act()
        if moment == gone_at:
            eventually(lambda: not api.names("pytorchjobs"))
            return
    consistently(lambda: api.names("pytorchjobs"), 0.5)


def test_what_argo_has_evaluated_for_its_agent_is_used(api, plugin):
    flow = with_store(api, plugin, podMetadata={"labels": {"sum": "{{=1 + 1}}"}})
    job = api.get(f"pytorchjobs/{flow.launch(ONE)}")
    assert (
        job["spec"]["pytorchReplicaSpecs"]["Master"]["template"]["metadata"]["labels"]["sum"] == "2"
    )


def test_a_held_node_starts_on_a_raised_limit_but_not_after_fail_fast(
    api, plugin, kubelet, kubeflow
):
    nodes = {"main": {"type": "Steps", "phase": "Running", "templateName": "main"}}
    flow = Flow(
        api,
        plugin,
        status={"nodes": nodes},
        templates=[{"name": "main", "failFast": True}],
        parallelism=1,
    )
    template = {"name": "train", "plugin": {"pytorch": manifest(workers=None, policy="Never")}}
    flow.schedule(dict.fromkeys("abc", template), boundaryID="main")
    flow.call(template)
    flow.reaches("Pending", "parallelism is 1", "b")
    flow.update(spec={"parallelism": 2})
    flow.reaches("Pending", "PyTorchJob", "b")
    kubelet.exit(*kubeflow.create_pods(job := flow.job_of("a")), 1)
    kubeflow.set_condition(job, "Failed")
    flow.reaches("Failed", "Not started", "c")
    assert len(api.names("pytorchjobs")) == 2


def test_a_limited_nodes_pending_timeout_outlasts_a_restart(api, plugin):
    flow = Flow(api, plugin, parallelism=1)
    flow.launch(ONE, pendingTimeout="4s")
    plugin.kill()
    plugin.start("--workflow", "flow")
    flow.reaches("Failed", "pendingTimeout")
