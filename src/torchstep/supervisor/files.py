"""Fetches a command's input files, and delivers its outputs. Both ends of that talk are here.

The supervisor runs `files.py fetch` before the command, and `files.py deliver CODE STOPPED` after.
A message is a line of JSON. A file is a message that describes it, and then its bytes.
"""

import contextlib
import json
import os
import socket
import sys
import tempfile
import time
from io import BufferedIOBase
from typing import Any, Callable, Iterator, NamedTuple

IDLE_LIMIT = 120
_CONNECT_LIMIT = 5
_FETCH_PATIENCE, _DELIVERY_PATIENCE = 120, 600
_QUIET_TIME = 5
"""A server that has just started may take this long to be reachable."""
_CHUNK = 1 << 20
_BEGAN = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "began")
"""A file that is older than everything that the command has written in this pod."""


class Request(NamedTuple):
    action: str
    pod: str = ""
    rank: str = ""
    code: int = 0
    was_stopped: bool = False


def send_message(stream: BufferedIOBase, message: object) -> None:
    stream.write(json.dumps(message).encode() + b"\n")
    stream.flush()


def receive_message(stream: BufferedIOBase) -> Any:
    line = stream.readline(16 * _CHUNK)
    if not line.endswith(b"\n"):
        raise ConnectionError("the other side hung up")
    return json.loads(line)


def walk(root: str, part: str = "", above: "tuple[str, ...]" = ()) -> Iterator[str]:
    """The files and folders at `root`, relative to it. Links are followed, but not in a circle."""
    path = inside(root, part)
    if os.path.isfile(path):
        yield part
    elif os.path.isdir(path) and os.path.realpath(path) not in above:
        yield part
        above = (*above, os.path.realpath(path))
        for name in sorted(os.listdir(path)):
            yield from walk(root, os.path.join(part, name), above)


def inside(root: str, part: str) -> str:
    return os.path.join(root, part) if part else root


def send_files(stream: BufferedIOBase, root: str, since: float = 0) -> None:
    """Nothing is sent if `root` does not exist. Files from before `since` are marked as old."""
    try:
        for part in walk(root):
            if os.path.isdir(inside(root, part)):
                send_message(stream, {"part": part})
                continue
            with open(inside(root, part), "rb") as file:
                facts = os.fstat(file.fileno())
                entry = {"size": facts.st_size, "mode": facts.st_mode}
                send_message(stream, {"part": part, "is_old": facts.st_ctime < since, **entry})
                _copy(file.read, stream.write, facts.st_size)
    except PermissionError as error:
        send_message(stream, {"error": str(error)})
    send_message(stream, None)


def receive_files(stream: BufferedIOBase, root: str) -> "set[str]":
    """Returns the parts that are old. Raises `ValueError` if trying again cannot help."""
    old = set()
    for entry in iter(lambda: receive_message(stream), None):
        if "error" in entry:
            raise ValueError(entry["error"])
        part = entry["part"]
        if os.path.isabs(part) or ".." in part.split("/"):
            raise ValueError(f"{part} was not asked for")
        path = inside(root, part)
        folder = os.path.dirname(path) if "size" in entry else path
        os.makedirs(folder, exist_ok=True)
        if "size" in entry:
            # Not in place: on a shared volume, the sender is reading this very file.
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                unfinished = os.path.join(scratch, "part")
                with open(unfinished, "wb") as file:
                    _copy(stream.read, file.write, entry["size"])
                os.chmod(unfinished, entry["mode"] & 0o777 | 0o400)
                os.replace(unfinished, path)
            old.update([sys.intern(part)] if entry["is_old"] else [])
    return old


def _copy(read: Callable[[int], bytes], write: Callable[[bytes], object], size: int) -> None:
    while size:
        chunk = read(min(size, _CHUNK))
        if not chunk:
            raise ConnectionError("a file ended early")
        write(chunk)
        size -= len(chunk)


# The server's side.


def hand_out(stream: BufferedIOBase, inputs: "list[str]", outputs: "list[str]") -> None:
    send_message(stream, {"inputs": inputs, "outputs": outputs})
    for path in inputs:
        send_files(stream, path)


def ask_for(stream: BufferedIOBase, path: str, to: str, only_folder: bool = False) -> "set[str]":
    send_message(stream, {"path": path, "only_folder": only_folder})
    return receive_files(stream, to)


def keep_waiting(stream: BufferedIOBase) -> None:
    send_message(stream, {})


def say_goodbye(stream: BufferedIOBase) -> None:
    send_message(stream, None)


# The replica's side.


def fetch(stream: BufferedIOBase) -> None:
    paths = receive_message(stream)
    for path in paths["outputs"]:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    for path in paths["inputs"]:
        receive_files(stream, path)


def deliver(stream: BufferedIOBase, since: float = 0) -> None:
    for wish in filter(None, iter(lambda: receive_message(stream), None)):
        if wish["only_folder"] and not os.path.isdir(wish["path"]):
            send_message(stream, None)
        else:
            send_files(stream, wish["path"], since)


def _visit(request: Request, talk: Callable[[BufferedIOBase], None], patience: float) -> None:
    host, port, token = os.environ["TORCHSTEP_FILE_SERVER"].split()
    failing_since, has_said = None, False
    while True:
        try:
            link = socket.create_connection((host, int(port)), _CONNECT_LIMIT)
            link.settimeout(IDLE_LIMIT)
            with link, link.makefile("rwb") as stream:
                send_message(stream, {"token": token, **request._asdict()})
                return talk(stream)
        except OSError as error:
            problem = (
                f"torchstep: cannot {request.action} the step's files at {host}:{port}: {error}"
            )
        if not patience:  # The log's last lines stay those of the failure.
            return None
        failing_since = failing_since or time.monotonic()
        waited = time.monotonic() - failing_since
        if waited > patience:
            sys.exit(f"{problem}. The replicas have to reach that address.")
        if waited > _QUIET_TIME and not has_said:
            print(f"{problem}. Trying again.", file=sys.stderr)
            has_said = True
        time.sleep(2 if has_said else 0.2)


def _main(action: str, code: str = "0", stopped: str = "") -> None:
    pod, rank = os.environ.get("TORCHSTEP_POD_UID", ""), os.environ.get("RANK", "")
    request = Request(action, pod, rank, int(code), bool(stopped))
    with contextlib.suppress(FileExistsError):
        open(_BEGAN, "x").close()
    if action == "fetch":
        _visit(request, fetch, _FETCH_PATIENCE)
    else:
        since = os.stat(_BEGAN).st_ctime
        patience = 0 if request.code or stopped else _DELIVERY_PATIENCE
        _visit(request, lambda stream: deliver(stream, since), patience)


if __name__ == "__main__":
    _main(*sys.argv[1:])
