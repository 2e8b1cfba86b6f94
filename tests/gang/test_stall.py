"""The verdict on a stall, from made-up stacks."""

import pytest

from tests.support.jobs import exited, job
from torchstep.job.diagnosis import first_failure
from torchstep.job.stall import last_words
from torchstep.job.verdict import blame

SITE = "/usr/lib/python3.11/site-packages/torch"
COLLECTIVE = [
    (f"{SITE}/distributed/distributed_c10d.py", 9, "all_reduce"),
    (f"{SITE}/distributed/c10d_logger.py", 8, "wrapper"),
    ("/code/train.py", 41, "main"),
]
FETCH = [("/usr/lib/python3.11/socket.py", 7, "readinto"), ("/code/data.py", 17, "fetch_shard")]
BACKWARD = [(f"{SITE}/_tensor.py", 5, "backward"), ("/code/train.py", 40, "main")]
AGENT = [(f"{SITE}/distributed/elastic/agent/server/api.py", 1, "_invoke_run")]
LOADER = [(f"{SITE}/utils/data/_utils/worker.py", 1, "_worker_loop")]


CHILD = [("/usr/lib/python3.11/subprocess.py", 1, "wait"), ("/code/data.py", 9, "download")]


def process(rank, frames, pid=1, ancestors=()):
    other = 'Thread 0x2 (most recent call first):\n  File "/code/other.py", line 1 in beat\n\n'
    lines = "".join(f'  File "{file}", line {line} in {name}\n' for file, line, name in frames)
    dump = f"{other}Current thread 0x1 (most recent call first):\n{lines}" if frames else ""
    return {
        "pid": pid,
        "ancestors": ancestors,
        "rank": str(rank),
        "stopped": not frames,
        "dump": dump,
    }


def verdict(*processes):
    names = ["master-0", "worker-0", "worker-1", "worker-2"]
    words = last_words(600, dict(zip(names, processes, strict=False)))
    replicas = [exited(name, 137, message=f"epoch 3\n{text}\n") for name, text in words.items()]
    return blame(job(workers=3), first_failure(replicas))


def each(*stacks):
    return [[process(rank, frames)] for rank, frames in enumerate(stacks)]


def test_the_odd_one_out_is_named_with_its_stack():
    found = verdict(*each(COLLECTIVE, COLLECTIVE, FETCH, COLLECTIVE))
    assert found.summary == (
        "The job stalled. Nothing was printed for 10m. 3 ranks wait in all_reduce at train.py:41; "
        "rank 2 on worker-1 is in fetch_shard at data.py:17."
    )
    assert found.cause.replica == "worker-1"
    assert found.cause.lines[:2] == ("epoch 3", 'File "/code/data.py", line 17, in fetch_shard')


@pytest.mark.parametrize(
    ("processes", "words"),
    [
        (each(COLLECTIVE, FETCH), "; rank 1 on worker-0 is in fetch_shard"),
        (each(BACKWARD, FETCH, BACKWARD), "2 ranks are in main at train.py:40; rank 1 on"),
        (each(COLLECTIVE, [], FETCH), "rank 1 on worker-0 is stopped by a signal."),
        (each(COLLECTIVE, COLLECTIVE), "No rank stands out: 2 ranks wait in all_reduce"),
        (each(BACKWARD, FETCH), "No rank stands out: rank 0 on master-0 is in main"),
        ([[], []], "No Python stacks could be had."),
        (
            [
                [
                    process(0, AGENT),
                    process(0, COLLECTIVE, 2),
                    process(0, LOADER, 3),
                    process(1, FETCH, 4),
                ]
            ],
            "10m. rank 0 on master-0 waits in all_reduce at train.py:41; rank 1 on master-0 is in",
        ),
        (
            [[process(0, CHILD), process(0, COLLECTIVE, 3, [2, 1]), process(1, CHILD, 4, [2, 1])]],
            "10m. rank 0 on master-0 waits in all_reduce at train.py:41; rank 1 on master-0 is in",
        ),
        ([[process(0, COLLECTIVE, 7), process(0, FETCH, 8)]], "; process 8 on master-0 is in"),
    ],
)
def test_findings(processes, words):
    assert words in verdict(*processes).summary
