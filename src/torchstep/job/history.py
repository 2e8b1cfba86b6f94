"""What the lifecycle remembers between looks, and how failures count against a job's limits."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from torchstep.job.diagnosis import Cause, blames_peer
from torchstep.job.model import Job
from torchstep.job.replica import Exit, Replica
from torchstep.job.units import format_duration
from torchstep.job.verdict import Ending, Verdict

QUICK_FAILURE = 10 * 60
CRASH_LOOP_LENGTH = 3
_INCIDENT_LENGTH = 60
_SHORTEST_TIMEOUT = 30


class Tally(NamedTuple):
    failures: int = 0
    quick_in_a_row: int = 0

    def add(self, count: int, *, quick: bool) -> "Tally":
        return Tally(self.failures + count, self.quick_in_a_row + count if quick else 0)

    def overrun(self, job: Job) -> tuple[Ending, str] | None:
        """The limit that these failures have passed, if any."""
        if job.backoff_limit is None:
            if self.quick_in_a_row >= CRASH_LOOP_LENGTH:
                return Ending.CRASH_LOOP, (
                    f"That makes {self.quick_in_a_row} failures in a row, each within "
                    f"{format_duration(QUICK_FAILURE)} of its start; "
                    "runPolicy.backoffLimit allows more."
                )
        elif self.failures > job.backoff_limit:
            return Ending.BACKOFF_LIMIT, f"Its backoffLimit of {job.backoff_limit} is used up."
        return None


class History(NamedTuple):
    attempt: int = 0
    """Rises when all replicas are replaced together."""
    started_at: float | None = None
    """When the deadline began to run."""
    waiting_since: float | None = None
    stuck_since: float | None = None
    """Since when an image or configuration error has been showing."""
    started: frozenset[str] = frozenset()
    """The replicas that have run in this attempt. Empty until all required ones have."""
    done: frozenset[str] = frozenset()
    held: frozenset[str] = frozenset()
    """The replicas whose command has succeeded, and whose pods stay in case of a restart."""
    finishing_since: float | None = None
    tally: Tally = Tally()
    refund: Tally | None = None
    """The tally to go back to, should the attempt being cleared turn out to have been disrupted."""
    false_start: bool = False
    """Whether the previous attempt failed before all required replicas had started."""
    seen: Mapping[str, int] = {}
    """How many of each pod's failures have been considered, by UID."""
    incident_at: float = 0
    incident: frozenset[str] = frozenset()
    """The replicas whose failures have been counted as one since `incident_at`."""
    setback: str = ""
    """Why the job last restarted."""
    verdict: Verdict | None = None
    ended_at: float = 0

    def to_json(self) -> str:
        """What differs from a fresh history. It is stored on live jobs: never rename a field."""
        blank = History()._asdict()
        changed = {name: value for name, value in self._asdict().items() if value != blank[name]}
        return json.dumps(changed, default=sorted, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "History":
        """Fields from a later release are dropped. Raises ValueError for anything but our JSON."""
        try:
            stored = json.loads(text).items()
            return cls(**{k: _DECODERS[k](v) for k, v in stored if k in _DECODERS})
        except (AttributeError, TypeError) as error:
            raise ValueError("not a job's history") from error

    def abridged(self) -> "History":
        """Without the lines that it quotes."""
        verdict = self.verdict
        if verdict and verdict.cause:
            verdict = verdict._replace(cause=verdict.cause._replace(lines=()))
        return self._replace(setback=self.setback.partition("\n")[0], verdict=verdict)

    def next_attempt(self, setback: str) -> "History":
        return History(
            attempt=self.attempt + 1,
            started_at=self.started_at,
            waiting_since=self.waiting_since,
            stuck_since=self.stuck_since,
            tally=self.tally,
            setback=setback,
        )

    def restarts_since(self, earlier: "History") -> bool:
        """Whether a failure or a loss has come between the two."""
        progress = (self.attempt, self.incident_at) != (earlier.attempt, earlier.incident_at)
        return progress and bool(self.setback)

    def with_loss(self, name: str, how: str, now: float) -> "History":
        """Open an incident that costs nothing, for the failures that follow a loss to join."""
        if name in self.incident and now - self.incident_at <= _INCIDENT_LENGTH:
            return self  # Such as the removal of a pod whose failure was just counted.
        return self._replace(incident_at=now, incident=frozenset([name]), setback=f"{name} {how}.")

    def gave_up_waiting(self, exit: Exit) -> bool:
        """Whether a run timed out on peers that had not started, which is no fault of its own."""
        waited = exit.at - exit.started_at >= _SHORTEST_TIMEOUT
        return self.waiting_since is not None and waited and blames_peer(exit)

    def with_failure(self, replica: Replica, now: float) -> "History":
        """Count the new failures of a replica that restarts alone.

        One crash takes its peers down, so failures of different replicas close together count once.
        """
        exit = replica.exit
        assert exit
        new = replica.failures - self.seen.get(replica.uid, 0)
        history = self._replace(seen={**self.seen, replica.uid: replica.failures})
        if not self.started or self.gave_up_waiting(exit):
            return history
        is_open = self.incident and exit.at - self.incident_at <= _INCIDENT_LENGTH
        if is_open and replica.name not in self.incident:
            return history._replace(incident=self.incident | {replica.name})
        # A failure may be long past when it is first seen, as in a pod that is adopted.
        has_recovered = (
            replica.running_since is not None and now - replica.running_since >= QUICK_FAILURE
        )
        quick = exit.at - exit.started_at < QUICK_FAILURE and not has_recovered
        # Of failures that nobody watched, only the average length is known.
        all_quick = (exit.at - replica.created_at) / replica.failures < QUICK_FAILURE
        tally = self.tally.add(new - 1, quick=all_quick) if new > 1 else self.tally
        return history._replace(
            tally=tally.add(1, quick=quick), incident_at=exit.at, incident=frozenset([replica.name])
        )


def _verdict(stored: list[Any]) -> Verdict:
    ending, summary, cause = stored
    if cause:
        replica, exit_code, how, lines, advice = cause
        cause = Cause(replica, exit_code, how, tuple(lines), advice)
    return Verdict(Ending(ending), summary, cause)


_DECODERS: dict[str, Callable[[Any], Any]] = {
    "attempt": int,
    "false_start": bool,
    "seen": dict,
    "setback": str,
    "verdict": _verdict,
    **dict.fromkeys(("started", "done", "held", "incident"), frozenset),
    **dict.fromkeys(("tally", "refund"), Tally._make),
    **dict.fromkeys(("started_at", "waiting_since", "stuck_since", "finishing_since"), float),
    **dict.fromkeys(("incident_at", "ended_at"), float),
}
