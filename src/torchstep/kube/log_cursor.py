"""Keeps the place in a container's log, so that a new connection loses and repeats nothing."""

from torchstep.job.spec.units import format_time, parse_time

_LONGEST_STAMP = 40


class LogCursor:
    """Reads a log that was requested with timestamps, and takes them off again."""

    def __init__(self) -> None:
        self._stamp = b""
        """Of the last line that was passed on."""
        self._passed = 0
        """How many bytes have been passed on of the lines with that stamp."""
        self._newest = b""
        """Standard output and standard error are stamped apart, so stamps may step back."""
        self.connect()

    def connect(self) -> dict[str, str]:
        """Prepare for a new connection. Returns the query that resumes just before the place."""
        self._held, self._line_stamp = b"", b""
        self.has_news = self._has_read = False
        self._seeking, self._to_skip = bool(self._stamp), 0
        if not self._stamp:
            return {"timestamps": "true"}
        since = (parse_time(self._stamp.decode()) or 0) - 1
        return {"timestamps": "true", "sinceTime": format_time(since)}

    @property
    def is_mid_line(self) -> bool:
        return bool(self._held or self._line_stamp)

    @property
    def is_at_end(self) -> bool:
        """Whether this connection came as far as the place, and found nothing after it."""
        fell_short = self._has_read and (self._seeking or bool(self._to_skip or self._held))
        return not (self.has_news or fell_short)

    def feed(self, chunk: bytes) -> bytes:
        """What is new in `chunk`."""
        self._has_read = True
        *lines, rest = (self._held + chunk).split(b"\n")
        new = [self._take(line + b"\n") for line in lines]
        is_cut_stamp = not self._line_stamp and len(rest) < _LONGEST_STAMP and b" " not in rest
        self._held = rest if is_cut_stamp else b""
        return b"".join(new) + (b"" if is_cut_stamp else self._take(rest))

    def _take(self, text: bytes) -> bytes:
        stamp = self._line_stamp
        if not stamp:
            stamp, _, text = text.partition(b" ")
        self._line_stamp = b"" if text.endswith(b"\n") or not stamp[:4].isdigit() else stamp
        if not stamp[:4].isdigit():
            return b""  # The kubelet's own complaint, which it sends with status 200.
        if self._seeking:
            if stamp != self._stamp and stamp <= self._newest:
                return b""
            self._seeking, self._to_skip = False, self._passed if stamp == self._stamp else 0
        if stamp != self._stamp:
            self._stamp, self._passed, self._to_skip = stamp, 0, 0
            self._newest = max(self._newest, stamp)
        if self._to_skip:
            text, self._to_skip = text[self._to_skip :], max(self._to_skip - len(text), 0)
        self._passed += len(text)
        self.has_news |= bool(text)
        return text
