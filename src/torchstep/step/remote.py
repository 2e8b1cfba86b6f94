"""A step on a cluster for a caller that blocks, with the same interface as a local one."""

import asyncio
import contextlib
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from torchstep.job.lifecycle import Phase
from torchstep.job.model import Job
from torchstep.job.problems import Json
from torchstep.job.results import Outcome
from torchstep.job.submission import for_submission, step_id
from torchstep.job.verdict import Ending, Verdict
from torchstep.kube.client import connect
from torchstep.kube.errors import persistently
from torchstep.kube.logs import JobLogs
from torchstep.kube.resources import PODS
from torchstep.step.attempt import Attempt
from torchstep.step.cluster import ClusterStep, StepEnded
from torchstep.step.ending import halt, release
from torchstep.step.observer import Observer
from torchstep.step.tether import Tether
from torchstep.step.watch import JobWatch, Watches

LEFT_RUNNING = Verdict(Ending.DETACHED, "It goes on without us.")


class Launcher(NamedTuple):
    """The pod in which one attempt of a pipeline's task waits for its job."""

    pod_name: str
    orphan_timeout: int
    """For how many seconds the job may outlive it. With 0, until the pod is deleted."""


class RemoteStep:
    """Raises `NoCluster` or `ApiError` if the cluster cannot be used at all.

    With a `launcher`, the job replaces those of earlier attempts and does not outlive us.
    """

    def __init__(
        self,
        job: Job,
        observer: Observer,
        *,
        context: str | None = None,
        detach: bool = False,
        launcher: Launcher | None = None,
    ) -> None:
        self._launcher, self._ended = launcher, asyncio.Event()
        self._job, self._observer, self._context, self._detach = job, observer, context, detach
        self._loop = asyncio.new_event_loop()
        self._step = ClusterStep(observer)

    def cancel(self, reason: str) -> None:
        """Stop the job. Safe in a signal handler or another thread."""
        self._end(Verdict(Ending.CANCELLED, reason))

    def detach(self) -> None:
        """Stop waiting, and leave the job running."""
        self._end(LEFT_RUNNING)

    def run(self) -> Outcome:
        # On a thread of its own, since the caller may have a loop running, as a notebook does.
        with contextlib.closing(self._loop), ThreadPoolExecutor(1) as thread:
            outcome = thread.submit(self._loop.run_until_complete, self._run())
            try:
                return outcome.result()
            except BaseException:
                self.cancel("Interrupted.")
                raise

    def _end(self, verdict: Verdict) -> None:
        with contextlib.suppress(RuntimeError):  # The step is over already.
            self._loop.call_soon_threadsafe(self._step.cancel, verdict)
            self._loop.call_soon_threadsafe(self._ended.set)

    async def _run(self) -> Outcome:
        async with connect(self._context) as client, Watches(client) as watches:
            await client.get("/version")  # A watch would wait in silence for a dead cluster.
            watch = await watches.of(self._job.kind, self._job.namespace or client.namespace)
            if self._launcher:
                return await self._launch(watch, self._launcher)
            job = for_submission(self._job, step_id(secrets.token_hex()), {})
            return await self._submit(watch, job, None, None)

    async def _launch(self, watch: JobWatch, launcher: Launcher) -> Outcome:
        client, report = watch.client, self._observer.progress
        path = PODS.path(client.namespace, launcher.pod_name)
        own = (await persistently(partial(client.get, path)))["metadata"]
        attempt = Attempt.in_pod(own)
        job = attempt.prepare(self._job)
        await attempt.stop_predecessors(watch)
        await attempt.outwait_predecessors(watch, report, self._ended)
        # An owner in another namespace would count as missing.
        is_near = watch.namespace == client.namespace
        pod = PODS.reference(own["name"], own["uid"]) if is_near else None
        if self._ended.is_set() or not launcher.orphan_timeout:
            return await self._submit(watch, job, pod, pod)
        tether = Tether(watch, f"torchstep-{attempt.step}", launcher.orphan_timeout, report)
        async with tether.held(pod) as owner:
            return await self._submit(watch, job, owner, pod)

    async def _submit(
        self, watch: JobWatch, job: Job, owner: Json | None, keeper: Json | None
    ) -> Outcome:
        job.metadata["namespace"] = watch.namespace
        try:
            job = await self._step.submit(watch, job, owner)
        except StepEnded as ended:
            return Outcome(job.name, ended.verdict, {})
        if self._detach:
            self._step.cancel(LEFT_RUNNING)
        return await self._see_through(watch, job, keeper)

    async def _see_through(self, watch: JobWatch, job: Job, keeper: Json | None) -> Outcome:
        step, outcome = self._step, None
        assert step.state
        logs = JobLogs(watch.client, watch.pods, step.state.uid, self._observer.output)
        try:
            self._observer.progress(
                Phase.WAITING, f"Created {job.kind.name} {watch.namespace}/{job.name}."
            )
            outcome = await step.follow(watch, job, logs)
            if outcome.verdict.ending not in (Ending.DETACHED, Ending.CANCELLED):
                await logs.finish()  # Before the job's end takes the logs with it.
            for replica, error in logs.errors.items():
                self._observer.progress(
                    Phase.RUNNING, f"The log of {replica} is incomplete: {error}"
                )
            return outcome
        finally:
            logs.close()
            if not outcome or outcome.verdict != LEFT_RUNNING:
                # A cancelled launcher has under a second: enough for one request, the deletion.
                await halt(watch, step.state, keeper if outcome and not step.is_cancelled else None)
            await release(watch, step.state)
