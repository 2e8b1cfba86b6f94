"""Steps for a caller that asks now and then, and cannot wait for long.

Each job is followed between the questions, so a failure frees its GPUs at once and time limits
hold. A question about a job that we do not know, as after a restart, adopts it.
"""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from torchstep.job.diagnosis.results import Outcome
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.lifecycle.phase import Phase
from torchstep.job.spec.kind import Kind
from torchstep.job.spec.model import Job
from torchstep.kube.client import connect
from torchstep.kube.clock import Clock
from torchstep.kube.errors import ClusterError
from torchstep.kube.resources import Resource
from torchstep.step.cluster import ClusterStep
from torchstep.step.sequence import StepSequence
from torchstep.step.state import JobState
from torchstep.step.task_attempt import TaskAttempt
from torchstep.step.watch import JobWatch, Watches

log = logging.getLogger(__name__)

_UNASKED = 60 * 60
"""How long an outcome waits to be asked for, before its job's TTL may take effect."""
_REMEMBERED = 10 * 60
"""How long it is kept after that, in case the answer was lost."""

Begin = Callable[[ClusterStep, JobWatch], Awaitable[None]]


class Followed(StepSequence):
    """A step, and what is known of it."""

    def __init__(self, find_watch: Callable[[], Awaitable[JobWatch]], begin: Begin) -> None:
        super().__init__(ClusterStep(self))
        self._find_watch, self._begin = find_watch, begin
        self.phase, self.message = Phase.WAITING, "Kubernetes' API server has not answered yet."
        self.outcome: Outcome | None = None
        self.settled = asyncio.Event()
        """Set once the job has been seen, or will not be."""
        self.told = asyncio.Event()
        self.task: asyncio.Task[None] | None = None

    def progress(self, phase: Phase, message: str) -> None:
        self.phase, self.message = phase, message
        if self.step.state:
            self.settled.set()

    def output(self, replica: str, data: bytes) -> None:
        """No logs are read."""

    async def begin(self) -> None:
        await self._begin(self.step, await self._find_watch())

    def verdict_on(self, error: Exception) -> Verdict:
        """An error is no outcome, since the job may be running. The next question starts afresh."""
        raise error

    async def record(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.settled.set()
        if watch := self.step.watch:
            await watch.clock.wait(self.told, watch.clock.now() + _UNASKED)


class BackgroundSteps:
    """No call takes more than `patience` seconds. The connection lasts as long as the process."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._steps: dict[str, Followed] = {}
        self._resources, self._connecting = contextlib.AsyncExitStack(), asyncio.Lock()
        self._watches: Watches | None = None

    async def start(self, job: Job, namespace: str, attempt: TaskAttempt) -> Verdict | None:
        """Submit or adopt a job that `attempt` has prepared. Returns why not, if not."""

        async def submit(step: ClusterStep, watch: JobWatch) -> None:
            await attempt.stop_predecessors(watch)
            await step.submit(watch, job, None)

        followed = await self._follow(job.kind, namespace, attempt.step, submit)
        if followed.step.job:
            return None
        if followed.outcome:
            return followed.outcome.verdict
        if followed.settled.is_set():
            return Verdict(Ending.INVALID, followed.message)
        # Nobody would follow a job that came about later.
        followed.step.cancel(verdict := Verdict(Ending.NEVER_STARTED, followed.message))
        return verdict

    async def look(self, kind: Kind, namespace: str, name: str, step_id: str) -> Followed:
        async def adopt(step: ClusterStep, watch: JobWatch) -> None:
            await step.adopt(watch, name, step_id)

        followed = await self._follow(kind, namespace, step_id, adopt)
        if followed.outcome:
            followed.told.set()
        return followed

    async def remove(self, kind: Kind, namespace: str, name: str, step_id: str) -> None:
        """Raises if the job may still be there."""

        async def delete() -> None:
            client, path = (await self._connected()).client, Resource.of(kind).path(namespace, name)
            if (live := await client.find(path)) and JobState.of(kind, live).step == step_id:
                await client.delete(path, live["metadata"]["uid"])

        await asyncio.wait_for(delete(), self._patience)

    async def _connected(self) -> Watches:
        async with self._connecting:
            if self._watches is None:
                client = await self._resources.enter_async_context(connect())
                self._watches = Watches(client, Clock())
        return self._watches

    async def _follow(self, kind: Kind, namespace: str, step_id: str, begin: Begin) -> Followed:
        async def find_watch() -> JobWatch:
            return await (await self._connected()).of(kind, namespace)

        if (followed := self._steps.get(step_id)) is None:
            followed = self._steps[step_id] = Followed(find_watch, begin)
            followed.task = asyncio.create_task(self._run(followed, namespace))
            followed.task.add_done_callback(lambda _: self._steps.pop(step_id))
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(followed.settled.wait(), self._patience)
        return followed

    async def _run(self, followed: Followed, namespace: str) -> None:
        try:
            await followed.run()
            if followed.step.watch:
                await followed.step.watch.clock.sleep(_REMEMBERED)
        except ClusterError as error:
            log.warning("A job in %s cannot be followed: %s", namespace, error)
            followed.message = str(error)
        except Exception as error:
            log.exception("A step in %s failed unexpectedly", namespace)
            followed.message = f"torchstep failed with {type(error).__name__}."
        finally:
            followed.settled.set()
