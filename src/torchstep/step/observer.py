"""What a step and its front end know of each other."""

from typing import Protocol

from torchstep.job.lifecycle import Phase
from torchstep.job.results import Outcome


class Observer(Protocol):
    def progress(self, phase: Phase, message: str) -> None:
        """The job's phase or its explanation has changed."""

    def output(self, replica: str, data: bytes) -> None:
        """A replica printed something. Empty data marks the end of a run."""


class Step(Protocol):
    """A job, local or on a cluster, for a caller that blocks."""

    def run(self) -> Outcome: ...

    def cancel(self, reason: str) -> None:
        """Make `run` stop the job and return. Safe in a signal handler or another thread."""
