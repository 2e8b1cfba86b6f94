"""Fetches a command's input files, and delivers the lead's outputs: `files.py fetch|deliver`.

A message is a line of JSON. A file is a message that describes it, and then its bytes.
"""

from __future__ import annotations

import json
import os
import socket
import sys
import tempfile
import time
from io import BufferedIOBase
from typing import Any, Callable, Iterable

IDLE_LIMIT = 120
_PATIENCE = 120
_CHUNK = 1 << 20


def send_message(stream: BufferedIOBase, message: object) -> None:
    stream.write(json.dumps(message).encode() + b"\n")
    stream.flush()


def receive_message(stream: BufferedIOBase) -> Any:
    line = stream.readline(16 * _CHUNK)
    if not line.endswith(b"\n"):
        raise ConnectionError("the other side hung up")
    return json.loads(line)


def send_files(stream: BufferedIOBase, paths: Iterable[str]) -> None:
    """Links are followed. What does not exist is left out: KFP knows whether that matters."""

    def send(path: str) -> None:
        if os.path.isdir(path):
            send_message(stream, {"path": path})
            for name in os.listdir(path):
                send(os.path.join(path, name))
        elif os.path.isfile(path):
            with open(path, "rb") as file:
                facts = os.fstat(file.fileno())
                send_message(
                    stream, {"path": path, "size": facts.st_size, "mode": facts.st_mode & 0o777}
                )
                _copy(file.read, stream.write, facts.st_size)

    for path in paths:
        send(path)
    send_message(stream, None)


def receive_files(stream: BufferedIOBase, expected: list[str]) -> None:
    for entry in iter(lambda: receive_message(stream), None):
        path = os.path.normpath(entry["path"])
        if not any(path == root or path.startswith(root + "/") for root in expected):
            raise ValueError(f"{path} was not asked for")
        folder = os.path.dirname(path) if "size" in entry else path
        os.makedirs(folder, exist_ok=True)
        if "size" in entry:
            # Not in place: on a shared volume, the sender is reading this very file.
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                part = os.path.join(scratch, "part")
                with open(part, "wb") as file:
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
    paths = receive_message(stream)
    for path in paths["outputs"]:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    receive_files(stream, paths["inputs"])


def _deliver(stream: BufferedIOBase) -> None:
    for wanted in iter(lambda: receive_message(stream), []):
        send_files(stream, wanted)


def _connect(action: str, carry: Callable[[BufferedIOBase], None]) -> None:
    host, port, token = os.environ["TORCHSTEP_FILE_SERVER"].split()
    deadline = None
    while True:
        try:
            link = socket.create_connection((host, int(port)), IDLE_LIMIT)
            with link, link.makefile("rwb") as stream:
                send_message(stream, {"token": token, "action": action})
                return carry(stream)
        except OSError as error:
            problem = f"torchstep: cannot {action} the task's files at {host}:{port}: {error}"
            if deadline is None:
                print(f"{problem}. Trying again.", file=sys.stderr)
                deadline = time.monotonic() + _PATIENCE
            elif time.monotonic() > deadline:
                sys.exit(f"{problem}. The replicas have to reach the task's pod.")
            time.sleep(2)


if __name__ == "__main__":
    if sys.argv[1] == "fetch":
        _connect("fetch", _fetch)
    elif os.environ["RANK"] == "0":
        _connect("deliver", _deliver)
