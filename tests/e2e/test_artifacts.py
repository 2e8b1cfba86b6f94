"""Artifacts and archived logs, with Argo's real executor and a real S3 server."""

import io
import re
import tarfile

import pytest

from tests.e2e.cluster import Namespace
from tests.e2e.runs import Run, artifacts_of, flow, script

COLLECTORS = "step.torchstep/collector"


def with_outputs(job, *artifacts, template=None, **spec):
    return flow(
        job, template={"outputs": {"artifacts": list(artifacts)}, **(template or {})}, **spec
    )


def in_steps(body, *groups):
    body["spec"]["templates"].append({"name": "main", "steps": [[step] for step in groups]})
    body["spec"]["entrypoint"] = "main"
    return body


def test_prepare_train_evaluate(argo, store):
    run = Run(argo, argo.example("pipeline.yaml")).ends("Succeeded")
    assert float(run.nodes("Pod")["evaluate"]["outputs"]["parameters"][0]["value"]) > 0.9
    stored = artifacts_of(run.node)
    with tarfile.open(fileobj=io.BytesIO(store.read(stored["checkpoint"]))) as archive:
        assert sum(name.endswith(".distcp") for name in archive.getnames()) == 3
    live = argo.argo("logs", run.name, "-c", "pytorch", "--no-color")
    assert all(f"rank {rank} of 3" in live for rank in range(3))
    assert not argo.pods(COLLECTORS)

    argo.argo("delete", run.name)
    argo.until(lambda: not argo.pods(run.selector))
    log = store.read(stored["main-logs"]).decode()
    assert "master-0 | epoch 30/30" in log
    assert "worker-1 | rank 2 of 3" in log


def test_a_folder_is_the_union_and_a_file_is_the_leads(argo, store):
    text = """mkdir -p /tmp/out/deep; echo $RANK | tee /tmp/out/deep/$RANK /tmp/out/log /tmp/one
echo same > /tmp/out/config; echo 0.5 > /tmp/score; ls /tmp/in; test -x /tmp/in/tool"""
    raw = {"data": "echo $(HOME) $$"}
    template = {
        "inputs": {
            "artifacts": [
                {"name": "tool", "path": "/tmp/in/tool", "raw": raw, "mode": 0o755},
                {"name": "spare", "path": "/tmp/in/spare", "optional": True},
            ]
        },
        "outputs": {
            "parameters": [
                {"name": "score", "valueFrom": {"path": "/tmp/score"}, "globalName": "s"}
            ],
            "artifacts": [
                {"name": "folder", "path": "/tmp/out", "globalName": "kept"},
                {
                    "name": "file",
                    "path": "/tmp/one",
                    "archive": {"none": {}},
                    "s3": {"key": "a/one"},
                },
                {"name": "echo", "path": "/tmp/in/tool"},
                {"name": "absent", "path": "/tmp/absent", "optional": True},
            ],
        },
    }
    body = in_steps(
        flow(argo.job(text), template=template),
        {"name": "train", "template": "train"},
        {
            "name": "use",
            "template": "use",
            "arguments": {
                "artifacts": [{"name": "m", "from": "{{workflow.outputs.artifacts.kept}}"}]
            },
        },
    )
    check = "test $(cat /m/deep/2) = 2; test {{workflow.outputs.parameters.s}} = 0.5"
    given = {"artifacts": [{"name": "m", "path": "/m"}]}
    body["spec"]["templates"].append(script("use", argo.image, check, inputs=given))
    run = Run(argo, body).ends("Succeeded")
    stored = artifacts_of(run.node)
    assert stored.keys() == {"folder", "file", "echo"}
    assert store.unpacked(stored["folder"]) == {
        **{f"out/deep/{rank}": f"{rank}\n" for rank in range(3)},
        "out/log": "0\n",
        "out/config": "same\n",
    }
    assert (stored["file"]["s3"]["key"], store.read(stored["file"])) == ("a/one", b"0\n")
    assert store.unpacked(stored["echo"]) == {"tool": raw["data"]}
    assert "master-0 and worker-0 wrote different files at log" in run.node["message"]
    assert "config" not in run.node["message"]


