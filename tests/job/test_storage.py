"""The history as it is stored on a live job."""

import json
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.jobs import job
from tests.support.world import World
from torchstep.job.diagnosis.cause import Reason
from torchstep.job.diagnosis.verdict import Ending
from torchstep.job.lifecycle.history import KEPT_ATTEMPTS, History, short_uid
from torchstep.job.lifecycle.storage import read_history, write_history

REPLICAS = st.frozensets(
    st.builds("{}-{}".format, st.sampled_from(["master", "worker"]), st.integers(0, 20))
)
LONG_LOG = ("x" * 400 + "\n") * 100


@given(REPLICAS, REPLICAS, st.dictionaries(st.uuids().map(str).map(short_uid), st.integers(0, 9)))
def test_sets_and_counts_come_back_as_they_were(started, done, seen):
    history = History(started=started, done=done, seen=seen)
    assert read_history(write_history(history)) == history


def test_an_attempt_has_named_keys():
    world = World(job()).run().after(50).crash("worker-1", 9)
    stored = json.loads(write_history(world.history))
    (attempt,) = stored["attempts"]
    assert (stored["version"], attempt["started_at"], attempt["ended_at"]) == (2, 1000, 1050)
    wanted = {"reason": "Exited", "replica": "worker-1", "node": "node-of-worker-1", "exit_code": 9}
    assert wanted.items() <= attempt["cause"].items()


def test_a_later_releases_record_opens_with_its_counts():
    stored = json.loads(write_history(World(job(backoffLimit=0)).run().crash("worker-1").history))
    for record in (stored, stored["failures"], stored["verdict"], stored["verdict"]["cause"]):
        record["new"] = {"key": [1]}
    stored["version"], stored["verdict"]["ending"] = 3, "BadNode"
    stored["verdict"]["cause"] |= {"reason": "Hardware", "advice": "Move"}
    history = read_history(json.dumps(stored))
    assert (history.failures.total, history.verdict.ending) == (1, Ending.REPLICA_FAILED)
    assert history.verdict.cause[:2] == (Reason.UNKNOWN, "worker-1")


@pytest.mark.parametrize(
    "text", ["", "[]", "3", '{"version":2,"attempt":"1"}', '{"version":2,"attempts":[{}]}']
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError):
        read_history(text)


def test_the_record_is_bounded_at_the_most_replicas_and_after_any_number_of_restarts():
    world = World(job(backoffLimit=99, settings={"log-lines": "100"})).run()
    for _ in range(3 * KEPT_ATTEMPTS):
        world.exit("worker-0", 1, LONG_LOG).after(2).clear().run()
    assert (world.history.restarts, len(world.history.attempts)) == (30, KEPT_ATTEMPTS)
    everyone = frozenset(f"worker-{number}" for number in range(4096))
    assert len(write_history(History(started=everyone, done=everyone))) < 100

    scattered = frozenset(sorted(everyone)[::2])
    seen = {short_uid(str(uuid.UUID(int=number))): number % 7 for number in range(4096)}
    sets = dict.fromkeys(("started", "done", "held", "incident", "out_of_reach"), scattered)
    worst = world.history._replace(seen=seen, **sets)
    assert len(write_history(worst)) < 128 * 1024
