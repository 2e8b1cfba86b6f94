"""Notices that a local job has gone silent, and ends its attempt with a verdict on who hangs."""

import os
import time
from collections.abc import Iterable

from torchstep.job.stall import last_words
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
    words = last_words(timeout, {p.replica.name: f for p, f in zip(running, found, strict=True)})
    for pod in running:
        pod.abort(words[pod.replica.name])
    return None
