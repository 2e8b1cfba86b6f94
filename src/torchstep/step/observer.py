"""What a step tells its front end while it runs."""

from typing import Protocol

from torchstep.job.lifecycle.phase import Phase


class Observer(Protocol):
    def progress(self, phase: Phase, message: str) -> None:
        """The job's phase or its explanation has changed."""

    def output(self, replica: str, data: bytes) -> None:
        """A replica printed something. Empty data marks the end of a run."""
