"""A step whose job runs on a cluster, under Kubeflow's operator or ours."""

import asyncio
import contextlib
import time
from functools import partial

from torchstep.job import marks
from torchstep.job.checks import check_job
from torchstep.job.following import Assessment, Memory, assess
from torchstep.job.kinds import PYTORCH
from torchstep.job.lifecycle import Phase
from torchstep.job.model import Job
from torchstep.job.problems import Json
from torchstep.job.results import Outcome, conclude
from torchstep.job.salvage import essentials, salvage
from torchstep.job.state import JobState
from torchstep.job.units import format_duration
from torchstep.job.verdict import Ending, Verdict
from torchstep.job.waiting import FIXABLE_LIMIT
from torchstep.kube.errors import ApiError, backoff, persistently
from torchstep.kube.logs import JobLogs
from torchstep.step.observer import Observer
from torchstep.step.watch import JobWatch

DELETED = Verdict(Ending.CANCELLED, "The job was deleted while its step was waiting for it.")


class StepEnded(Exception):
    """The step is over without a job to follow."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.summary)
        self.verdict = verdict


class ClusterStep:
    """`submit` or `adopt`, then `follow`. Stopping the job afterwards is `ending.halt`."""

    def __init__(self, observer: Observer) -> None:
        self.state: JobState | None = None
        """The job as last seen."""
        self._observer = observer
        self._cancelled: Verdict | None = None
        self._wake = asyncio.Event()

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled is not None

    def cancel(self, verdict: Verdict) -> None:
        """End the step with this verdict. No request is cut short, so no job goes unnoticed."""
        self._cancelled = self._cancelled or verdict
        self._wake.set()

    async def submit(self, watch: JobWatch, job: Job, owner: Json | None) -> Job:
        """Create a job made by `for_submission`, or adopt it if this step has already."""
        metadata = {**job.metadata, "ownerReferences": [owner]} if owner else job.metadata
        body, began, failures = {**job.manifest, "metadata": metadata}, time.time(), 0
        while not self._cancelled:
            try:
                return self._accept(
                    watch, await watch.client.create(watch.path(), body, fieldValidation="Strict")
                )
            except ApiError as error:
                # A create whose answer was lost may have happened.
                if error.status == 409 or error.is_transient:
                    existing = await persistently(partial(watch.client.find, watch.path(job.name)))
                    if existing and (adopted := self._adopt_own(watch, job, existing)):
                        return adopted
                self._bear(job, error, time.time() - began)
            await self._sleep(time.time() + backoff(failures))
            failures += 1
        raise StepEnded(self._cancelled)

    async def adopt(self, watch: JobWatch, name: str) -> Job:
        existing = await persistently(partial(watch.client.find, watch.path(name)))
        if existing is None:
            raise StepEnded(DELETED)
        return self._accept(watch, existing)

    async def follow(self, watch: JobWatch, job: Job, logs: JobLogs | None = None) -> Outcome:
        with watch.listening(job.name, self._wake):
            return await self._follow(watch, job, logs)

    def _accept(self, watch: JobWatch, live: Json) -> Job:
        watch.jobs.remember(live)
        self.state = JobState.of(watch.kind, live)
        salvaged = salvage(watch.kind, essentials(watch.kind, live))
        if not salvaged.is_whole:  # As after a change by an admission webhook.
            raise StepEnded(Verdict(Ending.INVALID, f"The job is invalid:\n{salvaged.fault}"))
        return salvaged.job

    def _adopt_own(self, watch: JobWatch, job: Job, existing: Json) -> Job | None:
        state = JobState.of(watch.kind, existing)
        if state.step == job.metadata["labels"][marks.STEP_ID]:
            return self._accept(watch, existing)
        if state.deleting:
            return None
        summary = (
            f"{job.kind.name} {state.namespace}/{job.name} exists and is not this step's. "
            "Delete it, or remove the annotation torchstep/keep-name."
        )
        raise StepEnded(Verdict(Ending.INVALID, summary))

    def _bear(self, job: Job, error: ApiError, waited: float) -> None:
        """Report a refusal that may pass, or end the step."""
        is_queued = "exceeded quota" in str(error)
        if not (error.is_transient or error.status == 409 or is_queued):
            # The cluster names an unknown field, but not where it belongs.
            fixes = [p for p in check_job(job.manifest)[1] if p.field in str(error)]
            summary = "\n".join([f"The cluster refused the job: {error}", *map(str, fixes)])
            raise StepEnded(Verdict(Ending.INVALID, summary))
        limit = job.settings.start_timeout
        limit = FIXABLE_LIMIT if limit is None and not is_queued else limit
        if limit is not None and waited >= limit:
            summary = f"The job could not be submitted within {format_duration(limit)}: {error}"
            raise StepEnded(Verdict(Ending.NEVER_STARTED, summary))
        self._observer.progress(Phase.WAITING, f"The job cannot be submitted yet: {error}")

    async def _follow(self, watch: JobWatch, job: Job, logs: JobLogs | None) -> Outcome:
        assert self.state
        uid, memory, reported, is_fresh = self.state.uid, Memory(), None, False
        state = watch.jobs.get(watch.namespace, job.name)
        while True:
            self._wake.clear()
            if self._cancelled:
                return Outcome(job.name, self._cancelled, {})
            if logs:
                logs.update()
            replicas = await watch.pods.replicas(uid)
            if state and state.uid == uid and not (state.deleting and not state.finished):
                self.state, job = state, _as_edited(job, state)
                seen = assess(job, state, replicas, watch.signs(state), memory, time.time())
            else:
                seen = Assessment(memory, Phase.FAILED, verdict=DELETED)
            if seen.verdict and is_fresh:
                return conclude(job, seen.verdict, replicas)
            # Jobs and pods arrive on different watches, so no verdict rests on the caches alone.
            if is_fresh := seen.verdict is not None:
                state = await persistently(partial(watch.refresh, job.name))
                continue
            memory = seen.memory
            blind = watch.jobs.error or watch.pods.cache.error
            message = f"The job cannot be watched: {blind}" if blind else seen.message
            if reported != (reported := (seen.phase, message)):
                self._observer.progress(seen.phase, message)
            await self._sleep(seen.wake_at)
            state = watch.jobs.get(watch.namespace, job.name)

    async def _sleep(self, until: float | None) -> None:
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(self._wake.wait(), until and until - time.time())


def _as_edited(job: Job, state: JobState) -> Job:
    """A queue may suspend a live job, and an autoscaler resize it."""
    if state.suspended != job.suspended:
        job = job.with_run_policy(suspend=state.suspended)
    sizes = {name: size for name, size in state.sizes.items() if size}
    if (
        job.kind is PYTORCH
        and sizes
        and sizes != {name: role.replicas for name, role in job.roles.items()}
    ):
        job = job.resized(sizes)
    return job
