"""Every kind of job, with the test as its operator."""

import contextlib
import json

import pytest

from tests.support.actors import stamp
from tests.support.argo import Flow, Plugin, install_plugin
from tests.support.control_plane import loose_crd
from tests.support.jobs import role
from tests.support.waiting import eventually
from torchstep.job.kinds import ALL_KINDS, PYTORCH

KUBEFLOW, JOBSET = "training.kubeflow.org/", "jobset.sigs.k8s.io/"
# Written out from each operator's source, and not derived from the records under test:
# the field of the roles, the lead's role, another role, and the main container.
FACTS = {
    "TFJob v1": ("tfReplicaSpecs", "Worker", "PS", "tensorflow"),
    "XGBoostJob v1": ("xgbReplicaSpecs", "Master", "Worker", "xgboost"),
    "JAXJob v1": ("jaxReplicaSpecs", "Worker", None, "jax"),
    "PaddleJob v1": ("paddleReplicaSpecs", "Master", "Worker", "paddle"),
    "MXJob v1": ("mxReplicaSpecs", "Scheduler", "Server", "mxnet"),
    "MPIJob v1": ("mpiReplicaSpecs", "Launcher", "Worker", "anything"),
    "MPIJob v2beta1": ("mpiReplicaSpecs", "Launcher", "Worker", "anything"),
    "TrainJob v1alpha1": (None, "node", None, "node"),
}
NEVER_END = ("PS", "Server")
KINDS = {f"{k.name} {k.api_version.partition('/')[2]}": k for k in ALL_KINDS if k is not PYTORCH}


@pytest.fixture(scope="module", autouse=True)
def crds(control_plane):
    wanted = {(kind.name, kind.api_version) for kind in KINDS.values()} - {
        ("MPIJob", "kubeflow.org/v2beta1")
    }
    for name, version in {*wanted, ("JobSet", "jobset.x-k8s.io/v1alpha2")}:
        crd = loose_crd(version, name, {"status": {}})
        if name == "MPIJob":
            crd["spec"]["versions"].append(
                {**crd["spec"]["versions"][0], "name": "v2beta1", "storage": False}
            )
        control_plane.api().install_crd(crd)


def body_of(title):
    kind, (field, *roles, main) = KINDS[title], FACTS[title]
    specs = {name: role(1, "Never", {"name": main}) for name in roles if name}
    spec = {field: specs} if field else {"runtimeRef": {"name": "torch-distributed"}}
    spec |= {"jobMode": "MXTrain"} if kind.name == "MXJob" else {}
    return {
        "apiVersion": kind.api_version,
        "kind": kind.name,
        "metadata": {"name": "fit"},
        "spec": spec,
    }


class Operated:
    """A live job of some kind, and the pods that its operator would make."""

    def __init__(self, api, kubelet, title, name):
        self.api, self.kubelet, self.title, self.name = api, kubelet, title, name
        kind, (_, lead, other, self.main) = KINDS[title], FACTS[title]
        self.path = f"/apis/{kind.api_version}/namespaces/{api.namespace}/{kind.plural}/{name}"
        self.lead, self.other = (role and self._pod(role.lower()) for role in (lead, other))
        self.other_idles = other in NEVER_END or lead == "Launcher"

    def _owned(self, owner, api_version, kind, name, spec, labels=None):
        reference = {key: owner[key] for key in ("apiVersion", "kind")}
        reference |= {key: owner["metadata"][key] for key in ("name", "uid")}
        metadata = {"name": name, "labels": labels, "ownerReferences": [reference]}
        return self.api.create(
            {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}
        )

    def _pod(self, role):
        owner, name = self.api.get(self.path), f"{self.name}-{role}-0"
        spec = {"restartPolicy": "Never", "containers": [{"name": self.main, "image": "a"}]}
        labels = {f"{KUBEFLOW}job-name": self.name}
        labels[KUBEFLOW + ("job-role" if "v2beta1" in self.title else "replica-type")] = role
        if role == "node":
            owner = self._owned(owner, "jobset.x-k8s.io/v1alpha2", "JobSet", self.name, {})
            labels = {f"{JOBSET}jobset-name": self.name, f"{JOBSET}replicatedjob-name": role}
        if role == "node" or (role == "launcher" and "v2beta1" in self.title):
            owner, name = (
                self._owned(owner, "batch/v1", "Job", name, {"template": {"spec": spec}}),
                f"{name}-x7k2p",
            )
        elif role == "launcher":
            name = f"{self.name}-launcher"
        self._owned(owner, "v1", "Pod", name, spec, labels)
        self.kubelet.report(name, "Running", {"running": {"startedAt": stamp()}}, name=self.main)
        return name

    def exit(self, pod, code, message=""):
        state = {"terminated": {"exitCode": code, "message": message, "finishedAt": stamp()}}
        self.kubelet.report(pod, "Failed" if code else "Succeeded", state, name=self.main)

    def declare(self, kind):
        kind = "Complete" if kind == "Succeeded" and "Train" in self.title else kind
        self.api.patch(
            f"{self.path}/status", {"status": {"conditions": [{"type": kind, "status": "True"}]}}
        )


