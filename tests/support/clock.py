"""A clock that moves only when a test moves it."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable

from torchstep.kube.clock import Clock


class ManualClock(Clock):
    """Starts at the real time, as the API server's timestamps do. Any thread may move it."""

    def __init__(self):
        self._now = time.time()
        self._lock = threading.Lock()
        self._timers = {}

    def now(self) -> float:
        return self._now

    def call_at(self, moment: float, callback: Callable[[], object]) -> Callable[[], object]:
        timer = _Timer(callback)
        with self._lock:
            self._timers[timer] = moment
        self.advance(0)

        def cancel():
            timer.cancelled = True
            with self._lock:
                self._timers.pop(timer, None)

        return cancel

    @property
    def pending(self) -> list[float]:
        """The moments that something waits for, earliest first."""
        with self._lock:
            return sorted(self._timers.values())

    def advance(self, seconds: float) -> None:
        """Calls that fall due run in order, on the next turn of their event loop."""
        with self._lock:
            self._now += seconds
            due = [timer for timer, moment in self._timers.items() if moment <= self._now]
            for timer in sorted(due, key=self._timers.get):
                del self._timers[timer]
                timer.schedule()


class _Timer:
    def __init__(self, callback):
        self.cancelled = False
        self._callback, self._loop = callback, asyncio.get_running_loop()

    def schedule(self):
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(lambda: self.cancelled or self._callback())
