"""The collector's process: it follows one job to its end, and then lets Argo's executor upload."""

import asyncio
import contextlib
import json
import os
import socket
from functools import partial
from pathlib import Path

from torchstep.argo.collector.deliveries import Deliveries, Sight
from torchstep.argo.collector.log_file import LogFile
from torchstep.argo.collector.plan import ARGO, RECEIVED, UNITED, Plan, Report
from torchstep.argo.collector.pod_state import CollectorPod
from torchstep.job.diagnosis.replica import Replica
from torchstep.job.diagnosis.wording import describe_cause
from torchstep.job.kinds import PYTORCH, kind_of
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import Json
from torchstep.job.spec.records import encode
from torchstep.job.validation.live import read_live_job
from torchstep.kube.cache import Cache
from torchstep.kube.client import Client, connect
from torchstep.kube.errors import persistently
from torchstep.kube.logs import JobLogs
from torchstep.kube.pod_cache import PodCache
from torchstep.kube.resources import PODS, TASK_RESULTS, Resource
from torchstep.step.file_server import serve_files
from torchstep.step.state import JobState

_STOP_MARGIN = 10
"""How long after its grace period a stopped pod may take to end."""
_LAST_READ = 30
_OWNER_CHECK = 30
_REPLACED = "This step's log collector was replaced. The logs of pods that are gone are missing."


class Collection:
    def __init__(self, client: Client, plan: Plan, folder: Path) -> None:
        self._client, self._plan, self._folder = client, plan, folder
        self._kind = kind_of({"apiVersion": plan.api_version, "kind": plan.kind}) or PYTORCH
        self._changed, self._is_over = asyncio.Event(), asyncio.Event()
        self._job: Job | None = None
        self._state: JobState | None = None
        self._replicas: dict[str, Replica] = {}
        self._logs: JobLogs | None = None
        self._main = folder / ARGO / "ctr" / "main"
        for each in (self._main, folder / RECEIVED):
            each.mkdir(parents=True, exist_ok=True)
        self._log = LogFile(str(self._main / "combined"))
        self.deliveries = Deliveries(plan.outputs, str(folder / RECEIVED))

        def wake(*_: object) -> None:
            self._changed.set()

        jobs, ours = Resource.of(self._kind), f"metadata.name={plan.pod_name}"
        self._pods = PodCache(client, self._kind, plan.job_namespace, wake, plan.job_name)
        self._jobs: Cache[Json] = Cache(
            client,
            jobs,
            plan.job_namespace,
            dict,
            wake,
            fieldSelector=f"metadata.name={plan.job_name}",
        )
        self._own_pod: Cache[CollectorPod] = Cache(
            client, PODS, client.namespace, CollectorPod.of, wake, fieldSelector=ours
        )

    async def run(self) -> Report:
        for ready in (self._jobs.ready, self._pods.ready, self._own_pod.ready):
            await ready()
        if self._plan.is_replacement:
            self._log.say(_REPLACED)
        following, finishing = map(asyncio.create_task, (self._follow(), self._finish()))
        done, _ = await asyncio.wait([following, finishing], return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
        return finishing.result()

    def start_upload(self, report: Report, report_file: Path) -> None:
        report_file.write_text(json.dumps(encode(report), ensure_ascii=False), "utf-8", "replace")
        (self._main / "exitcode").write_text("0")

    async def _follow(self) -> Report:
        while True:
            self._changed.clear()
            self._look()
            with contextlib.suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._changed.wait(), None if self._job else _OWNER_CHECK)
            # With no job to follow, only this shows that the workflow has ended without a plugin.
            if not self._changed.is_set():
                path = TASK_RESULTS.path(self._client.namespace, self._plan.node_id)
                if not await persistently(partial(self._client.find, path)):
                    self._is_over.set()

    def _look(self) -> None:
        is_there = self._read_job()
        if any(pod.outcome for pod in self._own_pod) or (self._job and not is_there):
            self._is_over.set()
        if not (self._job and self._state):
            return
        state = self._state
        self._replicas |= {pod.replica.name: pod.replica for pod in self._pods.of(state.uid)}
        has_verdict = bool(state.history and state.history.verdict)
        is_ending = self._is_over.is_set() or state.finished or has_verdict
        self.deliveries.see(Sight(self._job, state.history, dict(self._replicas), is_ending))
        if self._plan.keeps_log:
            self._logs = self._logs or JobLogs(
                self._client, self._pods, state.uid, self._log.output
            )
            self._logs.update()

    def _read_job(self) -> bool:
        live = self._jobs.get(self._plan.job_namespace, self._plan.job_name)
        if not live or (state := JobState.of(self._kind, live)).step != self._plan.step_id:
            return False
        before, self._state = self._state, state
        if not before or before.revision != state.revision:
            read = read_live_job(self._kind, live, self._job)
            self._job = read.job if read.is_whole else self._job
        restarts = before.history.restarts if before and before.history else 0
        if state.history and state.history.restarts > restarts and state.history.restart_cause:
            cause = describe_cause(state.history.restart_cause)
            self._log.say(f"Restart {state.history.restarts}. {cause}")
        return not state.deleting

    async def _finish(self) -> Report:
        await self._is_over.wait()
        roles = self._job.roles.values() if self._job else ()
        limit = max((role.grace for role in roles), default=0) + _STOP_MARGIN
        waits = [self._finish_log(limit)]
        if self._plan.outputs:
            waits.append(asyncio.to_thread(self.deliveries.await_last, limit))
        await asyncio.gather(*waits)
        outcome = next((pod.outcome for pod in self._own_pod), None)
        if outcome:
            self._log.say(f"{self._plan.job_name}: {outcome.verdict.summary()}")
        succeeded = bool(outcome and outcome.succeeded)
        return self.deliveries.unite(str(self._folder / UNITED), succeeded=succeeded)

    async def _finish_log(self, limit: float) -> None:
        if not self._logs:
            return
        await self._logs.follow_to_end(limit)
        try:
            await asyncio.wait_for(self._logs.finish(), _LAST_READ)
        except asyncio.TimeoutError:
            self._log.say("The end of some logs could not be read in time.")
        for name, error in self._logs.errors.items():
            self._log.say(f"Part of the log of {name} could not be read: {error}")


async def collect(plan: Plan, listener: socket.socket, folder: Path, report_file: Path) -> None:
    """Ends the process."""
    async with connect() as client:
        collection = Collection(client, plan, folder)
        serve_files(listener, plan.token, collection.deliveries.handle)
        report = await collection.run()
        collection.start_upload(report, report_file)
        os._exit(0)  # A thread may be waiting for a replica that is gone.