@contextlib.contextmanager
def plugin_for(control_plane, api, kinds):
    plugin = Plugin(install_plugin(control_plane, api, kinds=kinds)).start()
    try:
        yield plugin
    finally:
        plugin.kill()


@pytest.mark.parametrize("title", KINDS)
def test_success_failure_and_cancel(title, control_plane, api, kubelet, cli):
    with plugin_for(control_plane, api, [KINDS[title]]) as plugin:
        flow = Flow(api, plugin)
        nodes = ("good", "bad", "cancelled")
        good, bad, cancelled = (
            Operated(api, kubelet, title, flow.launch(body_of(title), n)) for n in nodes
        )
        for node in nodes:
            flow.reaches("Running", node_id=node)

        good.declare("Succeeded")
        good.exit(good.lead, 0, '{"score": 1}')
        if good.other and not good.other_idles:
            flow.reaches("Running", "1 more to finish", "good")
            good.exit(good.other, 0)
        assert flow.reaches("Succeeded", node_id="good")["outputs"]["result"] == '{"score": 1}'
        if good.other_idles:
            assert api.get(f"pods/{good.other}")["spec"]["activeDeadlineSeconds"] == 1

        bad.exit(bad.other or bad.lead, 9, "ValueError: no")
        bad.declare("Failed")
        assert flow.reaches("Failed", "ValueError: no", "bad")["outputs"] == {"exitCode": "9"}
        assert json.loads(cli("status", bad.name, "-o", "json").out)["cause"]["exitCode"] == 9

        flow.update(spec={"shutdown": "Terminate"})
        flow.reaches("Failed", "Terminate", "cancelled")
        assert not api.get(cancelled.path)
        assert api.get(f"pods/{cancelled.lead}")["spec"]["activeDeadlineSeconds"] == 1


def test_rights_cover_only_the_kinds_asked_for(flow):
    flow.add(body_of("TFJob v1"))
    flow.reaches("Error", 'cannot list resource "tfjobs"')


def test_submit_takes_another_kind(cli, api, kubelet):
    process = cli.start("submit", "-", given=body_of("TrainJob v1alpha1"))
    path = f"/apis/trainer.kubeflow.org/v1alpha1/namespaces/{api.namespace}/trainjobs"
    job = Operated(api, kubelet, "TrainJob v1alpha1", eventually(lambda: api.names(path))[0])
    job.exit(job.lead, 0, '{"score": 1}')
    job.declare("Succeeded")
    assert cli.finish(process).out == '{"score": 1}\n'


def test_a_trainjob_with_an_initializer_says_why_it_waits_and_is_cancelled(
    cli, api, kubelet, kubeflow
):
    process = cli.start("submit", "-", given=body_of("TrainJob v1alpha1"))
    path = f"/apis/trainer.kubeflow.org/v1alpha1/namespaces/{api.namespace}/trainjobs"
    job = Operated(api, kubelet, "TrainJob v1alpha1", eventually(lambda: api.names(path))[0])
    label = {f"{JOBSET}replicatedjob-name": "dataset-initializer"}
    api.patch(f"pods/{job.lead}", {"metadata": {"labels": label}})
    waiting = {"waiting": {"reason": "CreateContainerConfigError", "message": "no secret"}}
    kubelet.report(job.lead, "Pending", waiting, name="node")
    eventually(lambda: "dataset-initializer-0 cannot start" in process.stderr.readline())
    job.exit(job.lead, 0)
    batch_job = api.get(f"/apis/batch/v1/namespaces/{api.namespace}/jobs/{job.name}-node-0")
    kubeflow.warn(batch_job, "FailedCreate", "Error creating: exceeded quota: gpus")
    eventually(lambda: "exceeded quota: gpus" in process.stderr.readline())
    process.terminate()
    cli.finish(process, 143)
    assert api.names(path) == []
