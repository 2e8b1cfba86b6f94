"""One running container: its reaper, its output and its end."""

import contextlib
import marshal
import os
import socket
import subprocess
import sys
from typing import NamedTuple

_REAPER = os.path.join(os.path.dirname(__file__), "reaper.py")
_READ_SIZE = 64 * 1024


class Command(NamedTuple):
    container: str
    argv: list[str]
    env: dict[str, str]
    folder: str
    grace: float


class Process:
    """Watch `output` for something to read, and `lifeline` for the end."""

    def __init__(self, command: Command) -> None:
        self.output, writer = os.pipe()
        self.lifeline, theirs = socket.socketpair()
        try:
            # In a session of its own, the terminal's Ctrl-C reaches it only through us.
            self._reaper = subprocess.Popen(
                [sys.executable, "-I", "-S", _REAPER],
                stdin=theirs.fileno(),
                stdout=writer,
                stderr=writer,
                start_new_session=True,
            )
        finally:
            theirs.close()
            os.close(writer)
        os.set_blocking(self.output, False)
        request = marshal.dumps((*command[1:], [str(folder) for folder in sys.path]))
        self.lifeline.sendall(len(request).to_bytes(4, "big") + request)

    def read(self) -> bytes | None:
        """What has been printed: None if nothing yet, and empty at the end."""
        try:
            return os.read(self.output, _READ_SIZE)
        except BlockingIOError:
            return None

    def stop(self) -> None:
        """SIGTERM now and SIGKILL after the grace period; called again, SIGKILL now."""
        with contextlib.suppress(OSError):
            self.lifeline.send(b"!")

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            self.lifeline.shutdown(socket.SHUT_WR)

    def close(self) -> int:
        """Kill whatever still runs, and return the exit code as Kubernetes would report it."""
        self.kill()
        code = self._reaper.wait()
        self.lifeline.close()
        os.close(self.output)
        return 128 - code if code < 0 else code
