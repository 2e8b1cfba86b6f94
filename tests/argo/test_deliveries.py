"""The collector's side of a delivery, against the replica's real code on a real socket."""

import contextlib
import os
import shutil
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.support.jobs import job
from tests.support.waiting import consistently
from torchstep.argo.collector.deliveries import Deliveries, Sight
from torchstep.job.diagnosis.replica import Replica
from torchstep.job.lifecycle.history import FailureCount, History
from torchstep.job.template.artifacts import Output
from torchstep.supervisor import files


class Gang:
    """The replicas take turns in one folder, which each first empties unless it is shared."""

    def __init__(self, folder, *, is_shared=False, **options):
        self.path, self.united, self.is_shared = folder / "out", folder / "united", is_shared
        (folder / "received").mkdir()
        output = Output("model", str(self.path), is_shared=is_shared)
        self.deliveries = Deliveries([output], str(folder / "received"))
        self.job = job(**{"workers": 1, **options})
        self.see()

    def see(self, attempt=0, history=None, is_ending=False, pods_attempt=None):
        label = attempt if pods_attempt is None else pods_attempt
        replicas = {n: Replica(n, n, label, running_since=1) for n in self.job.slots}
        self.deliveries.see(Sight(self.job, history or History(attempt), replicas, is_ending))

    def visit(self, request, talk):
        ours, theirs = socket.socketpair()

        def serve():
            with ours, ours.makefile("rwb") as stream, contextlib.suppress(OSError, ValueError):
                self.deliveries.handle(request, stream)

        (server := threading.Thread(target=serve)).start()
        with theirs, theirs.makefile("rwb") as stream:
            talk(stream)
        server.join()

    def begins(self, name):
        self.visit(files.Request("fetch", name), files.fetch)

    def ends(self, name, written, code=0, *, old=(), was_stopped=False, talk=files.deliver):
        if not self.is_shared:
            shutil.rmtree(self.path, ignore_errors=True)
        self.path.mkdir(exist_ok=True)
        for part in old:
            (self.path / part).write_text("old")
        time.sleep(0.02)
        since = time.time() - 0.01
        for part, text in written.items():
            (self.path / part).write_text(text)
        self.visit(
            files.Request("deliver", name, "", code, was_stopped), partial(talk, since=since)
        )

    def stored(self, *, succeeded=True):
        self.report = self.deliveries.unite(str(self.united), succeeded=succeeded)
        return {file.name: file.read_text() for file in self.united.glob("0/out/*")}


@pytest.fixture
def gang(tmp_path):
    return partial(Gang, tmp_path)


def test_a_written_shard_wins_over_the_leads_copy_of_the_input(gang):
    gang = gang()
    gang.ends("worker-0", {"1": "new", "log": "worker"}, old=["0", "config"])
    gang.ends("master-0", {"0": "new", "log": "lead"}, old=["1", "config"])
    assert gang.stored() == {"0": "new", "1": "new", "config": "old", "log": "lead"}
    assert gang.report.notes == (
        "master-0 and worker-0 wrote different files at log in the output artifact model; "
        "master-0's is kept.",
    )


def test_no_file_of_an_earlier_attempt_is_stored(gang):
    gang = gang(backoffLimit=0)
    gang.ends("worker-0", {"early": ""})
    gang.see(attempt=1)
    gang.ends("master-0", {"late": ""}, 1)
    assert gang.stored(succeeded=False) == {"late": ""}


@pytest.mark.parametrize(
    ("options", "code", "failures", "is_asked"),
    [
        ({"backoffLimit": 2}, 1, 1, False),
        ({"backoffLimit": 2}, 1, 2, True),
        ({"policy": "Never"}, 1, 0, True),
        ({"policy": "ExitCode"}, 1, 0, True),
        ({"policy": "ExitCode"}, 137, 0, False),
    ],
)
def test_a_failure_holds_no_gpu_for_files_unless_it_may_be_the_last(
    options, code, failures, is_asked, gang
):
    gang = gang(**options)
    gang.see(history=History(failures=FailureCount(failures)))
    gang.ends("master-0", {"a": ""}, code)
    assert bool(gang.stored(succeeded=False)) == is_asked


