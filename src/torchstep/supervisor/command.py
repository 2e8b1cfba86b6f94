"""One run of the container's command, with its output passed on and its family cleared away."""

from __future__ import annotations

import contextlib
import ctypes
import os
import signal
import subprocess
import threading
import time
from typing import IO, Callable, Iterator, Mapping

_TAIL = 32 * 1024
_PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """As process 1 we do anyway, but not in a pod that shares its process namespace."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


class Run:
    """`on_end` gets the exit code, once nothing of the run is left and all its output is out."""

    def __init__(
        self, argv: list[str], env: Mapping[str, str], on_end: Callable[[int], None]
    ) -> None:
        self.started_at, self.printed_at, self.tail = time.time(), time.monotonic(), b""
        self._last_words, self._ended = b"", threading.Event()
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(
            argv, env=env, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
        )
        streams = enumerate((self._child.stdout, self._child.stderr), 1)
        self._relays = [_thread(self._relay, source, target) for target, source in streams]
        _thread(self._wait, on_end)

    def signal(self, number: int) -> None:
        """To the command alone, as the kubelet would. Its children may serve a checkpoint."""
        with contextlib.suppress(OSError):
            if not self._ended.is_set():
                os.kill(self._child.pid, number)

    def stop(self, grace: float) -> None:
        self.signal(signal.SIGTERM)
        self.signal(signal.SIGCONT)
        _thread(self._kill_after, grace)

    def _kill_after(self, grace: float) -> None:
        self._ended.wait(grace)
        self.signal(signal.SIGKILL)

    def abort(self, last_words: str) -> None:
        self._last_words = f"\n{last_words}\n".encode()
        self.signal(signal.SIGKILL)

    def _relay(self, source: IO[bytes], target: int) -> None:
        with source, open(target, "wb", closefd=False) as sink:
            for data in iter(lambda: source.read(65536), b""):
                self._pass_on(data, sink)

    def _pass_on(self, data: bytes, sink: IO[bytes]) -> None:
        self.printed_at, self.tail = time.monotonic(), (self.tail + data)[-_TAIL:]
        sink.write(data)
        sink.flush()

    def _wait(self, on_end: Callable[[int], None]) -> None:
        pid, status = os.wait()
        while pid != self._child.pid:  # An orphan.
            pid, status = os.wait()
        self._ended.set()
        code = 128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        self._child.returncode = code
        _kill_children()
        for relay in self._relays:
            relay.join(5)
        with open(2, "wb", closefd=False) as sink:
            self._pass_on(self._last_words, sink)
        on_end(code)


def _thread(work: Callable[..., object], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _kill_children() -> None:
    """Their children become ours as they die, and are next."""
    with contextlib.suppress(ChildProcessError):
        while True:
            for pid in _children():
                with contextlib.suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            if not os.waitpid(-1, os.WNOHANG)[0]:
                time.sleep(0.005)


def _children() -> Iterator[int]:
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError), open(f"/proc/{name}/stat", "rb") as file:
            if int(file.read().rpartition(b")")[2].split()[1]) == os.getpid():
                yield int(name)
