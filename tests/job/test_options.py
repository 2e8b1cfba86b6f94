import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchstep.job.render.expansion import expand
from torchstep.job.render.options import JobOptions, job_name, verbatim
from torchstep.job.spec.problems import InvalidJob
from torchstep.job.validation.checks import load_job

CONTAINER = {"image": "example.com/train:1", "command": ["train"]}


def job(name="fit", base=CONTAINER, **options):
    return load_job(JobOptions.read(options).to_manifest(name, base), in_step=True)


@given(st.integers(1, 200), st.sampled_from([int, str, float]))
def test_replicas_counts_the_master(count, spelling):
    slots = list(job(replicas=spelling(count)).slots)
    assert len(slots) == count and slots[0] == "master-0"


@pytest.mark.parametrize("replicas", [0, -1, 1.5, "", "many", True, "{{a}}{{b}}"])
def test_no_count_is_guessed(replicas):
    with pytest.raises(InvalidJob, match="is no count"):
        job(replicas=replicas)


@given(st.text(max_size=100))
def test_any_title_names_a_job(title):
    assert job(job_name(title)).name == job_name(title)


@given(st.text("$(A){}x"))
def test_a_verbatim_word_survives_expansion(word):
    assert expand(*verbatim([word]), {"A": "expanded"}) == word


def test_a_job_restarts_only_if_asked():
    assert job().lead.role.restart_policy == job(restarts=0).lead.role.restart_policy == "Never"
    restarting = job(restarts=2, run_policy={"activeDeadlineSeconds": 60})
    assert restarting.lead.role.restart_policy == "OnFailure"
    assert (restarting.backoff_limit, restarting.deadline) == (2, 60)


def test_options_are_laid_over_what_the_task_has():
    base = {**CONTAINER, "env": [{"name": "A", "value": "1"}], "resources": {"limits": {"cpu": 4}}}
    made = job(
        base=base,
        replicas=2,
        gpus=1,
        memory="1Gi",
        env={"B": "2"},
        mounts={"/data": {"persistentVolumeClaim": {"claimName": "data"}}},
        labels={"team": "vision"},
        settings={"log-lines": "3"},
        pod={"nodeSelector": {"pool": "gpu"}},
        container={"command": ["other"]},
    )
    assert (made.settings.log_lines, made.metadata["labels"]) == (3, {"team": "vision"})
    for role in made.roles.values():
        limits = role.container["resources"]["limits"]
        assert limits == {"cpu": 4, "memory": "1Gi", "nvidia.com/gpu": 1}
        assert [entry["name"] for entry in role.container["env"]] == ["A", "B"]
        assert role.container["command"] == ["other"]
        assert role.pod["volumes"][0]["name"] == role.container["volumeMounts"][0]["name"]
        assert role.pod["nodeSelector"] == {"pool": "gpu"}


def test_a_variable_that_is_overridden_comes_once():
    base = {**CONTAINER, "env": [{"name": "A", "value": "1"}]}
    env = job(base=base, env={"B": "2", "A": "$(B)"}).lead.role.container["env"]
    assert [tuple(entry.values()) for entry in env] == [("B", "2"), ("A", "$(B)")]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"replica": 3}, "replica: unknown option. Write replicas"),
        ({"env": [{"name": "A"}]}, "env: is no mapping"),
        ({"mounts": {"/data": object()}}, "is no volume source"),
    ],
)
def test_a_wrong_option_is_an_error(options, words):
    with pytest.raises(InvalidJob, match=words):
        job(**options)
