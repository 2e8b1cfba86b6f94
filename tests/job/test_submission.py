import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.jobs import job, manifest
from torchstep.job.render.submission import for_submission, step_id
from torchstep.job.validation.checks import load_job

STEP = "0123456789abcdef"
LABEL = "training.kubeflow.org/job-name"


def submitted(**options):
    return for_submission(job(**options), STEP, {"a": "b"})


def test_names_never_change_between_releases():
    assert step_id("uid", "2027-01-01T00:00:00Z", "node") == "6e071c1a507881a16cb8c0e110a234bd"
    assert submitted().name == "fit-01234567"


@given(st.from_regex(r"[a-z][-a-z0-9]{0,120}[a-z0-9]", fullmatch=True), st.integers(0, 1500))
def test_every_services_name_is_legal(name, workers):
    built = for_submission(load_job(manifest(name, workers=workers), in_step=True), STEP, {})
    last = built.pod_name(list(built.slots)[-1])
    assert re.fullmatch(r"[a-z][-a-z0-9]{0,62}", last)
    assert built.name.endswith("-01234567")


@pytest.mark.parametrize(
    ("word", "follows"),
    [
        ("--master_addr=fit-master-0", True),
        ("tcp://fit-master-0.team.svc:23456", True),
        ("ping fit-worker-$i", True),
        ("${ADDR:-fit-master-0}", True),
        ("/checkpoints/fit-master-0", False),
        ("outfit-master-0", False),
        ("pre-fit-master-0", False),
        ("fit-master-plan", False),
        ("fit", False),
    ],
)
def test_written_addresses_follow_the_name(word, follows):
    container = {"args": [word], "env": [{"name": "A", "value": word}]}
    result = submitted(container=container).lead.role.container
    expected = word.replace("fit", "fit-01234567") if follows else word
    assert (result["args"], result["env"][0]["value"]) == ([expected], expected)


def test_selectors_follow_the_name():
    expression = {"key": LABEL, "operator": "In", "values": ["fit", "other"]}
    selector = {"matchLabels": {LABEL: "fit", "app": "fit"}, "matchExpressions": [expression]}
    spread = {"maxSkew": 1, "topologyKey": "z", "whenUnsatisfiable": "DoNotSchedule"}
    pod = submitted(pod={"topologySpreadConstraints": [{**spread, "labelSelector": selector}]})
    result = pod.lead.role.pod["topologySpreadConstraints"][0]["labelSelector"]
    assert result["matchLabels"] == {LABEL: "fit-01234567", "app": "fit"}
    assert result["matchExpressions"][0]["values"] == ["fit-01234567", "other"]


def test_workers_without_a_master_carry_their_own_ranks():
    env = {entry["name"]: entry for entry in submitted(master=False).lead.role.container["env"]}
    assert env["MASTER_ADDR"]["value"] == "fit-01234567-worker-0"
    assert "replica-index" in env["RANK"]["valueFrom"]["fieldRef"]["fieldPath"]


OWN_SHM = {
    "container": {"volumeMounts": [{"name": "own", "mountPath": "/dev/shm/"}]},
    "pod": {"volumes": [{"name": "own", "emptyDir": {}}]},
}


@pytest.mark.parametrize(
    ("options", "volumes"),
    [({}, ["torchstep-shm"]), ({"pod": {"hostIPC": True}}, []), (OWN_SHM, ["own"])],
)
def test_shared_memory(options, volumes):
    pod = submitted(**options).lead.role.pod
    assert [volume["name"] for volume in pod.get("volumes", ())] == volumes


def test_an_address_built_from_a_variable_follows_the_name():
    container = {"args": ["$(JOB)-master-0", "$(JOB)"], "env": [{"name": "JOB", "value": "fit"}]}
    assert submitted(container=container).lead.role.container["args"] == [
        "fit-01234567-master-0",
        "$(JOB)",
    ]


def test_ports_get_the_names_that_kubeflows_service_needs():
    ports = [{"containerPort": 6006}, {"containerPort": 23456}]
    named = submitted(container={"ports": ports}).lead.role.container["ports"]
    assert [port["name"] for port in named] == ["tcp-6006", "pytorchjob-port"]
