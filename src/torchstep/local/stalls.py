"""Notices that a local job has gone silent, and ends its attempt with a verdict on who hangs."""

import os
import time
from collections.abc import Iterable

from torchstep.job.diagnosis.stall import StackDump, diagnose_stall
from torchstep.job.spec.records import decode
from torchstep.local.pod import LocalPod
from torchstep.local.process import Command
from torchstep.supervisor import stacks


def _folder(scratch: str) -> str:
    return os.path.join(scratch, "stacks")


def with_hook(command: Command, scratch: str) -> Command:
    return command._replace(env=stacks.hooked(command.env, _folder(scratch)))


def check_for_stall(timeout: float, pods: Iterable[LocalPod]) -> float | None:
    """Returns when to check again."""
    running = [pod for pod in pods if pod.replica.running and not pod.replica.stopped]
    if not running:
        return None
    due = max(pod.printed_at for pod in running) + timeout
    if time.time() < due:
        return due
    found = stacks.collect(*(_folder(pod.scratch) for pod in running))
    dumps = {
        pod.replica.name: [decode(StackDump, each) for each in processes]
        for pod, processes in zip(running, found, strict=True)
    }
    stall = diagnose_stall(timeout, dumps)
    for pod in running:
        pod.abort(stall)
    return None
