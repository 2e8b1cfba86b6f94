import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.jobs import PEER_ERROR, exited, job
from torchstep.job.diagnosis.failures import explain, first_failure, is_bystander
from torchstep.job.diagnosis.verdict import Ending, Verdict


def blame(built, replica):
    return Verdict(Ending.REPLICA_FAILED, cause=explain(built, replica))


def under_torchrun(output, code=1):
    return (
        f"{output}\nW0101 api.py:1] Sending process 7 closing signal SIGTERM\n"
        f"E0101 api.py:2] failed (exitcode: {code}) local_rank: 1 (pid: 8) of binary: python\n"
        "Traceback (most recent call last):\n"
        "torch.distributed.elastic.multiprocessing.errors.ChildFailedError:\n====\n"
    )


@pytest.mark.parametrize(
    ("code", "output", "bystander"),
    [
        (1, PEER_ERROR, True),
        (1, "torch.distributed.DistNetworkError: Failed to recv, got 0 bytes.", True),
        (1, "DistBackendError: NCCL error in: Utils.cpp\nncclRemoteError: a call failed", True),
        (134, "terminate called\n  what():  Watchdog caught collective operation timeout", True),
        (1, under_torchrun(f"[rank0]: {PEER_ERROR}\n[rank1]: {PEER_ERROR}"), True),
        (1, under_torchrun(f"[rank1]: ValueError: no\n[rank0]: {PEER_ERROR}"), False),
        (1, under_torchrun(f"[rank0]: {PEER_ERROR}", code=-9), False),
        (1, f"{PEER_ERROR}\nretrying\nValueError: no", False),
        (137, PEER_ERROR, False),
        (1, "", False),
    ],
)
def test_bystanders(code, output, bystander):
    assert is_bystander(exited("a", code, message=output).exit) == bystander


@pytest.mark.parametrize(
    ("other", "culprit"),
    [
        ({"at": 90, "message": PEER_ERROR}, {}),
        ({"at": 101}, {}),
        ({}, {"out_of_memory": True}),
        ({"at": 90, "interrupted": True}, {}),
        ({"message": PEER_ERROR}, {"message": "ConnectionResetError: Connection reset by peer"}),
    ],
)
def test_who_failed_first(other, culprit):
    replicas = [exited("other", 1, **other), exited("culprit", 1, **culprit)]
    assert first_failure(replicas).name == "culprit"


def test_the_guilty_ranks_lines_are_quoted_without_torchruns():
    output = under_torchrun(f"[rank1]: Traceback\n[rank1]: KeyError: 3\n[rank0]: {PEER_ERROR}")
    lines = explain(job(), exited("a", 1, message=output)).lines
    assert lines == ("[rank1]: Traceback", "[rank1]: KeyError: 3")


@pytest.mark.parametrize(
    ("replica", "advice"),
    [
        (exited("a", 137, out_of_memory=True), "memory limit"),
        (exited("a", 1, message="torch.OutOfMemoryError: CUDA out of memory."), "batch size"),
        (exited("a", 1, message="ERROR: this might be insufficient shared memory"), "/dev/shm"),
        (exited("a", 1, message=PEER_ERROR)._replace(has_mesh_sidecar=True), "istio"),
        (exited("a", 1, message=under_torchrun("", -9)), "local rank 1 was killed by SIGKILL"),
    ],
)
def test_known_causes_carry_their_fix(replica, advice):
    assert advice in blame(job(), replica).report()


def test_log_lines_may_be_left_out():
    verdict = blame(job(settings={"log-lines": "0"}), exited("a", 1, message="private"))
    assert "private" not in verdict.report()


@given(st.text() | st.text("\x1b[2J\r\n\x07ab"), st.integers(50, 500))
def test_a_report_is_plain_text_within_its_limit(output, limit):
    report = blame(job(), exited("a", 1, message=output * 20)).report(limit)
    assert len(report) <= limit
    assert not set(report) & set("\x1b\r\x07\x9b")
