"""A step's job on a cluster: creating or adopting it, and following it to its verdict."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from functools import partial

from torchstep.job.diagnosis.results import Outcome, conclude
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.diagnosis.wording import sentences
from torchstep.job.kinds import PYTORCH
from torchstep.job.lifecycle.phase import Phase
from torchstep.job.lifecycle.waiting import FIXABLE_LIMIT
from torchstep.job.render.submission import HELD_STAND_INS, to_hold_back
from torchstep.job.render.supervisor import supervised_job
from torchstep.job.spec import keys
from torchstep.job.spec.kind import MAX_REPLICAS
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import Json, dig
from torchstep.job.spec.units import format_duration
from torchstep.job.validation.checks import check_job
from torchstep.job.validation.live import read_live_job
from torchstep.kube.errors import ApiError, backoff, persistently
from torchstep.step.assessment import Action, Assessment, Memory, Observation
from torchstep.step.judge import assess
from torchstep.step.observer import Observer
from torchstep.step.state import JobState
from torchstep.step.watch import JobWatch
from torchstep.supervisor.packing import program

DELETED = Verdict(Ending.CANCELLED, "The job was deleted while its step was waiting for it.")


class StepEnded(Exception):
    """The step is over without a job to follow."""

    def __init__(self, verdict: Verdict, results: Json | None = None) -> None:
        super().__init__(verdict.summary())
        self.verdict, self.results = verdict, results or {}


class ClusterStep:
    """`submit` or `adopt`, then `follow`. `StepSequence` does that, and what comes after."""

    def __init__(self, observer: Observer) -> None:
        self.job_name = ""
        self.watch: JobWatch | None = None
        self.state: JobState | None = None
        self.job: Job | None = None
        """As it is on the cluster, with every edit."""
        self._observer, self._remark = observer, ""
        self._cancelled: Verdict | None = None
        self.cancelled, self._wake = asyncio.Event(), asyncio.Event()

    def cancel(self, verdict: Verdict) -> None:
        """End the step with this verdict. No request is cut short, so no job goes unnoticed."""
        self._cancelled = self._cancelled or verdict
        self.cancelled.set()
        self._wake.set()

    async def unless_cancelled(self, work: Awaitable[object]) -> None:
        """Wait for something that must come before the job is submitted."""
        task = asyncio.ensure_future(work)
        task.add_done_callback(lambda _: self._wake.set())
        try:
            while not (task.done() or self._cancelled):
                await self._wake.wait()
                self._wake.clear()
            if self._cancelled:
                raise StepEnded(self._cancelled)
            task.result()
        finally:
            task.cancel()

    async def submit(self, watch: JobWatch, job: Job, owner: Json | None) -> None:
        """Create a job made by `for_submission`, or adopt it if this step has already."""
        # We cannot know which operator will run it. Ours replaces this supervisor with its own.
        manifest = supervised_job(job, program).manifest
        metadata = {**job.metadata, "ownerReferences": [owner]} if owner else job.metadata
        body, clock = {**manifest, "metadata": metadata}, watch.clock
        self.job_name, began, failures = job.name, clock.now(), 0
        while not self._cancelled:
            try:
                created = await watch.client.create(watch.path(), body, fieldValidation="Strict")
                return self._accept(watch, created)
            except ApiError as error:
                # A create whose answer was lost may have happened.
                if error.status == 409 or error.is_transient:
                    existing = await persistently(partial(watch.client.find, watch.path(job.name)))
                    if existing and _is_own(job, JobState.of(watch.kind, existing)):
                        return self._accept(watch, existing)
                self._report_refusal(job, error, clock.now() - began)
            await clock.wait(self._wake, clock.now() + backoff(failures))
            self._wake.clear()
            failures += 1
        raise StepEnded(self._cancelled)

    async def adopt(self, watch: JobWatch, name: str, step_id: str) -> None:
        existing = await persistently(partial(watch.client.find, watch.path(name)))
        # Under a kept name, another step's job may have taken its place.
        if existing is None or JobState.of(watch.kind, existing).step != step_id:
            raise StepEnded(DELETED)
        self._accept(watch, existing)

    async def follow(self, on_change: Callable[[], None] = lambda: None) -> Outcome:
        """`on_change` is called whenever the job or its pods may have changed."""
        assert self.watch
        with self.watch.listening(self.job_name, self._wake):
            return await self._follow(self.watch, on_change)

    def _accept(self, watch: JobWatch, live: Json) -> None:
        watch.jobs.remember(live)
        self.watch, self.state = watch, JobState.of(watch.kind, live)
        read = read_live_job(watch.kind, live, self.job)
        self._remark = read.remark
        if read.is_whole:
            self.job = read.job
        elif self.job:  # The pods are still those of the templates that we last understood.
            sizes = watch.kind.role_sizes(live["spec"])
            roles = {
                name: {**role, "replicas": min(sizes.get(name) or 1, MAX_REPLICAS)}
                for name, role in watch.kind.role_specs(self.job.spec).items()
            }
            self.job = read.job.with_spec(watch.kind.with_role_specs(read.job.spec, roles))
        else:  # As after a change by an admission webhook.
            raise StepEnded(Verdict(Ending.INVALID, f"The job is invalid:\n{read.fault}"))
        self.job_name = self.state.name

    def _report_refusal(self, job: Job, error: ApiError, waited: float) -> None:
        """Ends the step unless the refusal may pass."""
        is_queued = "exceeded quota" in str(error)
        if not (error.is_transient or error.status == 409 or is_queued):
            # The cluster names an unknown field, but not where it belongs.
            fixes = [p for p in check_job(job.manifest)[1] if p.field in str(error)]
            note = "\n".join([f"The cluster refused the job: {error}", *map(str, fixes)])
            raise StepEnded(Verdict(Ending.INVALID, note))
        limit = job.settings.start_timeout
        limit = FIXABLE_LIMIT if limit is None and not is_queued else limit
        if limit is not None and waited >= limit:
            note = f"The job could not be submitted within {format_duration(limit)}: {error}"
            raise StepEnded(Verdict(Ending.NEVER_STARTED, note))
        self._observer.progress(Phase.WAITING, f"The job cannot be submitted yet: {error}")

    async def _follow(self, watch: JobWatch, on_change: Callable[[], None]) -> Outcome:
        assert self.state
        uid, name = self.state.uid, self.job_name
        memory, reported, is_fresh = Memory(), None, False
        await self._repair(watch)
        state = watch.jobs.get(watch.namespace, name)
        while True:
            self._wake.clear()
            # A job that we have suspended must not be left like that.
            if self._cancelled and not (
                self._cancelled.ending == Ending.DETACHED and self.state.is_resizing
            ):
                return Outcome(name, self._cancelled, {})
            if state and state.uid == uid and state.revision != self.state.revision:
                state, memory = await self._read_edit(watch), memory.after_edit()
            assert self.job
            on_change()
            replicas = await watch.pods.replicas(uid)
            if state and state.history is None:  # Our operator reads them itself.
                replicas = await watch.pods.with_live_output(uid, replicas)
            if state and state.uid == uid and not (state.deleting and not state.finished):
                self.state, around, now = state, watch.surroundings(state), watch.clock.now()
                seen = assess(Observation(self.job, state, replicas, around, now), memory)
            else:
                seen = Assessment.ended(memory, DELETED)
            if seen.verdict and is_fresh:
                return conclude(self.job, seen.verdict, replicas)
            # Jobs and pods arrive on different watches, so nothing is done on the caches' word.
            if not is_fresh and (seen.verdict or seen.action):
                state, is_fresh = await persistently(partial(watch.refresh, name)), True
                continue
            memory, is_fresh = seen.memory, False
            blind = watch.jobs.error or watch.pods.cache.error
            message = f"The job cannot be watched: {blind}" if blind else seen.message
            news = seen.phase, sentences(self._remark, message)
            if news != reported:
                self._observer.progress(*news)
                reported = news
            if seen.action:
                await self._act(watch, seen.action)
            await watch.clock.wait(self._wake, seen.wake_at)
            state = watch.jobs.get(watch.namespace, name)

    async def _read_edit(self, watch: JobWatch) -> JobState | None:
        """The cache holds no specs, since most of a namespace's jobs may be no concern of ours."""
        assert self.state
        live = await persistently(partial(watch.client.find, watch.path(self.job_name)))
        if not live or live["metadata"]["uid"] != self.state.uid:
            return None
        self._accept(watch, live)
        await self._repair(watch)
        return self.state

    async def _repair(self, watch: JobWatch) -> None:
        """What a step changes in its job at submission has to follow the job's edits."""
        job, state = self.job, self.state
        assert job and state
        if state.finished:
            return
        if held := to_hold_back(job.kind.run_policy(job.spec)):
            annotations = {keys.HELD_POLICY: json.dumps(state.held_policy | held)}
            policy = {field: HELD_STAND_INS[field] for field in held}
            await watch.patch(state, {"annotations": annotations}, spec={"runPolicy": policy})
        written = dig(job.lead.role.template, "metadata", "annotations") or {}
        if not (sizes := PYTORCH.size_annotations(job)).items() <= written.items():
            role = {"template": {"metadata": {"annotations": sizes}}}
            await watch.patch(
                state, {}, spec=PYTORCH.with_role_specs({}, {job.lead.role.name: role})
            )

    async def _act(self, watch: JobWatch, action: Action) -> None:
        assert self.state
        if action == Action.PROBE_OPERATOR:
            await watch.patch(self.state, {"annotations": {keys.PROBE: "true"}})
            return
        suspend = action == Action.SUSPEND_FOR_RESIZE
        annotations = {keys.RESIZING: "true" if suspend else None}
        spec = {"runPolicy": {"suspend": suspend}}
        await watch.patch(self.state, {"annotations": annotations}, spec=spec)
        self.state = self.state._replace(is_resizing=suspend)


def _is_own(job: Job, existing: JobState) -> bool:
    """Ends the step if the name is another's for good."""
    if existing.step == job.metadata["labels"][keys.STEP_ID]:
        return True
    if existing.deleting:
        return False
    note = (
        f"{job.kind.name} {existing.namespace}/{job.name} exists and is not this step's. "
        "Delete it, or remove the annotation torchstep/keep-name."
    )
    raise StepEnded(Verdict(Ending.INVALID, note))
