"""One look at one job: decide, remember, report, act.

A decision is stored on the job before anything is done about it, and only if the job is still as
it was seen. So neither a crash nor a stale cache can make the operator act on one twice.
"""

import asyncio
import time
from typing import NamedTuple

from torchstep.job.history import History
from torchstep.job.lifecycle import Decision, decide
from torchstep.job.model import Job
from torchstep.job.problems import Json
from torchstep.job.replica import Replica, Wait
from torchstep.job.ruling import earliest
from torchstep.job.scheduling import GangScheduler
from torchstep.job.status import job_status
from torchstep.job.units import format_time
from torchstep.job.verdict import Ending, Verdict
from torchstep.job.waiting import refusal
from torchstep.kube.cache import Cache
from torchstep.kube.client import Client
from torchstep.operator.fleet import AUTOSCALERS, QUEUED, Fleet
from torchstep.operator.queue import WorkQueue
from torchstep.operator.records import JOBS, Record
from torchstep.operator.reporter import Reporter, count
from torchstep.operator.writer import Refused

_LONGEST_RETRY = 10
_NO_ROOM = Verdict(
    Ending.INVALID,
    "The job's annotations leave no room for the operator's. Shorten them, or use kubectl create: "
    "kubectl apply copies the whole manifest into one.",
)


class Options(NamedTuple):
    namespace: str | None = None
    scheduler: GangScheduler | None = None
    concurrency: int = 16


class _Obstacle(NamedTuple):
    wait: Wait
    retry_at: float
    tries: int = 0