def test_a_failed_job_leaves_its_last_attempts_files_and_every_attempts_log(argo, store):
    text = """mkdir -p /tmp/out; attempt=$(cat /proc/sys/kernel/random/uuid); echo "run $attempt"
echo > /tmp/out/$RANK-$attempt; test $RANK = 1 && sleep 4 && exit 3; sleep 600"""
    job = argo.job(text, workers=1, backoffLimit=1, pod={"terminationGracePeriodSeconds": 10})
    run = Run(argo, with_outputs(job, {"name": "out", "path": "/tmp/out"}, archiveLogs=True))
    stored = artifacts_of(run.ends("Failed").node)
    assert "worker-0 failed first: it exited with code 3" in run.node["message"]
    log, names = store.read(stored["main-logs"]).decode(), sorted(store.unpacked(stored["out"]))
    assert [name[:6] for name in names] == ["out/0-", "out/1-"]
    runs = [line.split()[-1] for line in log.splitlines() if line.startswith("worker-0 | run")]
    assert len(runs) == 2
    assert names[1] == f"out/1-{runs[-1]}"


def test_an_output_that_is_not_stored_fails_the_node(argo, store):
    wrong_key = {"secretKeySecret": {"name": "s3", "key": "accessKey"}}
    declared = [
        {"name": "model", "path": "/tmp/model", "s3": {**store.address, **wrong_key, "key": "k"}},
        {"name": "plot", "path": "/tmp/nothing"},
        {"name": "copy", "path": "/tmp/model"},
    ]
    node = (
        Run(argo, with_outputs(argo.job("touch /tmp/model", workers=None), *declared))
        .ends("Failed")
        .node
    )
    assert re.search("Could not store the output artifact model: .*signature", node["message"])
    assert "The output artifact plot is missing" in node["message"]
    assert store.read(artifacts_of(node)["copy"])


def test_an_input_that_cannot_be_loaded_fails_the_node(argo, store):
    given = {"artifacts": [{"name": "data", "path": "/data", "s3": {"key": "never/stored"}}]}
    run = Run(argo, flow(argo.job("true"), template={"inputs": given})).ends("Failed")
    assert "artifact data failed to load" in run.node["message"]
    argo.until(lambda: not argo.running(run.selector))


def test_a_folder_on_a_shared_volume_is_whole_though_the_lead_ends_first(argo, store):
    volume = {"capacity": {"storage": "1Mi"}, "accessModes": ["ReadWriteMany"]}
    claim = {"accessModes": volume["accessModes"], "resources": {"requests": volume["capacity"]}}
    place = {"hostPath": {"path": f"/tmp/{argo.name}", "type": "DirectoryOrCreate"}}
    for kind, spec in (("PersistentVolume", volume | place), ("PersistentVolumeClaim", claim)):
        spec = {**spec, "storageClassName": argo.name}
        argo.apply(
            {"apiVersion": "v1", "kind": kind, "metadata": {"name": argo.name}, "spec": spec}
        )
    mounts = {"volumeMounts": [{"name": "shared", "mountPath": "/shared"}]}
    job = argo.job(
        "mkdir -p /shared/out; sleep $((RANK * 2)); echo > /shared/out/$RANK", container=mounts
    )
    volumes = [{"name": "shared", "persistentVolumeClaim": {"claimName": argo.name}}]
    run = Run(argo, with_outputs(job, {"name": "out", "path": "/shared/out"}, volumes=volumes))
    stored = artifacts_of(run.ends("Succeeded").node)
    argo.kubectl("delete", "persistentvolume", argo.name, "--wait=false")
    assert sorted(store.unpacked(stored["out"])) == ["out/0", "out/1", "out/2"]


def test_garbage_collection(argo, store):
    strategies = {"brief": "OnWorkflowCompletion", "longer": "OnWorkflowDeletion", "kept": "Never"}
    declared = [
        {"name": name, "path": "/tmp/model", "artifactGC": {"strategy": strategy}}
        for name, strategy in strategies.items()
    ]
    job = argo.job("touch /tmp/model", workers=None)
    run = Run(argo, with_outputs(job, *declared)).ends("Succeeded")
    stored = artifacts_of(run.node)
    argo.until(lambda: store.read(stored["brief"]) is None)
    assert store.read(stored["longer"])
    argo.kubectl("delete", "workflow", run.name)
    assert store.read(stored["longer"]) is None
    assert store.read(stored["kept"])


