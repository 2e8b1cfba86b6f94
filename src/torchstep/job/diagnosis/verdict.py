"""How a job ended. A verdict is stored on live jobs: never rename a field."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from torchstep.job.diagnosis.cause import Cause
from torchstep.job.diagnosis.replica import Wait
from torchstep.job.diagnosis.wording import (
    Namer,
    describe_cause,
    describe_wait,
    sentences,
    with_evidence,
)
from torchstep.job.spec.units import format_duration

QUICK_FAILURE = 10 * 60
"""A failure this soon after its start counts towards a crash loop."""


class Ending(str, Enum):
    SUCCEEDED = "Succeeded"
    REPLICA_FAILED = "ReplicaFailed"
    REPLICA_LOST = "ReplicaLost"
    BACKOFF_LIMIT = "BackoffLimitExceeded"
    CRASH_LOOP = "CrashLoop"
    DEADLINE = "DeadlineExceeded"
    FINISH_TIMEOUT = "FinishTimeout"
    NEVER_STARTED = "NeverStarted"
    BAD_RESULTS = "BadResults"
    CANCELLED = "Cancelled"
    DETACHED = "Detached"
    """Not an end of the job: only the waiting for it is over."""
    INVALID = "Invalid"
    """Trying again cannot help: the job or the set-up has to change."""

    @classmethod
    def _missing_(cls, value: object) -> "Ending":
        """A later release may have more ways to fail."""
        return cls.REPLICA_FAILED


class Verdict(NamedTuple):
    ending: Ending
    note: str = ""
    """What the other fields do not say, in whole sentences."""
    cause: Cause | None = None
    limit: float | None = None
    """The limit that the job passed: seconds, or a number of failures."""
    wait: Wait | None = None
    """What kept the job from starting."""
    finished: str = ""
    """The replica whose success had already ended the training."""
    unfinished: tuple[str, ...] = ()
    """The first few of the replicas that ran on after that."""

    @property
    def succeeded(self) -> bool:
        return self.ending == Ending.SUCCEEDED

    def summary(self, name: Namer = str) -> str:
        too_late = self.finished and not self.unfinished
        return sentences(
            describe_cause(self.cause, name) if self.cause else "",
            "" if self.limit is None else self._describe_limit(self.limit, name),
            describe_wait(self.wait, name) if self.wait else "",
            f"{name(self.finished)} had already finished, so nothing was restarted."
            if too_late
            else "",
            self.note,
        )

    def report(self, limit: int | None = None, name: Namer = str) -> str:
        """The summary, the advice and the last lines, in at most `limit` characters."""
        return with_evidence(self.summary(name), self.cause, limit)

    def with_note(self, note: str) -> "Verdict":
        return self._replace(note=sentences(self.note, note))

    def with_output_faults(self, faults: Sequence[str], notes: Sequence[str]) -> "Verdict":
        """A step whose outputs are not all there has failed, however its training went."""
        failed = Verdict(Ending.BAD_RESULTS, "Training succeeded, but the step has failed.")
        verdict = failed if faults and self.succeeded else self
        return verdict.with_note(sentences(*faults, *notes))

    def _describe_limit(self, limit: float, name: Namer) -> str:
        match self.ending:
            case Ending.BACKOFF_LIMIT:
                return f"Its backoffLimit of {limit:.0f} is used up."
            case Ending.CRASH_LOOP:
                return (
                    f"That makes {limit:.0f} failures in a row, each within "
                    f"{format_duration(QUICK_FAILURE)} of its start; "
                    "runPolicy.backoffLimit allows more."
                )
            case Ending.DEADLINE:
                return f"The job passed its deadline of {format_duration(limit)}."
            case Ending.NEVER_STARTED:
                return f"The job did not start within {format_duration(limit)}."
            case Ending.FINISH_TIMEOUT:
                return (
                    f"{', '.join(map(name, self.unfinished))} had not finished "
                    f"{format_duration(limit)} after {name(self.finished)} did. "
                    "If the workers only idle, set torchstep/success: master; "
                    "if they need longer, torchstep/finish-timeout."
                )
        return ""
