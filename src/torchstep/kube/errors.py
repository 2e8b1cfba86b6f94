"""Failures of the API, and trying again after those that pass."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)


class ClusterError(Exception):
    """The cluster cannot be reached, or refuses."""


class NoCluster(ClusterError):
    """There are no usable credentials."""


class ApiError(ClusterError):
    """`status` is 0 where no answer came: the request may or may not have been carried out."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

    @property
    def is_transient(self) -> bool:
        # A 401 passes when a rotated token is read again.
        return self.status in (0, 401, 408, 429) or self.status >= 500


def backoff(failures: int) -> float:
    return min(0.1 * 2.0 ** min(failures, 10), 4) * random.uniform(0.75, 1.25)


async def persistently(request: Callable[[], Awaitable[T]]) -> T:
    """Repeat an idempotent request for as long as its failure is one that passes."""
    failures = 0
    while True:
        try:
            return await request()
        except ApiError as error:
            if not error.is_transient:
                raise
            log.warning("Trying again: %s", error)
        await asyncio.sleep(backoff(failures))
        failures += 1
