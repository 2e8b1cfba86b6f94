"""The compiled launcher against a real API server, with `pipeline-runner`'s rights."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.control_plane import loose_crd
from tests.support.jobs import manifest, role
from tests.support.kfp import ACCOUNT, compiled_command, runner_rights
from tests.support.proxy import Proxy
from tests.support.waiting import consistently, eventually
from torchstep.kfp.components import launcher


@pytest.fixture
def launch(control_plane, api, tmp_path):
    """Starts an attempt of a task, as a process that takes a new pod for its own."""
    for item in runner_rights():
        api.create(item)
    token, started = api.token_of(ACCOUNT), []

    def start(node="run.loop(0:a).fit(0)", body=None, url=None, **parameters):
        name = f"{api.namespace}-{len(started)}"
        config = control_plane.write_kubeconfig(name, token, url, api.namespace)
        metadata = {"name": name, "annotations": {"workflows.argoproj.io/node-name": node}}
        header = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata}
        api.create(header | role(1)["template"])
        parameters["manifest"] = json.dumps(body or manifest(workers=None))
        outputs, file = {"metrics": "s3://bucket/metrics"}, tmp_path / "outputs/all.json"
        _, *words = compiled_command(launcher("any:1"), parameters, outputs, output_file=file)
        env = {"KUBECONFIG": str(config), "KFP_POD_NAME": name}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        started.append(subprocess.Popen([sys.executable, *words], env=os.environ | env, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()


def only(api, plural):
    (item,) = eventually(lambda: api.list(plural))
    return item


def owner_kinds(api):
    return [owner["kind"] for owner in only(api, "pytorchjobs")["metadata"]["ownerReferences"]]


def test_the_tether_is_renewed_after_an_outage(launch, api, control_plane):
    with Proxy(control_plane) as proxy:
        proxy.fault = lambda method, _: 503 if method == "PATCH" else None
        process = launch(url=proxy.url, orphan_timeout=5)
        first = only(api, "jobs")["spec"]["activeDeadlineSeconds"]
        assert any("Cannot show that this task is alive" in line for line in process.stdout)
        proxy.fault = None
        eventually(lambda: only(api, "jobs")["spec"]["activeDeadlineSeconds"] > first)


def test_another_kind_is_launched_and_its_failure_reported(launch, api, control_plane):
    control_plane.api().install_crd(loose_crd("kubeflow.org/v1", "TFJob", {"status": {}}))
    roles = {"Worker": role(2, container={"name": "tensorflow"})}
    process = launch(body={"kind": "TFJob", "spec": {"tfReplicaSpecs": roles}})
    name = only(api, "tfjobs")["metadata"]["name"]
    failed = {"type": "Failed", "status": "True", "message": "no luck"}
    api.patch(f"tfjobs/{name}/status", {"status": {"conditions": [failed]}})
    assert f"{name} failed. no luck" in process.communicate(timeout=60)[0]
    assert process.returncode == 1


def test_an_ended_job_passes_from_the_tether_to_the_pod(launch, api, kubeflow, kubelet, tmp_path):
    process = launch()
    assert owner_kinds(api) == ["Job"]
    (pod,) = kubeflow.create_pods(job := api.names("pytorchjobs")[0])
    kubelet.exit(pod, 0, '{"loss": 0.5}')
    kubeflow.set_condition(job, "Succeeded")
    assert process.wait(60) == 0
    written = json.loads((tmp_path / "outputs/all.json").read_text())
    assert written["parameterValues"] == {"results": {"loss": 0.5}, "job_name": job}
    assert owner_kinds(api) == ["Pod"] and not api.list("jobs")


@pytest.mark.parametrize("settings", [None, {"keep-name": "true"}])
def test_a_retry_starts_once_its_predecessor_has_stopped(settings, launch, api, kubeflow, kubelet):
    def uids():
        return {job["metadata"]["uid"] for job in api.list("pytorchjobs")}

    body = manifest(workers=None, settings=settings)
    first = launch(body=body)
    kubelet.run(*kubeflow.create_pods(only(api, "pytorchjobs")["metadata"]["name"]))
    old = uids()
    first.kill()
    launch("run.loop(1:a).fit(0)")
    unrelated = eventually(lambda: uids() - old)
    assert "of an earlier attempt" in launch("run.loop(0:a).fit(1)", body).stdout.readline()
    consistently(lambda: uids() == unrelated)
    eventually(lambda: kubelet.reap() or uids() - unrelated - old)


def test_no_job_starts_untethered_unless_asked(launch, api):
    metadata, spec = {"name": "none"}, {"hard": {"count/jobs.batch": "0"}}
    api.create({"apiVersion": "v1", "kind": "ResourceQuota", "metadata": metadata, "spec": spec})
    eventually(lambda: api.get("resourcequotas/none")["status"].get("used"))
    refused = launch()
    assert "orphan_timeout=0" in refused.communicate(timeout=60)[0] and refused.returncode == 1
    assert not api.list("pytorchjobs")
    launch(orphan_timeout=0)
    assert owner_kinds(api) == ["Pod"]
