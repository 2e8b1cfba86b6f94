import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.damage import damaged
from tests.support.jobs import manifest
from torchstep.job.kinds.pytorch_variables import replica_variables
from torchstep.job.render.submission import for_submission, step_id
from torchstep.job.spec.problems import InvalidJob
from torchstep.job.template.manifest import step_manifest
from torchstep.job.validation.checks import check_job, load_job

GPU = "nvidia.com/gpu"


def single(**options):
    return manifest(workers=None, **options)


@pytest.mark.parametrize(
    ("body", "field", "words"),
    [
        (single(spec={"backoffLimit": 1}), "spec.backoffLimit", "Move it under runPolicy"),
        (single(spec={"runpolicy": {}}), "spec.runpolicy", "Write runPolicy"),
        (single(container={"volumes": []}), ".volumes", "Move it 1 level out"),
        (single(policy="onFailure"), ".restartPolicy", "Write OnFailure"),
        (single(backoffLimit=-1), ".backoffLimit", "at least 0"),
        (single(backoffLimit="3"), ".backoffLimit", "without quotes"),
        (single(container={"command": "python a.py"}), ".command", "expected a list"),
        (single(container={"image": "Org/Image"}), ".image", "lower case"),
        (single(container={"resources": {"limits": {"memory": "8GB"}}}), ".memory", "8Gi"),
        (single(container={"resources": {"limits": {"gpu": 1}}}), ".gpu", GPU),
        (single(container={"resources": {"requests": {GPU: 1}}}), GPU, "limit"),
        (single(container={"volumeMounts": [{"name": "a", "mountPath": "/a"}]}), ".name", "volume"),
        (single(name="Fit"), "metadata.name", "lower-case"),
        (single(name="f" * 55), "metadata.name", "Shorten it by 1"),
        (single(settings={"finish-timout": "1m"}), "timout", "Write finish-timeout"),
        (single(settings={"start-timeout": "soon"}), "timeout", "such as 90s"),
        (single(spec={"elasticPolicy": {}}), "elasticPolicy", "needs Workers"),
        (manifest(master=False, settings={"success": "master"}), "success", "no Master"),
        (manifest(master=False, workers=0), "Specs", "no replicas"),
        (manifest(workers=10**9), "Specs", "at most 4096"),
        (single() | {"apiVersion": "kubeflow.org/v1beta1"}, "apiVersion", "kubeflow.org/v1."),
    ],
)
def test_one_fault_gives_one_problem_with_its_fix(body, field, words):
    (problem,) = check_job(body)[1]
    assert problem.field.endswith(field)
    assert words in str(problem)


def test_all_faults_come_at_once_and_quote_no_env_value():
    env = [{"name": "PIN", "value": 987654}]
    problems = check_job(single(name="Fit", policy="x", container={"env": env}))[1]
    assert len(problems) == 3
    assert "987654" not in str(problems)


def test_a_step_converts_by_schema():
    container = {"args": ["--lr", 0.1, 3], "resources": {"limits": {"cpu": 0.5}}}
    body = manifest(workers=" 3", container=container, suspend="false", spec={"nprocPerNode": 2})
    job = load_job(body, in_step=True)
    assert (len(job.slots), job.suspended, job.spec["nprocPerNode"]) == (4, False, "2")
    assert job.lead.role.container["args"] == ["--lr", "0.1", "3"]


def test_a_field_newer_than_our_schema_is_left_to_the_cluster():
    body = single(pod={"quantumAffinity": True})
    assert load_job(body, cluster_judges=True).lead.role.pod["quantumAffinity"]
    with pytest.raises(InvalidJob):
        load_job(body)


RICH = manifest(
    container={
        "env": [{"name": "A", "value": "b"}],
        "ports": [{"containerPort": 80}],
        "resources": {"limits": {GPU: 1}},
        "volumeMounts": [{"name": "v", "mountPath": "/v"}],
        "args": ["a"],
    },
    pod={
        "volumes": [{"name": "v", "emptyDir": {}}],
        "initContainers": [{"name": "i", "image": "i"}],
    },
    spec={"elasticPolicy": {"rdzvConf": [{"key": "a", "value": "b"}]}},
    settings={"restart": "gang"},
    backoffLimit=1,
)


@settings(max_examples=1500)
@given(damaged(RICH), st.booleans())
def test_any_damage_gives_problems_or_a_usable_job(body, in_step):
    try:
        job = load_job(step_manifest(body, "flow", "ns", []) if in_step else body, in_step=in_step)
    except InvalidJob as error:
        assert error.problems
    else:
        submitted = load_job(for_submission(job, step_id("a"), {}).manifest)
        assert all(replica_variables(submitted, slot) for slot in submitted.slots.values())
