"""Why an attempt ended, as data. These records are stored on live jobs: never rename a field."""

from enum import Enum
from typing import NamedTuple


class Reason(str, Enum):
    EXITED = "Exited"
    OUT_OF_MEMORY = "OutOfMemory"
    STALLED = "Stalled"
    PREEMPTED = "Preempted"
    DRAINED = "Drained"
    EVICTED = "Evicted"
    STOPPED_BY_NODE = "StoppedByNode"
    NODE_LOST = "NodeLost"
    DELETED = "Deleted"
    RESIZED = "Resized"
    SUSPENDED = "Suspended"
    SUPERVISOR_FAILED = "SupervisorFailed"
    UNKNOWN = "Unknown"
    """It comes from another release's record. `detail` may have that release's words."""

    @classmethod
    def _missing_(cls, value: object) -> "Reason":
        return cls.UNKNOWN


class Advice(str, Enum):
    NONE = ""
    RAISE_MEMORY = "RaiseMemory"
    GPU_MEMORY = "GpuMemory"
    SHARED_MEMORY = "SharedMemory"
    MESH_SIDECAR = "MeshSidecar"
    LOOK_AT_PEERS = "LookAtPeers"
    SUSPECT_MEMORY = "SuspectMemory"
    TURN_OFF_SUPERVISOR = "TurnOffSupervisor"

    @classmethod
    def _missing_(cls, value: object) -> "Advice":
        return cls.NONE


class Frame(NamedTuple):
    file: str
    line: int
    function: str


class Rank(NamedTuple):
    """A process that trains. It has no `number` where its RANK does not tell it apart."""

    replica: str
    pid: int
    number: str = ""


class Place(NamedTuple):
    """Where a rank of a stalled job is. It has no `frame` if it did not answer."""

    frame: Frame | None = None
    in_collective: bool = False
    stopped: bool = False
    """Whether a signal has stopped it."""


class RankGroup(NamedTuple):
    place: Place
    size: int
    ranks: tuple[Rank, ...] = ()
    """Listed only where they are few enough to name."""


class Stall(NamedTuple):
    timeout: float
    replica: str
    """The one that the stall is charged to."""
    groups: tuple[RankGroup, ...] = ()
    stands_out: bool = False
    """Whether the last group is the one that the others wait for."""
    stack: tuple[Frame, ...] = ()
    """Of a rank of `replica`, outermost first."""


class Cause(NamedTuple):
    reason: Reason
    replica: str = ""
    node: str = ""
    at: float = 0
    exit_code: int | None = None
    init_container: str = ""
    local_rank: int | None = None
    local_exit_code: int = 0
    """How that process of torchrun died, which torchrun's own exit code hides."""
    has_peers: bool = False
    is_bystander: bool = False
    """Whether its error says only that a connection broke."""
    stall: Stall | None = None
    detail: str = ""
    """Kubernetes' own words."""
    lines: tuple[str, ...] = ()
    """The end of the replica's output, or the stack of a stalled rank."""
    advice: Advice = Advice.NONE
