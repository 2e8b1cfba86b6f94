"""Finds how far training has come in the lead replica's output.

The pattern is the user's and may backtrack for ever, on the one thread that serves every step. So
each search has a limit on its CPU time, and all of them together get a small share of the core.
"""

import contextlib
import re
import signal
import time
from collections.abc import Iterator

_WINDOW = 4096
"""Only the end of the output is searched: older progress is of no interest."""
_SEARCH_LIMIT = 0.2
_REST_PER_SECOND_SEARCHED = 100


class _TooSlow(Exception):
    pass


@contextlib.contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    """`re` looks for signals while it matches. This works only on the main thread."""

    def interrupt(*_: object) -> None:
        raise _TooSlow

    previous = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


class ProgressReader:
    def __init__(self, pattern: re.Pattern[str]) -> None:
        self.is_too_slow = False
        self._pattern, self._unsearched, self._rest_until = pattern, b"", 0.0
        self._latest: tuple[int, int] | None = None

    def feed(self, data: bytes) -> None:
        """Empty `data` is the end of a run, whose last line the next run must not continue."""
        self._unsearched += data or b"\n"
        if len(self._unsearched) > _WINDOW:  # The cut may leave half a number.
            self._unsearched = self._unsearched[-_WINDOW:].lstrip(b"0123456789")
        self.latest()

    def latest(self) -> tuple[int, int] | None:
        if self._unsearched and not self.is_too_slow and time.monotonic() >= self._rest_until:
            began = time.process_time()
            try:
                with _cpu_limit(_SEARCH_LIMIT):
                    self._search()
            except _TooSlow:
                self.is_too_slow = True
            rest = (time.process_time() - began) * _REST_PER_SECOND_SEARCHED
            self._rest_until = time.monotonic() + rest
        return self._latest

    def _search(self) -> None:
        # A line that is not whole yet may end in half a number.
        whole, _, self._unsearched = self._unsearched.replace(b"\r", b"\n").rpartition(b"\n")
        named = self._pattern.groupindex
        is_total_first = named.get("total") == 1 or named.get("done") == 2
        for match in self._pattern.finditer(whole.decode(errors="replace")):
            pair = match.group(2, 1) if is_total_first else match.group(1, 2)
            if all(text and text.isdecimal() and len(text) < 18 for text in pair):
                done, total = map(int, pair)
                if total > 0 and done <= total:
                    self._latest = done, total
