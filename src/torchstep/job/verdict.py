"""How a job ended, and the words for it."""

from enum import Enum
from typing import NamedTuple

from torchstep.job.diagnosis import Cause, explain, plain_text
from torchstep.job.model import Job
from torchstep.job.replica import Replica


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


class Verdict(NamedTuple):
    ending: Ending
    summary: str
    cause: Cause | None = None

    @property
    def succeeded(self) -> bool:
        return self.ending == Ending.SUCCEEDED

    def report(self, limit: int | None = None) -> str:
        """The summary, the advice and the last lines. The oldest lines give way to a `limit`."""
        cause = self.cause
        text = f"{self.summary} {cause.advice}".strip() if cause else self.summary
        text = plain_text(text)
        if limit and len(text) > limit:
            return f"{text[: limit - 3]}..."
        lines = list(cause.lines) if cause else []
        while cause and lines:
            # Behind spaces alone, a CI system would obey a line such as `::error::`.
            whole = "\n  | ".join([f"{text}\nLast lines of {cause.replica}:", *lines])
            if not limit or len(whole) <= limit:
                return whole
            del lines[0]
        return text


def blame(
    job: Job, replica: Replica, ending: Ending = Ending.REPLICA_FAILED, remark: str = ""
) -> Verdict:
    cause = explain(replica, job.settings.log_lines)
    if cause.how.startswith("stalled"):  # Its verdict names the rank, if one stands out.
        return Verdict(ending, f"The job {cause.how}. {remark}".strip(), cause)
    first = " failed first: it" if len(job.slots) > 1 else ""
    return Verdict(ending, f"{replica.name}{first} {cause.how}. {remark}".strip(), cause)
