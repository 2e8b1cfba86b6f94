"""Puts a replica's name before each line of its output."""

import codecs
import re

MAX_LINE = 4 * 1024 * 1024
"""A longer line is broken, so that memory stays flat."""
_ERASE_REST = "\x1b[K"


class LineRelay:
    """Turns one replica's bytes into whole, prefixed lines of text.

    A carriage return ends a line too, so that a progress bar shows while it runs. With `redraw`,
    for a terminal, the next line takes the bar's place.
    """

    def __init__(self, prefix: str, *, redraw: bool) -> None:
        self._prefix, self._redraw = prefix, redraw
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._pending: list[str] = []
        self._pending_size = 0
        self._after_return = False
        """Whether the last line to be shown ended in a carriage return, or followed one."""
        self._shown = ""

    def feed(self, data: bytes) -> str:
        """The text to show for `data`. Empty data ends the stream."""
        text = self._decoder.decode(data, final=not data)
        if not data:
            return self._lines(f"{text}\n") if text or self._pending or self._shown else ""
        if "\r" in text or self._after_return:
            return self._with_returns(text.replace("\r\n", "\n"))
        return self._lines(text)

    def _lines(self, text: str) -> str:
        if self._after_return and text.startswith("\n") and not self._pending:
            # This only closes a line that has been shown already. On a terminal, keep it there.
            self._after_return, bar, self._shown = False, self._shown, ""
            return self._lines(bar + text if self._redraw or not bar else text[1:])
        whole, newline, rest = text.rpartition("\n")
        shown = self._show(self._take() + whole) if newline else ""
        if rest:
            self._pending.append(rest)
            self._pending_size += len(rest)
        if newline:
            self._after_return, self._shown = False, ""
        return shown + (self._show(self._take()) if self._pending_size > MAX_LINE else "")

    def _with_returns(self, text: str) -> str:
        *parts, last = re.split("\r+", text)
        shown: list[str] = []
        for part in parts:
            shown += self._lines(part), self._show_bar()
            self._after_return = True
        shown.append(self._lines(last))
        # tqdm writes the return before each state, so waiting for the next would show it late.
        if parts and self._after_return:
            shown.append(self._show_bar())
        return "".join(shown)

    def _show_bar(self) -> str:
        if not self._pending:
            return ""
        self._shown = self._take()
        return (
            f"{self._prefix}{self._shown}{_ERASE_REST}\r"
            if self._redraw
            else self._show(self._shown)
        )

    def _take(self) -> str:
        text = "".join(self._pending)
        self._pending, self._pending_size = [], 0
        return text

    def _show(self, lines: str) -> str:
        start = _ERASE_REST + self._prefix if self._redraw else self._prefix
        return start + lines.replace("\n", "\n" + self._prefix) + "\n"
