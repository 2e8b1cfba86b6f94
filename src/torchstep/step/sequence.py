"""The course of a step on a cluster: submit or adopt, follow, stop, record, release."""

from abc import ABC, abstractmethod

from torchstep.job.diagnosis.results import Outcome
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.spec.problems import Json
from torchstep.step.cluster import ClusterStep, StepEnded
from torchstep.step.ending import release, stop_job


class StepSequence(ABC):
    """A front end fills in the parts that are its own."""

    def __init__(self, step: ClusterStep) -> None:
        self.step = step

    @abstractmethod
    async def begin(self) -> None:
        """Submit the job, or adopt it."""

    async def follow(self) -> Outcome:
        return await self.step.follow()

    @abstractmethod
    def verdict_on(self, error: Exception) -> Verdict:
        """How an error ends the step. To leave the job as it is, raise the error."""

    async def announce(self, outcome: Outcome) -> None:  # noqa: B027
        """The outcome is known, and the job is about to be stopped."""

    def lasting_owner(self) -> Json | None:
        """What the ended job and its logs belong to from now on."""
        return None

    @abstractmethod
    async def record(self, outcome: Outcome) -> None:
        """Hand the outcome over. Return once the job is no longer needed as evidence."""

    async def run(self) -> None:
        outcome = await self._outcome()
        await self.announce(outcome)
        watch, state = self.step.watch, self.step.state
        # Before the outcome is out: on that, a workflow may delete the job's owner, and us.
        if watch and state and outcome.verdict.ending != Ending.DETACHED:
            try:
                await stop_job(watch, state, self.lasting_owner())
            except Exception as error:  # The outcome has to get out all the same.
                verdict = outcome.verdict.with_note(f"The job could not be stopped: {error}")
                outcome = outcome._replace(verdict=verdict)
        await self.record(outcome)
        if watch and state:
            await release(watch, state)

    async def _outcome(self) -> Outcome:
        try:
            await self.begin()
            return await self.follow()
        except StepEnded as ended:
            return Outcome(self.step.job_name, ended.verdict, ended.results)
        except Exception as error:
            return Outcome(self.step.job_name, self.verdict_on(error), {})
