"""Passes a command's output on to the container's log, and makes progress bars show there."""

from __future__ import annotations

import contextlib
import fcntl
import os
import select
import termios
import time

_TAIL = 32 * 1024
_CHUNK = 64 * 1024
_BAR_PERIOD = 1.0
_TERMINAL_STAMP_STEP = 8
"""Linux moves the time of a terminal's last write in steps of this many seconds."""
_SETTLING = 0.1
"""A bar may come in several writes, so it waits this long before it first shows."""


def extended_tail(tail: bytes, data: bytes) -> bytes:
    """The end of an output. NCCL's chatter is left out, since it can bury an error."""
    tail += data
    if b" NCCL INFO " in tail:
        *lines, unfinished = tail.split(b"\n")
        tail = b"\n".join([*(line for line in lines if b" NCCL INFO " not in line), unfinished])
    return tail[-_TAIL:]


class BarThrottle:
    """A container's log shows only whole lines, and a bar redraws one line without ending it.

    So the bar's latest state is made a line of its own once a second. All else passes unchanged.
    """

    def __init__(self) -> None:
        self.due_at: float | None = None
        """When to call `show`."""
        self._held, self._is_shown = b"", False
        self._is_mid_line, self._shown_at = False, -_BAR_PERIOD

    def feed(self, data: bytes, now: float) -> bytes:
        """What to write now."""
        if self._is_shown and data.lstrip(b"\r").startswith(b"\n"):
            self._held, data = b"", data.partition(b"\n")[2]  # It only ends the line last shown.
        elif self._is_shown and not data.strip(b"\r"):
            self._held = self._held.rstrip(b"\r") + b"\r"
            return b""
        whole, newline, rest = (self._held + data).rpartition(b"\n")
        bar = rest[max(rest.rstrip(b"\r").rfind(b"\r"), 0) :]
        self._is_shown = False
        if b"\r" in rest and len(bar) < _CHUNK:
            # What stands before the line's first return may be no part of the bar.
            self._held, rest = bar[bar.find(b"\r") :], rest[: rest.find(b"\r")]
            self.due_at = self.due_at or max(now + _SETTLING, self._shown_at + _BAR_PERIOD)
        else:
            self._held, self.due_at = b"", None
        if newline or rest:
            self._is_mid_line = bool(rest)
        return whole + newline + rest

    def show(self, now: float) -> bytes:
        """The bar as a line, if it has changed."""
        if self.due_at is None:
            return b""
        bar = self._held.strip(b"\r")
        lines = (b"\n" if self._is_mid_line else b"") + (bar + b"\n" if bar else b"")
        self._is_shown, self._is_mid_line = bool(lines), False
        self.due_at, self._shown_at = None, now
        return lines


class Relay:
    """`sinks` are the command's standard output and standard error. `run` ends when they close."""

    def __init__(self, *, needs_tail: bool) -> None:
        self.tail, self.is_writing, self._printed_at = b"", False, time.monotonic()
        self._has_terminal = os.isatty(1)
        self._is_bypassed = self._has_terminal and not needs_tail
        if self._is_bypassed:  # Prompts and job control work only on the container's own terminal.
            self._ends, self.sinks = [], (1, 2)
        else:
            self._ends = [_open_terminal()] if self._has_terminal else [os.pipe(), os.pipe()]
            self.sinks = self._ends[0][1], self._ends[-1][1]
        self._sources = {end[0]: (n, BarThrottle()) for n, end in enumerate(self._ends, 1)}

    @property
    def silent_for(self) -> float:
        silence = time.monotonic() - self._printed_at
        if self._is_bypassed:
            return min(silence, max(time.time() - os.fstat(1).st_mtime - _TERMINAL_STAMP_STEP, 0))
        return silence

    def close_sinks(self) -> None:
        for _, sink in self._ends:
            os.close(sink)

    def run(self) -> None:
        while self._sources:
            due = [bars.due_at for _, bars in self._sources.values() if bars.due_at]
            timeout = max(min(due) - time.monotonic(), 0) if due else None
            for source in select.select(list(self._sources), [], [], timeout)[0]:
                self._read(source)
            now = time.monotonic()
            for target, bars in self._sources.values():
                if bars.due_at and bars.due_at <= now:
                    write(target, bars.show(now))

    def _read(self, source: int) -> None:
        (target, bars), data = self._sources[source], b""
        with contextlib.suppress(OSError):  # That is how a terminal ends.
            data = os.read(source, _CHUNK)
            if self._has_terminal:
                _copy_size(source)
        if data:
            self._printed_at, self.tail = time.monotonic(), extended_tail(self.tail, data)
            self.is_writing = True
            write(target, bars.feed(data, self._printed_at))
            self.is_writing = False
        else:
            write(target, bars.show(time.monotonic()))
            del self._sources[source]
            os.close(source)


def write(target: int, data: bytes) -> None:
    """A log that cannot be written must not hold up the command."""
    with contextlib.suppress(OSError):
        while data:
            select.select([], [target], [])  # A terminal's user may have made it non-blocking.
            data = data[os.write(target, data) :]


def _open_terminal() -> tuple[int, int]:
    source, sink = os.openpty()
    modes = termios.tcgetattr(sink)
    modes[1] &= ~termios.OPOST  # The container's own terminal does that.
    termios.tcsetattr(sink, termios.TCSANOW, modes)
    _copy_size(source)
    return source, sink


def _copy_size(terminal: int) -> None:
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, fcntl.ioctl(1, termios.TIOCGWINSZ, bytes(8)))