class Reconciler:
    """Lives for one term as leader, so each term starts from fresh lists."""

    def __init__(self, client: Client, options: Options) -> None:
        self._client, self._queue, self._reporter = client, WorkQueue(), Reporter(client)
        self._obstacles: dict[str, _Obstacle] = {}
        self._fleet = Fleet(client, self._reporter, *options, self._queue.add)
        self._jobs: Cache[Record] = Cache(
            client, JOBS, options.namespace, self._read, self._changed
        )

    async def run(self) -> None:
        try:
            await self._jobs.synced()
            await self._fleet.synced()
            await asyncio.gather(self._queue.run(self._reconcile), self._reporter.run())
        finally:
            self._jobs.close()
            self._fleet.close()

    def _read(self, live: Json) -> Record:
        return Record(live, self._jobs.get(live["metadata"]["namespace"], live["metadata"]["name"]))

    def _changed(self, record: Record) -> None:
        if not self._jobs.get(record.namespace, record.name):
            self._obstacles.pop(record.uid, None)
            self._fleet.stalls.forget(record.uid)
            count("deleted", record.namespace)
        self._queue.add(record.namespace, record.name)

    async def _reconcile(self, namespace: str, name: str) -> float | None:
        record = self._jobs.get(namespace, name)
        if not record or not record.is_ours:
            return None
        job, before = record.spec.job, record.history(time.time())
        if not before.verdict and (until := await self._fleet.in_place.prepare(job, before)):
            return until
        decision, replicas = await self._decide(record, before)
        if decision.history.verdict and not before.verdict and replicas:
            await self._fleet.pods.refresh(name)  # A verdict is final, so it rests on no cache.
            decision, replicas = await self._decide(record, before)
        version = await self._remember(record, before, decision.history, replicas)
        if version is None:  # The status can still hold a verdict, though nothing less.
            if not decision.history.verdict:
                ended = decision.history._replace(verdict=_NO_ROOM, ended_at=time.time())
                decision, replicas = await self._decide(record, ended)
            version = record.version
        ended_elsewhere = before.verdict and before is not record.stored
        if not ended_elsewhere:
            await self._report(record, version, decision, replicas)

        timers: list[float | None] = []
        if ended_elsewhere and (spared_until := _spared_until(job, before)) > time.time():
            decision = decision._replace(stop=())
            timers.append(spared_until)
        if not decision.history.verdict:
            decision = await self._fleet.in_place.carry_out(job, decision)
        timers.append(await self._fleet.take_down(job, decision, time.time()))
        if decision.expired:
            await self._client.delete(JOBS.path(namespace, name), record.uid)
        elif not job.suspended and not decision.history.verdict:
            timers.append(await self._bring_up(record, decision))
            timers.append(await self._fleet.stalls.check(job, decision, replicas))
        return earliest([decision.wake_at, *timers])

    async def _decide(self, record: Record, history: History) -> tuple[Decision, list[Replica]]:
        spec, replicas = record.spec, await self._fleet.pods.replicas(record.uid)
        if not history.verdict:
            replicas, history = self._fleet.in_place.observe(spec.job, replicas, history)
            replicas = self._fleet.stalls.observe(spec.job, replicas)
        now, obstacle = time.time(), self._obstacles.get(record.uid)
        # A slip in an annotation must not end training that is under way.
        is_spared = spec.is_whole and bool(replicas or record.stored)
        if spec.fault and not history.verdict and not is_spared:
            verdict = Verdict(Ending.INVALID, f"The job is invalid:\n{spec.fault}")
            history = history._replace(verdict=verdict, ended_at=now)
        refused = obstacle.wait if obstacle else None
        decision = decide(spec.job, replicas, history, now, obstacle=refused)
        # What holds up no pod, such as a Worker's Service, still shows.
        return decision._replace(wait=decision.wait or refused), replicas

    async def _remember(
        self, record: Record, before: History, history: History, replicas: list[Replica]
    ) -> str | None:
        """Store a changed history. Returns the job's version afterwards, or None if it is full."""
        if history == before:
            return record.version
        if not (live := await record.store(self._client, history)):
            return None
        self._jobs.remember(live)
        job = record.spec.job
        if history.restarts_since(before) and not history.verdict:
            self._reporter.restarted(job, history.setback)
        if history.verdict or history.restarts_since(before):
            for replica in [replica for replica in replicas if replica.failure][:5]:
                assert replica.exit
                pod = f"{record.namespace}.{job.pod_name(replica.name)}"
                self._reporter.event(
                    job, "ExitedWithCode", f"Pod: {pod} exited with code {replica.exit.code}"
                )
        return str(live["metadata"]["resourceVersion"])

    async def _report(
        self, record: Record, version: str, decision: Decision, replicas: list[Replica]
    ) -> None:
        job, old, now = record.spec.job, record.status, time.time()
        status = job_status(job, old, decision, replicas, now)
        if decision.wait == QUEUED:
            status.setdefault("lastReconcileTime", format_time(now))
        if status != old:
            path = JOBS.path(record.namespace, record.name, "status")
            self._jobs.remember(await self._client.replace_part(path, version, "status", status))
            self._reporter.status_changed(job, old, status, decision)
            if not old.get("conditions"):
                self._fleet.warn_of_overrides(job)

    async def _bring_up(self, record: Record, decision: Decision) -> float | None:
        """Returns when to try again."""
        job, known = record.spec.job, self._obstacles.get(record.uid)
        if known and time.time() < known.retry_at:
            return known.retry_at
        try:
            wait, retry_at = await self._fleet.bring_up(job, decision), 0.0
        except Refused as refused:
            # Training can do without its autoscaler.
            wait = Wait(str(refused)) if refused.kind == AUTOSCALERS.kind else refusal(str(refused))
            retry_at = time.time() + min(2 ** (known.tries if known else 0) / 2, _LONGEST_RETRY)
            if not known or known.wait != wait:
                reason = f"FailedCreate{refused.kind}"
                self._reporter.event(job, reason, f"Error creating: {refused}", warning=True)
        if wait:
            self._obstacles[record.uid] = _Obstacle(
                wait, retry_at, min(known.tries + 1, 8) if known else 1
            )
        else:
            self._obstacles.pop(record.uid, None)
        has_changed = wait != (known.wait if known else None)
        return time.time() if has_changed else retry_at or None


def _spared_until(job: Job, history: History) -> float:
    """Kubeflow's operator declares success while workers run. They keep their time to finish."""
    succeeded = history.verdict and history.verdict.succeeded and job.settings.success == "all"
    return history.ended_at + job.settings.finish_timeout if succeeded else 0
