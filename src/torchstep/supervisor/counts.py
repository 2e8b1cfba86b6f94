"""Reads the counts of collectives that `hook/torchstep_counts.py` keeps in the ranks."""

from __future__ import annotations

import contextlib
import json
import os
import time
from pathlib import Path

from .stacks import empty


def variables(folder: str) -> dict[str, str]:
    """For an environment that has the hook. Its ranks then count in `folder`, which is emptied."""
    empty(folder)
    return {"TORCHSTEP_COUNTS": folder}


def collect(folder: str) -> list[dict[str, object]]:
    """Of each rank: the collectives that it has entered, and how long ago the last."""
    found = []
    for file in Path(folder).glob("*"):
        with contextlib.suppress(OSError, ValueError, AttributeError):
            pid, age = int(file.name), time.time() - file.stat().st_mtime
            # One that has ended waits for nobody, but its last collective was progress.
            entered = json.loads(file.read_bytes()) if _is_alive(pid) else {}
            groups = [{"group": group, "entered": count} for group, count in entered.items()]
            still = time.time() - file.with_suffix(".moved").stat().st_mtime
            found.append({"pid": pid, "unchanged_for": age, "groups": groups, "still_for": still})
    return found


def _is_alive(pid: int) -> bool:
    with contextlib.suppress(OSError):
        os.kill(pid, 0)
        return True
    return False
