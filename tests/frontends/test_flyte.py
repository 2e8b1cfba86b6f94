"""The task under `pyflyte run`, and the job that its template becomes."""

import os
import subprocess
import sys

import pytest

pytest.importorskip("flytekit", reason="flytekit needs a Python below 3.13")

import flytekit
from flytekit.extras.accelerators import T4
from flytekit.models.task import TaskExecutionMetadata, TaskTemplate
from kubernetes.client import V1Container, V1PodSpec

from tests.support.flyte import PYFLYTE, execution, registered
from torchstep.flyte import PyTorch
from torchstep.flyte.template import task_job
from torchstep.job.spec.problems import InvalidJob

TASKS = """
import os, time
from flytekit import FlyteFile, task, workflow
from torchstep.flyte import PyTorch

@task(task_config=PyTorch(replicas=2, env={"WORD": "rank"}))
def fit(bad_rank: int) -> FlyteFile:
    rank = int(os.environ["RANK"])
    assert rank != bad_rank, "no luck"
    time.sleep(rank)  # So that a Worker's value would replace the lead's.
    with open(f"model-{rank}", "w") as file:
        file.write(f"{os.environ['WORD']} {rank} of {os.environ['WORLD_SIZE']}")
    return FlyteFile(file.name)

@task
def read(model: FlyteFile) -> str:
    with open(model) as file:
        return file.read()

@workflow
def flow(bad_rank: int = -1) -> str:
    return read(model=fit(bad_rank=bad_rank))
"""


@pytest.fixture
def call(tmp_path):
    def run(*command, more=""):
        (tmp_path / "pack").mkdir()
        (tmp_path / "pack/__init__.py").touch()
        (tmp_path / "pack/tasks.py").write_text(TASKS + more)
        env = {**os.environ, "FLYTE_SDK_RICH_TRACEBACKS": "0", "COLUMNS": "500"}
        options = {"capture_output": True, "text": True, "timeout": 120}
        return subprocess.run(command, cwd=tmp_path, env=env, **options)

    return run


def test_pyflyte_run_returns_the_leads_value(call, tmp_path):
    done = call(PYFLYTE, "run", "pack/tasks.py", "flow")
    assert done.stdout.splitlines()[-1] == "rank 0 of 2", done.stderr
    assert (tmp_path / "model-1").read_text() == "rank 1 of 2"


def test_a_failure_on_any_rank_fails_the_task_with_its_cause(call):
    done = call(PYFLYTE, "run", "pack/tasks.py", "flow", "--bad_rank", "1")
    cause = (done.stdout + done.stderr).rpartition("fit failed.")[2]
    assert done.returncode and "worker-0 failed first" in cause and "no luck" in cause


def test_a_failure_outside_the_function_has_its_cause_too(call):
    more = "@task(task_config=PyTorch())\ndef odd() -> int: return 'text'"
    done = call(PYFLYTE, "run", "pack/tasks.py", "odd", more=more)
    assert "Failed to convert outputs" in (done.stdout + done.stderr).rpartition("odd failed.")[2]


def test_a_script_that_calls_its_task_on_import_does_not_multiply(call):
    done = call(sys.executable, "pack/tasks.py", more="fit(bad_rank=-1)")
    assert done.returncode and "__main__" in done.stdout


def test_importing_flytekit_loads_no_cluster_code():
    code = "import sys, flytekit, torchstep.flyte; assert 'kubernetes_asyncio' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)


def fit():
    pass


def make_task(config=None, **options):
    return flytekit.task(fit, task_config=config or PyTorch(replicas=3), **options)


def job_of(template, namespace="vision-dev", **fields):
    metadata = TaskExecutionMetadata.from_flyte_idl(execution(namespace, **fields))
    return task_job(TaskTemplate.from_flyte_idl(template), metadata)


@pytest.mark.parametrize(("version", "words"), [(None, "without its replicas"), ("2", "version 2")])
def test_a_pod_that_our_connector_did_not_make_does_not_train(version, words, monkeypatch):
    if version:
        monkeypatch.setenv("TORCHSTEP_FLYTE_VERSION", version)
    with pytest.raises(RuntimeError, match=words):
        make_task().execute()


def test_the_job_has_what_the_task_and_its_execution_give():
    resources = flytekit.Resources(cpu="2", gpu="1", ephemeral_storage="1Gi")
    template = registered(make_task(requests=resources, environment={"A": "1"}))
    given = {"labels": {"project": "vision"}, "annotations": {"role": "reader"}}
    job = job_of(template, k8s_service_account="runner", environment_variables={"B": "2"}, **given)
    assert (job.namespace, job.name, len(job.slots), job.ttl) == ("vision-dev", "fit", 3, 86400)
    for role in job.roles.values():
        assert role.container["resources"] == {
            "requests": {"cpu": "2", "ephemeral-storage": "1Gi"},
            "limits": {"nvidia.com/gpu": "1"},
        }
        env = {entry["name"]: entry["value"] for entry in role.container["env"]}
        assert (env["A"], env["B"], env["FLYTE_INTERNAL_EXECUTION_ID"]) == ("1", "2", "run")
        assert (role.pod["serviceAccountName"], role.template["metadata"]) == ("runner", given)


def test_a_pod_template_is_used_once_the_backend_has_filled_it_in():
    spec = V1PodSpec(containers=[V1Container(name="proxy", image="proxy:1")], priority=7)
    template = registered(make_task(pod_template=flytekit.PodTemplate(spec, labels={"a": "b"})))
    with pytest.raises(InvalidJob, match="did not fill in"):
        job_of(template)
    template.k8s_pod.pod_spec["containers"][1]["args"] = ["pyflyte-execute"]
    role = job_of(template).lead.role
    assert [container["name"] for container in role.pod["containers"]] == ["pytorch", "proxy"]
    assert (role.pod["priority"], role.template["metadata"]["labels"]) == (7, {"a": "b"})


@pytest.mark.parametrize(
    ("payload", "words"),
    [
        ({}, "version none"),
        ({"version": 2, "options": {}}, "version 2, and this connector reads 1"),
        ({"version": 1}, "has the fields version,"),
        ({"version": 1, "options": {}, "workers": 2}, "workers"),
        ({"version": 1, "options": {"namespace": "other"}}, "namespace: unknown option"),
        ({"version": 1, "options": {"replicas": 0}}, "is no count"),
    ],
)
def test_a_payload_that_does_not_match_is_refused(payload, words):
    template = registered(make_task())
    template.custom.Clear()
    template.custom.update(payload)
    with pytest.raises(InvalidJob, match=words):
        job_of(template)


@pytest.mark.parametrize(
    ("options", "namespace", "words"),
    [
        ({}, "", "no namespace"),
        ({"secret_requests": [flytekit.Secret("group", "key")]}, "team", "secret_requests"),
        ({"accelerator": T4}, "team", "accelerator"),
        ({"pod_template_name": "gpu"}, "team", "pod_template_name"),
    ],
)
def test_what_cannot_be_honoured_is_refused(options, namespace, words):
    with pytest.raises(InvalidJob, match=words):
        job_of(registered(make_task(**options)), namespace)
