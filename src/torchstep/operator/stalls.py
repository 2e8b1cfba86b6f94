"""Notices a job that has gone silent, and ends its attempt with a verdict on who hangs."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable
from typing import TypeVar

from torchstep.job.lifecycle import Decision, Phase
from torchstep.job.model import Job
from torchstep.job.replica import Exit, Replica
from torchstep.job.stall import last_words
from torchstep.job.supervision import Report
from torchstep.kube.errors import ApiError
from torchstep.kube.pod_status import Pod
from torchstep.kube.pods import Pods
from torchstep.operator.supervisors import Supervisors

T = TypeVar("T")
_KILLED = 137
_ASK_AGAIN = 5
_SUPERVISOR_PATIENCE = 30
"""For so long a supervisor that does not answer is asked again, before the log alone decides."""


async def _if_possible(request: Awaitable[T]) -> T | None:
    with contextlib.suppress(ApiError):
        return await request
    return None


class Stalls:
    """It asks only when the timeout could have run out, so a healthy job costs little."""

    def __init__(self, supervisors: Supervisors, pods: Pods) -> None:
        self._supervisors, self._pods = supervisors, pods
        self._active_at: dict[str, float] = {}
        """By job UID: when it is last known to have printed."""
        self._unanswered_since: dict[str, float] = {}
        self._stuck: dict[str, dict[str, Exit]] = {}
        """By job and pod UID: the failures of stalled replicas that no supervisor could end."""

    def forget(self, job_uid: str) -> None:
        self._active_at.pop(job_uid, None)
        self._unanswered_since.pop(job_uid, None)
        self._stuck.pop(job_uid, None)

    def observe(self, job: Job, replicas: list[Replica]) -> list[Replica]:
        stuck = self._stuck.get(job.metadata["uid"], {})
        return [
            r._replace(
                running_since=None,
                exit=stuck[r.uid],
                failures=r.failures + 1,
                restarts_in_place=False,
            )
            if r.uid in stuck and r.running_since == stuck[r.uid].started_at
            else r
            for r in replicas
        ]

    async def check(self, job: Job, decision: Decision, replicas: list[Replica]) -> float | None:
        """Returns when to check again."""
        timeout, uid = job.settings.stall_timeout, job.metadata["uid"]
        starts = {r.uid: r.running_since for r in replicas if r.running_since is not None}
        if timeout is None or decision.phase != Phase.RUNNING or not starts:
            return None
        by_name = {pod.replica.name: pod for pod in self._pods.of(uid) if pod.replica.uid in starts}
        pods = [by_name[name] for name in job.slots if name in by_name]
        # A new leader starts the clock afresh, which leaves its key the time to reach the pods.
        await asyncio.gather(*(_if_possible(self._supervisors.unlock(p)) for p in pods if p.lock))
        due = max(self._active_at.setdefault(uid, time.time()), *starts.values()) + timeout
        if time.time() < due:
            return due
        reports = await asyncio.gather(*(_if_possible(self._report(pod)) for pod in pods))
        printed = await asyncio.gather(*map(_if_possible, map(self._printed_at, pods, reports)))
        self._active_at[uid] = max([self._active_at[uid], *(at or 0 for at in printed)])
        since = self._unanswered_since.pop(uid, time.time())
        if time.time() < self._active_at[uid] + timeout:
            return self._active_at[uid] + timeout
        if None in printed or not pods:  # The one that cannot be asked may be the one that prints.
            return time.time() + _ASK_AGAIN
        answers = dict(zip(pods, reports, strict=True))
        is_unanswered = any(pod.lock and not report for pod, report in answers.items())
        if is_unanswered and time.time() < since + _SUPERVISOR_PATIENCE:
            self._unanswered_since[uid] = since
            return time.time() + _ASK_AGAIN
        await self._end_attempt(job, timeout, answers, starts)
        self._active_at[uid] = time.time()
        return time.time()

    async def _report(self, pod: Pod) -> Report | None:
        return await self._supervisors.order(pod) if pod.lock else None

    async def _printed_at(self, pod: Pod, report: Report | None) -> float:
        # The log shows no line until it is whole, so the supervisor knows better.
        return time.time() - report.silent_for if report else await self._pods.printed_at(pod)

    async def _end_attempt(
        self, job: Job, timeout: float, reports: dict[Pod, Report | None], starts: dict[str, float]
    ) -> None:
        reached = {pod: report for pod, report in reports.items() if report}
        found = await asyncio.gather(*(_if_possible(self._supervisors.stacks(p)) for p in reached))
        stacks = dict(zip(reached, found, strict=True))
        words = last_words(timeout, {pod.replica.name: stacks.get(pod) or [] for pod in reports})
        now = time.time()
        self._stuck[job.metadata["uid"]] = {
            replica.uid: Exit(_KILLED, starts[replica.uid], now, words[replica.name])
            for replica in (pod.replica for pod in reports if pod not in reached)
        }
        aborts = (
            self._supervisors.order(
                pod, do="abort", attempt=report.attempt, why=words[pod.replica.name]
            )
            for pod, report in reached.items()
        )
        await asyncio.gather(*aborts)
