"""Runs a handler for keys: never twice at once for one key, and again if it was asked meanwhile."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from torchstep.kube.cache import Key
from torchstep.kube.clock import Clock
from torchstep.kube.errors import ApiError, backoff

log = logging.getLogger(__name__)

_WORKERS = 64
_GATHER_TIME = 0.02
"""A burst of changes to one job gets one look."""


class WorkQueue:
    """The handler returns the time at which it wants its key again, if it does."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._ready: asyncio.Queue[Key] = asyncio.Queue()
        self._wanted: set[Key] = set()
        self._busy: set[Key] = set()
        self._timers: dict[Key, Callable[[], object]] = {}
        """What cancels each key's timer."""
        self._failures: dict[Key, int] = {}

    def add(self, namespace: str, name: str) -> None:
        key = namespace, name
        if key not in self._wanted:
            self._wanted.add(key)
            if key not in self._busy:
                self._enqueue(key)

    async def run(self, handle: Callable[[str, str], Awaitable[float | None]]) -> None:
        try:
            await asyncio.gather(*(self._work(handle) for _ in range(_WORKERS)))
        finally:
            for cancel in self._timers.values():
                cancel()

    def _enqueue(self, key: Key) -> None:
        asyncio.get_running_loop().call_later(_GATHER_TIME, self._ready.put_nowait, key)

    async def _work(self, handle: Callable[[str, str], Awaitable[float | None]]) -> None:
        while True:
            key = await self._ready.get()
            self._wanted.discard(key)
            self._busy.add(key)
            if cancel := self._timers.pop(key, None):
                cancel()
            wake_at = await self._try(handle, key)
            self._busy.discard(key)
            if key in self._wanted:
                self._enqueue(key)
            elif wake_at is not None:
                self._timers[key] = self._clock.call_at(wake_at, partial(self.add, *key))

    async def _try(
        self, handle: Callable[[str, str], Awaitable[float | None]], key: Key
    ) -> float | None:
        try:
            wake_at = await handle(*key)
        except ApiError as error:
            log.log(
                logging.DEBUG if error.status == 409 else logging.WARNING, "%s/%s: %s", *key, error
            )
        except Exception:  # One job must never stop the others.
            log.exception("%s/%s could not be handled", *key)
        else:
            self._failures.pop(key, None)
            return wake_at
        self._failures[key] = self._failures.get(key, -1) + 1
        return self._clock.now() + backoff(self._failures[key])