@pytest.mark.parametrize("is_restart", [False, True])
def test_a_stopped_replica_delivers_at_the_end_but_not_for_a_restart(is_restart, gang):
    gang = gang(backoffLimit=0)
    gang.see(attempt=int(is_restart), pods_attempt=0, is_ending=not is_restart)
    gang.ends("master-0", {"a": ""}, 0, was_stopped=True)
    assert bool(gang.stored(succeeded=False)) != is_restart


def test_a_run_that_is_stopped_at_once_does_not_hide_the_one_before(gang):
    gang = gang(workers=None, backoffLimit=0)
    gang.ends("master-0", {"checkpoint": ""}, 1)
    gang.begins("master-0")
    assert gang.stored(succeeded=True) == {}
    gang.ends("master-0", {}, 143, was_stopped=True)
    assert gang.stored(succeeded=False) == {"checkpoint": ""}


def test_a_shared_folder_comes_once_from_the_last_to_finish(gang, tmp_path):
    gang = gang(is_shared=True, workers=2)
    for name in ("worker-1", "worker-0", "master-0"):
        assert not list(tmp_path.glob("received/*/0"))
        gang.ends(name, {name: ""})
    assert sorted(gang.stored()) == ["master-0", "worker-0", "worker-1"]


def test_the_lead_stays_until_the_others_have_delivered(gang):
    gang = gang(is_shared=True)
    with ThreadPoolExecutor() as pool:
        lead = pool.submit(gang.ends, "master-0", {"0": ""})
        consistently(lambda: not lead.done(), 0.5)
        gang.ends("worker-0", {"1": ""})
        lead.result(10)
    assert sorted(gang.stored()) == ["0", "1"]


def test_half_a_delivery_fails_a_step_and_is_not_stored(gang):
    def dies_halfway(stream, since):
        files.receive_message(stream)
        files.send_message(stream, {"part": ""})
        files.send_message(stream, {"part": "shard", "size": 9, "mode": 0, "is_old": False})

    gang = gang()
    gang.ends("worker-0", {}, talk=dies_halfway)
    gang.ends("master-0", {"0": ""})
    assert gang.stored() == {"0": ""}
    assert gang.report.faults == ("The files of worker-0 did not arrive.",)


def test_a_fault_of_the_collectors_disk_is_named_and_the_replica_let_go(gang, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    gang = gang(workers=None)
    monkeypatch.setattr(os, "replace", full)
    with pytest.raises(ConnectionError):
        gang.ends("master-0", {"0": ""})
    gang.ends("master-0", {"0": ""})
    gang.stored()
    assert "model of master-0 could not be collected: [Errno 28] No space" in gang.report.faults[0]


def test_equal_files_take_the_room_of_one(gang, tmp_path):
    gang = gang()
    for name in ("worker-0", "master-0"):
        gang.ends(name, {"weights": "the same"})
    assert len({file.stat().st_ino for file in tmp_path.glob("received/*/0/weights")}) == 1
    assert (gang.stored(), gang.report.notes) == ({"weights": "the same"}, ())


ELASTIC = {"master": False, "workers": 2, "spec": {"elasticPolicy": {"minReplicas": 1}}}


def test_a_replica_that_left_an_elastic_job_neither_counts_nor_fails_it(gang):
    gang = gang(backoffLimit=0, **ELASTIC)
    gang.ends("worker-0", {"model": "epoch 3"}, 1)
    gang.ends("worker-1", {"model": "final"})
    assert (gang.stored(), gang.report.faults) == ({"model": "final"}, ())


def test_a_shared_folder_has_what_the_last_replica_saved_as_it_was_stopped(gang):
    gang = gang(is_shared=True)
    gang.see(is_ending=True)
    for name in gang.job.slots:
        gang.ends(name, {name: ""}, was_stopped=True)
    assert sorted(gang.stored(succeeded=False)) == ["master-0", "worker-0"]


def test_a_fault_of_one_run_is_not_held_against_the_next(gang):
    def cannot_read(stream, since):
        files.receive_message(stream)
        files.send_message(stream, {"error": "Permission denied"})

    gang = gang(workers=None, backoffLimit=0)
    gang.ends("master-0", {}, 1, talk=cannot_read)
    gang.begins("master-0")
    gang.ends("master-0", {"model": ""})
    assert (gang.stored(), gang.report.faults) == ({"model": ""}, ())
