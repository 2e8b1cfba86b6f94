"""The wordings of errors that are not simply the program's own. The first row that fits counts."""

import re
from enum import Enum
from functools import cache
from typing import NamedTuple

from torchstep.job.diagnosis.cause import Advice, Fault


class Contact(Enum):
    """What an error that is no fault of its own rank says of the peers."""

    WAITED = "Waited"
    """They did not come to a collective or to the store."""
    LOST = "Lost"
    """They went away, or could not be reached."""


class Known(NamedTuple):
    source: str
    pattern: str
    fault: Fault
    advice: Advice = Advice.NONE
    contact: Contact | None = None


def _peer(source: str, pattern: str, contact: Contact) -> Known:
    return Known(source, pattern, Fault.LOST_PEER, contact=contact)


_TABLE = (
    Known(
        "CUDA's runtime and driver",
        r"uncorrectable (?:ECC|NVLink)|ECC error|fallen off the bus|GPU is lost|\bXid\b"
        r"|Invalid access of peer GPU memory over nvlink|system not yet initialized"
        r"|no GPUs found|no CUDA-capable device|No CUDA GPUs are available"
        r"|CUDA unknown error|Error: 999\b"
        r"|CUDA error: unknown error|driver initialization failed|CUDA driver error: unknown"
        r"|device\(s\) is/are busy or unavailable|CUDA-capable devices are busy or unavailable"
        r"|Unable to determine the device handle|Driver/library version mismatch"
        r"|unsupported display driver|nvml\w+(?:\(\w*\))? failed|NVML_SUCCESS == .*nvmlInit",
        Fault.HARDWARE,
        Advice.CHECK_NODE,
    ),
    Known(
        "CUDA's runtime, on a driver that does not suit the image",
        r"driver version is insufficient|NVIDIA driver on your system is too old"
        r"|Found no NVIDIA driver|forward compatibility was attempted",
        Fault.PLATFORM,
    ),
    Known(
        "torch's allocator, CUDA's libraries and NCCL",
        r"CUDA (?:error: )?out of memory|OutOfMemoryError|_STATUS_ALLOC_FAILED|HIP out of memory"
        r"|Cuda failure (?:2 )?'out of memory'|Failed to CUDA (?:c|m)alloc",
        Fault.MEMORY,
        Advice.GPU_MEMORY,
    ),
    Known(
        "torch's DataLoader and shared tensors, and NCCL",
        r"insufficient shared memory|out of shared memory|unable to allocate shared memory"
        r"|/dev/shm/nccl|unable to write to file </torch_|while creating shared memory segment"
        r"|killed by signal: Bus error",
        Fault.MEMORY,
        Advice.SHARED_MEMORY,
    ),
    Known("torch's DataLoader", r"killed by signal: Killed", Fault.MEMORY, Advice.SUSPECT_MEMORY),
    Known(
        "Python, torch's CPU allocator and C++",
        r"^[\w.]*MemoryError|can't allocate memory|Cannot allocate memory|std::bad_alloc",
        Fault.MEMORY,
        Advice.RAISE_MEMORY,
    ),
    Known(
        "The kernel, on a volume",
        r"No space left on device|Disk quota exceeded|Input/output error|Stale file handle"
        r"|Transport endpoint is not connected",
        Fault.PLATFORM,
    ),
    Known("torchrun, on a signal from outside", r"SignalException: Process", Fault.PLATFORM),
    Known(
        "c10d's store, whose port is taken",
        r"server socket has failed to (?:listen|bind)|EADDRINUSE",
        Fault.PROGRAM,
    ),
    Known(
        "NCCL's watchdog, passing on an error of CUDA's",
        r"CUDA error: |Cuda failure",
        Fault.PROGRAM,
    ),
    _peer(
        "NCCL's watchdog",
        r"Watchdog caught collective operation timeout|[Tt]imeout at NCCL work|dump signal"
        r"|timeout signal from another|ran for \d+ milliseconds before"
        r"|heartbeat monitor|watchdog (?:got stuck|hang)",
        Contact.WAITED,
    ),
    _peer(
        "gloo",
        r"Timed out waiting \d+ ?ms for|Application timeout caused pair closure|monitoredBarrier"
        r"|Operation timed out",
        Contact.WAITED,
    ),
    _peer(
        "c10d's store",
        r"store->get\(.*\) got error: (?:Socket Timeout|[Tt]imeout|wait timeout)|wait timeout after"
        r"|Timed out initializing process group|Timed out after \d+ seconds waiting for clients"
        r"|Timeout waiting for key|^(?:RuntimeError|[\w.]*DistStoreError): Socket Timeout",
        Contact.WAITED,
    ),
    _peer(
        "NCCL's transport",
        r"remote process exited|ncclRemoteError|NCCL communicator (?:was aborted|encountered error)"
        r"|closed by remote peer|Socket recv failed while polling|Got completion (?:from peer|with)"
        r"|(?s:(?:NCCL error|nccl\w+Error).{0,500}?"
        r"(?:Connection (?:reset|refused|timed out)|Software caused connection abort"
        r"|No route to host|socket(?:StartConnect|PollConnect|Progress)|Broken pipe))",
        Contact.LOST,
    ),
    _peer(
        "gloo",
        r"Connection closed by peer|connectFullMesh failed"
        r"|gloo/.*(?:Read error|writev|Socket closed|connect|Broken pipe|Socket unexpectedly)",
        Contact.LOST,
    ),
    _peer(
        "c10d's store and torchrun's rendezvous",
        r"Dist(?:Network|Store)Error|Rendezvous(?:Closed|Connection|Timeout|GracefulExit)Error"
        r"|client socket has (?:timed out|failed to connect)|[Ff]ailed to recv, got 0 bytes"
        r"|Connection was likely closed|store->get\(|exit barrier"
        r"|^RuntimeError: (?:Connection reset by peer|Broken pipe|connect\(\) timed out)",
        Contact.LOST,
    ),
)
_SEARCHED = 3000


@cache
def _compiled() -> list[tuple[re.Pattern[str], Known]]:
    """Not on import, since most runs never fail."""
    return [(re.compile(row.pattern, re.MULTILINE), row) for row in _TABLE]


def look_up(message: str) -> Known | None:
    fitting = (row for pattern, row in _compiled() if pattern.search(message, 0, _SEARCHED))
    return next(fitting, None)
