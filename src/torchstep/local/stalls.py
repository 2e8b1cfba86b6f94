"""Notices that a local job makes no progress, and ends its attempt with a verdict on who hangs."""

import os
import time
from collections.abc import Iterable

from torchstep.job.diagnosis.collectives import RankCounts, idle_for
from torchstep.job.diagnosis.stall import StackDump, diagnose_stall
from torchstep.job.spec.records import decode
from torchstep.local.pod import LocalPod
from torchstep.local.process import Command
from torchstep.supervisor import stacks
from torchstep.supervisor.counts import collect, variables


def _folder(scratch: str) -> str:
    return os.path.join(scratch, "stacks")


def _counts_folder(scratch: str) -> str:
    return os.path.join(scratch, "counts")


def with_hook(command: Command, scratch: str) -> Command:
    env = stacks.hooked(command.env, _folder(scratch))
    return command._replace(env=env | variables(_counts_folder(scratch)))


def check_for_stall(timeout: float, pods: Iterable[LocalPod]) -> float | None:
    """Returns when to check again."""
    running = [pod for pod in pods if pod.replica.running and not pod.replica.stopped]
    if not running:
        return None
    counts = {
        pod.replica.name: [
            decode(RankCounts, each) for each in collect(_counts_folder(pod.scratch))
        ]
        for pod in running
    }
    now = time.time()
    active_at = now - idle_for(counts, (now - pod.printed_at for pod in running))
    due = max(active_at, *(pod.replica.running_since or 0 for pod in running)) + timeout
    if now < due:
        return due
    found = stacks.collect(*(_folder(pod.scratch) for pod in running))
    dumps = {
        pod.replica.name: [decode(StackDump, each) for each in processes]
        for pod, processes in zip(running, found, strict=True)
    }
    stall = diagnose_stall(timeout, dumps, counts)
    for pod in running:
        pod.abort(stall)
    return None
