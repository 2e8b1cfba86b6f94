"""Runs a component on a replica: fetches its input files first, and delivers the lead's outputs.

This file's text is the replica's command, so it may use only the standard library of Python 3.9.
A message is a line of JSON. A file is a message that describes it, and then its bytes.
"""

from __future__ import annotations

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from io import BufferedIOBase
from typing import Any

VARIABLE = "TORCHSTEP_DEPOT"
IDLE_LIMIT = 120
_PATIENCE = 120
_CHUNK = 1 << 20


def tell(stream: BufferedIOBase, message: object) -> None:
    stream.write(json.dumps(message).encode() + b"\n")
    stream.flush()


def hear(stream: BufferedIOBase) -> Any:
    line = stream.readline(16 * _CHUNK)
    if not line.endswith(b"\n"):
        raise ConnectionError("the other side hung up")
    return json.loads(line)


def send_files(stream: BufferedIOBase, paths: Iterable[str]) -> None:
    """Links are followed. What does not exist is left out: KFP knows whether that matters."""

    def send(path: str) -> None:
        if os.path.isdir(path):
            tell(stream, {"path": path})
            for name in os.listdir(path):
                send(os.path.join(path, name))
        elif os.path.isfile(path):
            with open(path, "rb") as file:
                facts = os.fstat(file.fileno())
                tell(stream, {"path": path, "size": facts.st_size, "mode": facts.st_mode & 0o777})
                _copy(file.read, stream.write, facts.st_size)

    for path in paths:
        send(path)
    tell(stream, None)


def receive_files(stream: BufferedIOBase, expected: list[str]) -> None:
    while entry := hear(stream):
        path = os.path.normpath(entry["path"])
        if not any(path == root or path.startswith(root + "/") for root in expected):
            raise ValueError(f"{path} was not asked for")
        folder = os.path.dirname(path) if "size" in entry else path
        os.makedirs(folder, exist_ok=True)
        if "size" in entry:
            # Not in place: on a shared volume, the sender is reading this very file.
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                with open(part := os.path.join(scratch, "part"), "wb") as file:
                    _copy(stream.read, file.write, entry["size"])
                os.chmod(part, entry["mode"] & 0o777)
                os.replace(part, path)


def _copy(read: Callable[[int], bytes], write: Callable[[bytes], object], size: int) -> None:
    while size:
        chunk = read(min(size, _CHUNK))
        if not chunk:
            raise ConnectionError("a file ended early")
        write(chunk)
        size -= len(chunk)


def _fetch(stream: BufferedIOBase) -> None:
    paths = hear(stream)
    for path in paths["outputs"]:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    receive_files(stream, paths["inputs"])


def _deliver(stream: BufferedIOBase) -> None:
    while wanted := hear(stream):
        send_files(stream, wanted)


def _visit(errand: str, carry: Callable[[BufferedIOBase], None]) -> None:
    host, port, token = os.environ[VARIABLE].split()
    deadline = None
    while True:
        try:
            link = socket.create_connection((host, int(port)), IDLE_LIMIT)
            with link, link.makefile("rwb") as stream:
                tell(stream, {"token": token, "errand": errand})
                return carry(stream)
        except OSError as error:
            problem = f"torchstep: cannot {errand} the task's files at {host}:{port}: {error}"
            if deadline is None:
                print(f"{problem}. Trying again.", file=sys.stderr)
                deadline = time.monotonic() + _PATIENCE
            elif time.monotonic() > deadline:
                sys.exit(f"{problem}. The replicas have to reach the task's pod.")
            time.sleep(2)


def _run(command: list[str]) -> int:
    child, stopped = subprocess.Popen(command, start_new_session=True), []

    def stop(number: int, _frame: object) -> None:
        stopped.append(number)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, number)  # KFP's shell would not pass it on.

    before = signal.signal(signal.SIGTERM, stop)
    code = child.wait()
    with contextlib.suppress(ChildProcessError):
        while stopped:  # The shell's children are ours now, and may be saving a checkpoint.
            os.wait()
    signal.signal(signal.SIGTERM, before)
    return 128 + stopped[0] if stopped else 128 - code if code < 0 else code


def main() -> None:
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # PID 1 has no default.
    _visit("fetch", _fetch)
    if code := _run(sys.argv[1:]):
        sys.exit(code)
    if os.environ["RANK"] == "0":
        _visit("deliver", _deliver)


if __name__ == "__main__":
    main()
