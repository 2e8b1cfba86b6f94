"""Collects the stacks of the processes in which the hook is active."""

from __future__ import annotations

import contextlib
import os
import signal
import time
from typing import Mapping

_PATIENCE = 1
_LIMIT = 256 * 1024


def hooked(environment: Mapping[str, str], folder: str) -> dict[str, str]:
    """An environment whose Python processes register in `folder`, which is emptied."""
    empty(folder)
    paths = [os.path.join(os.path.dirname(__file__), "hook"), environment.get("PYTHONPATH")]
    search = os.pathsep.join(path for path in paths if path)
    return {**environment, "PYTHONPATH": search, "TORCHSTEP_STACKS": folder}


def empty(folder: str) -> None:
    os.makedirs(folder, exist_ok=True)
    for path in _files(folder):
        os.remove(path)


def collect(*folders: str) -> list[list[dict[str, object]]]:
    """For each folder, what can be told of each live process, with faulthandler's `dump`."""
    asked = [[path for path in _files(folder) if _ask(path)] for folder in folders]
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        time.sleep(0.1)
        if all(_read(path) or _state(path) == "T" for paths in asked for path in paths):
            time.sleep(0.05)  # The last one may still be writing.
            break
    return [[_report(path) for path in paths] for paths in asked]


def _files(folder: str) -> list[str]:
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return [os.path.join(folder, name) for name in sorted(names)]


def _pid(path: str) -> int:
    return int(os.path.basename(path).partition("-")[0])


def _ask(path: str) -> bool:
    try:
        os.truncate(path, 0)
        os.kill(_pid(path), signal.SIGURG)
    except (OSError, ValueError):
        return False
    return _state(path) != "Z"


def _stat(pid: int) -> tuple[str, int]:
    """A process's state and its parent, where there is a /proc."""
    with contextlib.suppress(OSError), open(f"/proc/{pid}/stat", errors="replace") as file:
        state, parent = file.read().rpartition(")")[2].split()[:2]
        return state.upper(), int(parent)
    return "", 0


def _state(path: str) -> str:
    return _stat(_pid(path))[0]


def _ancestors(pid: int) -> list[int]:
    parent = _stat(pid)[1]
    return [parent, *_ancestors(parent)] if parent else []


def _read(path: str) -> str:
    with contextlib.suppress(OSError), open(path, errors="replace") as file:
        return file.read(_LIMIT)
    return ""


def _report(path: str) -> dict[str, object]:
    return {
        "pid": _pid(path),
        "ancestors": _ancestors(_pid(path)),
        "rank": os.path.basename(path).partition("-")[2],
        "stopped": _state(path) == "T",
        "dump": _read(path),
    }
