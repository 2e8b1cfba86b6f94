"""What a step makes of its job at one moment, and what it is given for that."""

from enum import Enum, auto
from typing import NamedTuple

from torchstep.job.diagnosis.replica import Replica, Wait
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.lifecycle.history import History
from torchstep.job.lifecycle.phase import Phase
from torchstep.job.spec.model import Job
from torchstep.step.state import JobState


class Surroundings(NamedTuple):
    """What the cluster shows around a job."""

    obstacle: Wait | None = None
    operator_lives: bool = False
    events_readable: bool = True


class Observation(NamedTuple):
    job: Job
    """As it is now, with every edit."""
    state: JobState
    replicas: list[Replica]
    surroundings: Surroundings
    now: float


class Memory(NamedTuple):
    """What a step carries from one look at its job to the next."""

    history: History = History()
    """Kubeflow's operator keeps none, and deletes pods as it pleases."""
    culprit: Replica | None = None
    overdue: tuple[float, Verdict] | None = None
    """When to give a verdict that the replicas have shown and Kubeflow's operator has not."""
    silent_since: float | None = None
    """Since when the operator has had something to do, and has not done it."""
    probed_at: float | None = None

    def after_edit(self) -> "Memory":
        """A limit that was about to end the job may just have been raised."""
        stands = self.overdue and self.overdue[1].ending == Ending.REPLICA_FAILED
        return self if stands else self._replace(overdue=None)


class Action(Enum):
    PROBE_OPERATOR = auto()
    SUSPEND_FOR_RESIZE = auto()
    RESUME_AFTER_RESIZE = auto()


class Assessment(NamedTuple):
    memory: Memory
    phase: Phase
    message: str = ""
    verdict: Verdict | None = None
    wake_at: float | None = None
    action: Action | None = None

    @classmethod
    def ended(cls, memory: Memory, verdict: Verdict) -> "Assessment":
        return cls(memory, Phase.SUCCEEDED if verdict.succeeded else Phase.FAILED, "", verdict)

    @property
    def text(self) -> str:
        return self.verdict.report() if self.verdict else self.message


def with_conditions(state: JobState, phase: Phase, message: str) -> tuple[Phase, str]:
    """Where the pods explain nothing, the job's conditions may."""
    shown, conditions = phase, state.conditions
    if phase == Phase.WAITING and "Restarting" in conditions:
        shown = Phase.RESTARTING
    elif phase == Phase.WAITING and "Running" in conditions:
        shown = Phase.RUNNING
    if message or phase == Phase.RUNNING:
        return shown, message
    latest = [condition.message for condition in conditions.values()]
    return shown, latest[-1] if latest else "Waiting for its manager to start it."
