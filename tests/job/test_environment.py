import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.jobs import job
from torchstep.job.kinds.pytorch_variables import replica_variables
from torchstep.job.render.expansion import expand


def variables(replica, **options):
    built = job(**options)
    return replica_variables(built, built.slots[replica])


def test_a_workers_variables_are_kubeflows():
    assert variables("worker-1", spec={"nprocPerNode": "4"}) == {
        "PYTHONUNBUFFERED": "1",
        "MASTER_ADDR": "fit-master-0",
        "PET_MASTER_ADDR": "fit-master-0",
        "MASTER_PORT": "23456",
        "PET_MASTER_PORT": "23456",
        "WORLD_SIZE": "12",
        "RANK": "2",
        "PET_NODE_RANK": "2",
        "PET_NPROC_PER_NODE": "4",
        "PET_NNODES": "3",
    }


def test_workers_without_a_master_get_ranks_unless_they_set_them():
    env = [{"name": "MASTER_PORT", "value": "29500"}]
    got = variables("worker-1", master=False, container={"env": env})
    assert (got["MASTER_ADDR"], got["RANK"], got["WORLD_SIZE"]) == ("fit-worker-0", "1", "2")
    assert not {"MASTER_PORT", "PET_MASTER_PORT"} & got.keys()


def test_elastic_variables():
    options = [{"key": "a", "value": "1"}, {"key": "b", "value": "2"}]
    policy = {"maxReplicas": 4, "maxRestarts": 0, "rdzvConf": options, "standalone": True}
    assert variables("worker-0", master=False, spec={"elasticPolicy": policy}) == {
        "PYTHONUNBUFFERED": "1",
        "PET_NPROC_PER_NODE": "auto",
        "PET_NNODES": "4:4",
        "PET_RDZV_ENDPOINT": "fit-worker-0:23456",
        "PET_RDZV_BACKEND": "c10d",
        "PET_MAX_RESTARTS": "0",
        "PET_RDZV_CONF": "a=1,b=2",
        "PET_STANDALONE": "1",
    }


@pytest.mark.parametrize(
    ("text", "expanded"),
    [
        ("$(A)-$(A)", "$(B)-$(B)"),
        ("$$(A)", "$(A)"),
        ("$$$(B)", "$2"),
        ("$(date +%s) $A ${A}", "$(date +%s) $A ${A}"),
        ("$(B $$", "$(B $"),
    ],
)
def test_expansion(text, expanded):
    assert expand(text, {"A": "$(B)", "B": "2"}) == expanded


@given(st.text("$()AB "))
def test_doubling_the_dollars_escapes_any_text(text):
    assert expand(text.replace("$", "$$"), {"A": "1"}) == text
