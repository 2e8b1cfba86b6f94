"""The time by which limits are judged. It is passed in, so that a test can move it."""

import asyncio
import time
from collections.abc import Callable


class Clock:
    def now(self) -> float:
        return time.time()

    def call_at(self, moment: float, callback: Callable[[], object]) -> Callable[[], object]:
        """Returns a function that cancels the call."""
        return asyncio.get_running_loop().call_later(moment - self.now(), callback).cancel

    async def wait(self, event: asyncio.Event, until: float | None) -> None:
        """Return when `event` is set. If the time comes first, that sets it."""
        cancel = None if until is None else self.call_at(until, event.set)
        try:
            await event.wait()
        finally:
            if cancel:
                cancel()

    async def sleep(self, seconds: float) -> None:
        await self.wait(asyncio.Event(), self.now() + seconds)
