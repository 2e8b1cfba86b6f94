import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.job.test_failure_shapes import SHAPES
from tests.support.jobs import PEER_ERROR, exited, job
from torchstep.job.diagnosis.failures import explain, first_failure, is_bystander
from torchstep.job.diagnosis.replica import Replica
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.diagnosis.wording import describe_cause
from torchstep.supervisor.output import extended_tail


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
        (1, f"{PEER_ERROR}\nSaved a last checkpoint at step 120", True),
        (
            1,
            f"StopIteration\nDuring handling of the above exception\nTraceback\n{PEER_ERROR}",
            True,
        ),
        (1, "RuntimeError: [c10d] recvValue failed: Connection reset by peer", True),
        (1, f"ImportError: no flash_attn\nUsing SDPA\n{PEER_ERROR}", True),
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


FATAL = "[rank2]: Traceback (most recent call last):\n[rank2]: EOFError"
TIMEOUT = (
    "RuntimeError: [gloo/transport/tcp/unbound_buffer.cc:81] Timed out waiting 9000ms for recv"
)


def traceback(function, error="KeyError: 3"):
    return f'Traceback (most recent call last):\n  File "fit.py", line 3, in {function}\n{error}'


def cause_among(*outputs):
    """The lead has failed with the first output. The others run, or exited with 0 for None."""
    built = job(workers=len(outputs) - 1)
    lead = exited("master-0", 1, message=outputs[0])
    others = [
        exited(name, 0)
        if text is None
        else Replica(name, name, running_since=0, output=text, node="n")
        for name, text in zip(list(built.slots)[1:], outputs[1:], strict=True)
    ]
    return explain(built, lead, [lead, *others])


@pytest.mark.parametrize(
    ("outputs", "words"),
    [
        ((PEER_ERROR, "", traceback("<module>")), "worker-1 failed first: it printed a fatal"),
        ((PEER_ERROR, "", traceback("load")), "No replica shows a fault"),
        ((PEER_ERROR, "", traceback("<module>") + "\nstep 9"), "No replica shows a fault"),
        ((PEER_ERROR, "", "ImportError: no flash_attn, using SDPA"), "No replica shows a fault"),
        ((PEER_ERROR, "", traceback("<module>") + "\nStarting afresh"), "No replica shows a fault"),
        ((PEER_ERROR, "", under_torchrun(FATAL) + "====\n" + "step 1\n" * 3), "No replica shows"),
        ((PEER_ERROR, "", None), "worker-1 exited with code 0 while"),
        ((PEER_ERROR, ""), "No replica shows a fault"),
        ((TIMEOUT, traceback("<module>", TIMEOUT), ""), "worker-1 kept the others waiting"),
        ((TIMEOUT, "", ""), "No replica shows a fault"),
        (
            (
                "[rank0]: RuntimeError: Ranks 2 failed to pass monitoredBarrier",
                "",
                FATAL,
            ),
            "worker-1 failed first",
        ),
    ],
)
def test_the_culprit_may_still_run_and_nobody_is_blamed_without_evidence(outputs, words):
    assert describe_cause(cause_among(*outputs)).startswith(words)


def test_a_named_rank_is_placed_by_the_prefixes_of_the_others():
    barrier = "[rank0]: RuntimeError: Ranks 3 failed to pass monitoredBarrier"
    cause = cause_among(barrier, "", f"[rank5]: {TIMEOUT}")
    assert describe_cause(cause).endswith("gave up. That was rank 3, on node n.")
    assert cause.replica == "worker-0"


def test_the_users_frames_outlast_a_librarys():
    library = '  File "/lib/python3.12/site-packages/torch/a.py", line 1, in f\n    g()\n' * 30
    cause = explain(job(), exited("a", 1, message=traceback("<module>", f"{library}KeyError: 3")))
    assert (cause.lines[1], cause.lines[-1]) == (
        '  File "fit.py", line 3, in <module>',
        "KeyError: 3",
    )


def test_nccls_chatter_does_not_push_an_error_out():
    tail = b"KeyError: 3\n"
    for _ in range(100):
        tail = extended_tail(
            tail, b"host:1:2 [0] NCCL INFO comm 0x55 rank 0 - Abort COMPLETE\n" * 50
        )
    assert tail == b"KeyError: 3\n"


LINES = [line for file in SHAPES for line in file.read_text().splitlines()]


@given(st.lists(st.sampled_from(LINES), max_size=30), st.sampled_from([1, 134, 137, 139]))
def test_any_mixture_of_real_lines_is_read(lines, code):
    output = "\n".join(line.removeprefix(" " * 6) for line in lines)
    cause = cause_among(output, output)
    assert cause.replica in ("master-0", "worker-0")
    assert len(explain(job(), exited("a", code, message=output)).lines) <= 10
