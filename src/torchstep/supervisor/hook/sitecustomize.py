"""Lets a signal write this process's stacks to a file, even while it is blocked in C code."""

import atexit
import contextlib
import faulthandler
import os
import signal
import sys


def _register() -> None:
    owner = os.getpid()
    path = os.path.join(os.environ["TORCHSTEP_STACKS"], f"{owner}-{os.environ.get('RANK', '')}")
    # Unhandled, SIGURG does nothing, so it is safe to send to a process that has moved on.
    faulthandler.register(signal.SIGURG, os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND))

    if os.environ.get("TORCHSTEP_COUNTS"):
        counts = os.path.join(os.environ["TORCHSTEP_COUNTS"], str(owner))
        sys.meta_path.insert(0, __import__("torchstep_counts").StartOnImport(counts))

    @atexit.register
    def forget() -> None:
        if os.getpid() == owner:
            with contextlib.suppress(OSError):
                os.remove(path)


def _hand_over() -> None:
    """Run the `sitecustomize` that this one hides, if there is one."""
    here = os.path.dirname(__file__)
    sys.path[:] = [folder for folder in sys.path if folder != here]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


with contextlib.suppress(KeyError, OSError):
    _register()
_hand_over()
