"""Finds how far training has come in the lead replica's output."""

import re

_WINDOW = 4096
"""Only the end of each piece of output is searched: older progress is of no interest."""


def progress_pattern(text: str) -> re.Pattern[str]:
    wanted = r"a regular expression with two groups, done and total, such as 'epoch (\d+)/(\d+)'"
    try:
        pattern = re.compile(text, re.MULTILINE)
    except (re.error, RecursionError, OverflowError):
        raise ValueError(wanted) from None
    if pattern.groups != 2:
        raise ValueError(wanted)
    return pattern


class ProgressReader:
    def __init__(self, pattern: re.Pattern[str]) -> None:
        self.latest: tuple[int, int] | None = None
        self._pattern, self._unfinished = pattern, b""

    def feed(self, data: bytes) -> None:
        # A line that is not whole yet may end in half a number.
        data = (self._unfinished + data)[-_WINDOW:].replace(b"\r", b"\n")
        whole, _, self._unfinished = data.rpartition(b"\n")
        for match in self._pattern.finditer(whole.decode(errors="replace")):
            named = match.groupdict()
            pair = (named.get("done", match[1]), named.get("total", match[2]))
            if all(text and text.isdecimal() and len(text) < 18 for text in pair):
                done, total = map(int, pair)
                if 0 < total >= done:
                    self.latest = done, total
