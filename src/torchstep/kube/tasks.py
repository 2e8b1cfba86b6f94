"""Background work that never dies in silence.

Work that crashes is logged and started again. If it keeps crashing, the process reports itself as
unhealthy, so that Kubernetes replaces it.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from torchstep.kube.errors import backoff

log = logging.getLogger(__name__)

_CRASHES_IN_A_ROW = 5
_RECOVERY_TIME = 30
"""Work that has lasted this long counts as having recovered."""
_crashing: dict[object, tuple[str, float]] = {}
"""By task: the name of work that keeps crashing, and when it last did."""


def keep_running(name: str, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
    """The task ends when `work` returns, or when it is cancelled."""
    return asyncio.create_task(_repeat_after_crashes(name, work), name=name)


def crashing_work() -> list[str]:
    return [name for name, at in _crashing.values() if time.monotonic() < at + _RECOVERY_TIME]


async def _repeat_after_crashes(name: str, work: Callable[[], Awaitable[None]]) -> None:
    task, crashes = asyncio.current_task(), 0
    try:
        while True:
            began = time.monotonic()
            try:
                return await work()
            except Exception:
                log.exception("%s crashed, and starts again", name)
            crashes = crashes + 1 if time.monotonic() < began + _RECOVERY_TIME else 1
            if crashes >= _CRASHES_IN_A_ROW:
                _crashing[task] = name, time.monotonic()
            await asyncio.sleep(backoff(crashes - 1))
    finally:
        _crashing.pop(task, None)
