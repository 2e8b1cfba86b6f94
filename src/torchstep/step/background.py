"""Steps for a caller that asks now and then, and cannot wait for long.

Each job is followed between the questions, so a failure frees its GPUs at once and time limits
hold. A question about a job that we do not know, as after a restart, adopts it.
"""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from torchstep.job.kinds import Kind
from torchstep.job.lifecycle import Phase
from torchstep.job.model import Job
from torchstep.job.results import Outcome
from torchstep.job.state import JobState
from torchstep.job.verdict import Ending, Verdict
from torchstep.kube.client import connect
from torchstep.kube.errors import ClusterError
from torchstep.kube.resources import Resource
from torchstep.step.attempt import Attempt
from torchstep.step.cluster import DELETED, ClusterStep, StepEnded
from torchstep.step.ending import halt, release
from torchstep.step.watch import JobWatch, Watches

log = logging.getLogger(__name__)

_UNASKED = 60 * 60
"""How long an outcome waits to be asked for, before its job's TTL may take effect."""
_REMEMBERED = 10 * 60
"""How long it is kept after that, in case the answer was lost."""

Begin = Callable[[ClusterStep, JobWatch], Awaitable[Job]]


class Followed:
    """What is known of a step."""

    def __init__(self) -> None:
        self.phase, self.message = Phase.WAITING, "Kubernetes' API server has not answered yet."
        self.outcome: Outcome | None = None
        self.step = ClusterStep(self)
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


class BackgroundSteps:
    """No call takes more than `patience` seconds. The connection lasts as long as the process."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._steps: dict[str, Followed] = {}
        self._resources, self._connecting = contextlib.AsyncExitStack(), asyncio.Lock()
        self._watches: Watches | None = None

    async def start(self, job: Job, namespace: str, attempt: Attempt) -> Verdict | None:
        """Submit or adopt a job that `attempt` has prepared. Returns why not, if not."""

        async def submit(step: ClusterStep, watch: JobWatch) -> Job:
            await attempt.stop_predecessors(watch)
            return await step.submit(watch, job, None)

        followed = await self._follow(job.kind, namespace, attempt.step, submit)
        if followed.step.state:
            return None
        if followed.outcome:
            return followed.outcome.verdict
        if followed.settled.is_set():
            return Verdict(Ending.INVALID, followed.message)
        # Nobody would follow a job that came about later.
        followed.step.cancel(verdict := Verdict(Ending.NEVER_STARTED, followed.message))
        return verdict

    async def look(self, kind: Kind, namespace: str, name: str, step_id: str) -> Followed:
        async def adopt(step: ClusterStep, watch: JobWatch) -> Job:
            job = await step.adopt(watch, name)
            if step.state and step.state.step != step_id:  # Its successor, under a kept name.
                step.state = None
                raise StepEnded(DELETED)
            return job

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
                self._watches = Watches(await self._resources.enter_async_context(connect()))
        return self._watches

    async def _follow(self, kind: Kind, namespace: str, step_id: str, begin: Begin) -> Followed:
        if (followed := self._steps.get(step_id)) is None:
            followed = self._steps[step_id] = Followed()
            followed.task = asyncio.create_task(self._run(followed, kind, namespace, begin))
            followed.task.add_done_callback(lambda _: self._steps.pop(step_id))
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(followed.settled.wait(), self._patience)
        return followed

    async def _run(self, followed: Followed, kind: Kind, namespace: str, begin: Begin) -> None:
        """An error is no outcome, since the job may be running. The next question starts afresh."""
        try:
            watch = await (await self._connected()).of(kind, namespace)
            await _see_through(followed, watch, await begin(followed.step, watch))
        except StepEnded as ended:
            followed.outcome = Outcome("", ended.verdict, {})
        except ClusterError as error:
            log.warning("A job in %s cannot be followed: %s", namespace, error)
            followed.message = str(error)
        except Exception as error:
            log.exception("A step in %s failed unexpectedly", namespace)
            followed.message = f"torchstep failed with {type(error).__name__}."
        finally:
            followed.settled.set()


async def _see_through(followed: Followed, watch: JobWatch, job: Job) -> None:
    outcome = await followed.step.follow(watch, job)
    state = followed.step.state
    assert state
    await halt(watch, state, None)
    followed.outcome = outcome
    followed.settled.set()
    with contextlib.suppress(asyncio.TimeoutError):
        await asyncio.wait_for(followed.told.wait(), _UNASKED)
    await release(watch, state)
    await asyncio.sleep(_REMEMBERED)