@pytest.fixture
def cache(argo):
    """Argo's controller keeps a cache in its own namespace, and may not write it by default."""
    home, name = Namespace(argo.image, "argo"), argo.name
    home.kubectl("create", "role", name, "--verb=create,update", "--resource=configmaps")
    home.kubectl("create", "rolebinding", name, f"--role={name}", "--serviceaccount=argo:argo")
    yield {"configMap": {"name": name}}
    home.kubectl("delete", "role,rolebinding,configmap", name, "--ignore-not-found")


def test_a_memoized_step_trains_once(argo, store, cache):
    job, memoize = argo.job("touch /tmp/model", workers=None), {"key": "once", "cache": cache}
    body = with_outputs(job, {"name": "kept", "path": "/tmp/model"}, template={"memoize": memoize})
    first, second = (Run(argo, body).ends("Succeeded") for _ in range(2))
    assert artifacts_of(second.node)["kept"]["s3"] == artifacts_of(first.node)["kept"]["s3"]
    assert not argo.pods(second.selector)


def test_training_outlives_its_collector_and_its_plugin(argo, store):
    job = argo.job("echo up; until test -e /tmp/go; do sleep 1; done", workers=None)
    run = Run(argo, with_outputs(job, {"name": "go", "path": "/tmp/go"}, archiveLogs=True))
    uids = run.trains(1)
    for selector in (COLLECTORS, run.agent):
        old = argo.running(selector)
        argo.kubectl("delete", "pods", "-l", selector)
        argo.until(lambda old=old, selector=selector: argo.running(selector) - old)
    assert argo.running(run.selector) == uids
    argo.kubectl("exec", *argo.pods(run.selector), "--", "sh", "-c", "echo gone > /tmp/go")
    stored = artifacts_of(run.ends("Succeeded").node)
    assert store.unpacked(stored["go"]) == {"go": "gone\n"}
    assert "master-0 | up" in store.read(stored["main-logs"]).decode()


def test_a_terminated_step_keeps_its_log(argo, store):
    run = Run(argo, flow(argo.job("echo up; sleep 600", workers=1), archiveLogs=True))
    run.trains(2)
    argo.argo("terminate", run.name)
    log = artifacts_of(run.ends("Failed").node)["main-logs"]
    assert argo.until(lambda: store.read(log)).decode().count(" | up") == 2
    argo.until(lambda: not argo.running(COLLECTORS))


@pytest.mark.parametrize("kind", ["steps", "dag"])
def test_a_step_with_garbage_collection_can_be_retried(kind, argo, store):
    code = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "code"}}
    env = [{"name": "CODE", "valueFrom": {"configMapKeyRef": {"name": "code", "key": "code"}}}]
    job = argo.job("touch /tmp/m; exit $CODE", workers=None, policy="Never", container={"env": env})
    body = with_outputs(
        job, {"name": "m", "path": "/tmp/m"}, artifactGC={"strategy": "OnWorkflowDeletion"}
    )
    calls = [{"name": "train", "template": "train"}, {"name": "next", "template": "next"}]
    tasks = {"tasks": [calls[0], {**calls[1], "depends": "train"}]}
    main = {"name": "main", kind: tasks if kind == "dag" else [[call] for call in calls]}
    body["spec"]["templates"] += [main, script("next", argo.image, "true")]
    body["spec"]["entrypoint"] = "main"
    argo.apply({**code, "data": {"code": "1"}})
    run = Run(argo, body).ends("Failed")
    argo.apply({**code, "data": {"code": "0"}})
    argo.argo("retry", run.name)
    stored = artifacts_of(run.ends("Succeeded").node)["m"]
    assert run.nodes("Pod")["next"]["phase"] == "Succeeded"
    argo.kubectl("delete", "workflow", run.name)
    assert store.read(stored) is None
