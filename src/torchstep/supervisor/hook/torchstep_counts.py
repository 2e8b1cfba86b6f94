"""Keeps a file current with how many collectives this rank has entered in each process group.

The time of a second file says when the rank's main thread last moved.

It starts when the program imports torch.distributed, and never imports torch itself.
"""

import atexit
import contextlib
import json
import os
import sys

_C10D = "torch.distributed.distributed_c10d"
_PERIOD = 0.5


class StartOnImport:
    """A finder for `sys.meta_path` that finds nothing."""

    def __init__(self, path: str) -> None:
        self._path, self._owner = path, os.getpid()

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> None:
        if fullname == _C10D and self._owner == os.getpid():
            self._owner = 0
            with contextlib.suppress(RuntimeError):  # No thread can be started.
                _start(self._path)


def _start(path: str) -> None:
    import threading

    ended = threading.Event()

    def keep_current() -> None:
        written: dict[str, int] = {}
        place = None
        while not ended.wait(_PERIOD):
            try:
                counts, before, place = _counts(), place, _place_of(threading.main_thread().ident)
                if counts and (place != before or counts != written):
                    open(f"{path}.moved", "w").close()
                if counts != written:
                    with open(f"{path}.new", "w") as file:
                        json.dump(counts, file)
                    os.replace(f"{path}.new", path)
                    written = counts
            except Exception:  # These parts of torch are private. Old counts would mislead.
                written = {}
                with contextlib.suppress(OSError):
                    os.remove(path)

    thread = threading.Thread(target=keep_current, name="torchstep", daemon=True)
    thread.start()

    @atexit.register
    def stop() -> None:
        """A thread that is inside torch when Python ends would abort the process."""
        if thread.is_alive():
            ended.set()
            thread.join(1)


def _place_of(thread: "int | None") -> "tuple[int, int]":
    frame = sys._current_frames()[thread or 0]
    return id(frame.f_code), frame.f_lasti


def _counts() -> "dict[str, int]":
    c10d, counts = sys.modules[_C10D], {}
    names = c10d._world.pg_names if hasattr(c10d, "_world") else c10d._pg_names
    for group, name in list(names.items()):
        with contextlib.suppress(RuntimeError):  # Not every back end counts.
            counts[str(name)] = group._get_sequence_number_for_group()
    return counts
