"""Runs one container's command, and sees to it that nothing the command started outlives it.

This is a program of its own, so that it survives a SIGKILL of its parent: its standard input is a
socket to the parent, and when that closes it kills everything. The socket brings the request, then
a byte for each wish to stop (the first is polite). It exits with the command's code.

It starts once per replica, without `site`, so it imports next to nothing.
"""

import _signal as signal  # type: ignore[import-not-found]  # `signal` would import `enum`.
import marshal
import os
import select
import sys
import time

MARK = "TORCHSTEP_REAPER"
"""Every descendant inherits this variable, which finds orphans where nobody can adopt them."""
_PARENT = 0
_KILLED = 137
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_ADOPTS_ORPHANS = sys.platform == "linux"


def prctl(option: int, value: int) -> None:
    if _ADOPTS_ORPHANS:
        import ctypes

        ctypes.CDLL(None).prctl(option, value, 0, 0, 0)


def start(argv: list[str], env: dict[str, str], folder: str) -> int:
    started, closed_by_exec = os.pipe()
    if pid := os.fork():
        # Until then the child has our signal handlers, and would swallow a SIGTERM.
        os.close(closed_by_exec)
        os.read(started, 1)
        return pid
    try:
        os.setsid()
        prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these.
            signal.signal(number, signal.SIG_DFL)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.makedirs(folder, exist_ok=True)  # As a container runtime does.
        os.chdir(folder)
        os.execvpe(argv[0], argv, env)
    except (OSError, ValueError) as error:
        print(f"cannot start {argv[0]}: {error}", flush=True)
        os._exit(127 if isinstance(error, FileNotFoundError) else 126)


def signal_group(leader: int, number: int) -> bool:
    try:
        os.killpg(leader, number)
    except (ProcessLookupError, PermissionError):
        return False
    return True


def reap(main: int) -> tuple[int | None, bool]:
    """Collect the dead: the exit code of `main` if it is one, and whether any child lives."""
    code = None
    try:
        while (dead := os.waitpid(-1, os.WNOHANG))[0]:
            if dead[0] == main:
                code = os.waitstatus_to_exitcode(dead[1])
                code = 128 - code if code < 0 else code
    except ChildProcessError:
        return code, False
    return code, True


def supervise(main: int, wakeup: int, grace: float) -> int:
    """Wait until `main` ends, or until it has to."""
    code, kill_at = None, None
    while True:
        exited, _ = reap(main)
        code = exited if code is None else code
        # When stopping, a script under a shell that has already gone gets its grace too.
        if code is not None and (kill_at is None or not signal_group(main, 0)):
            return code
        if kill_at is not None and time.monotonic() >= kill_at:
            return _KILLED if code is None else code
        ready, _, _ = select.select([_PARENT, wakeup], [], [], None if kill_at is None else 0.02)
        if wakeup in ready:
            os.read(wakeup, 4096)
        if _PARENT in ready:
            if not os.read(_PARENT, 1) or kill_at is not None:
                return _KILLED if code is None else code
            kill_at = time.monotonic() + grace
            signal_group(main, signal.SIGTERM)
            signal_group(main, signal.SIGCONT)


def kill_everything(main: int, mark: str) -> None:
    """Kill even what left the process group, as torchrun's workers and daemons do."""
    if _ADOPTS_ORPHANS and not reap(main)[1]:
        return
    import contextlib

    import psutil

    # Each round catches what was forked during the last. A process stuck in a driver never dies.
    for _ in range(200):
        victims = psutil.Process().children(recursive=True)
        if not _ADOPTS_ORPHANS:
            everyone = psutil.process_iter(["environ"])
            victims += [p for p in everyone if (p.info["environ"] or {}).get(MARK) == mark]
        signal_group(main, signal.SIGKILL)
        for victim in victims:
            with contextlib.suppress(psutil.Error):
                victim.kill()
        time.sleep(0.005)
        if not reap(main)[1] and (_ADOPTS_ORPHANS or not victims):
            return


def receive(size: int) -> bytes:
    """Read unbuffered, which leaves a wish to stop that follows the request in the socket."""
    data = b""
    while len(data) < size:
        data += os.read(_PARENT, size - len(data)) or sys.exit()
    return data


def run() -> None:
    request = receive(int.from_bytes(receive(4), "big"))
    argv, env, folder, grace, sys.path = marshal.loads(request)
    prctl(_PR_SET_CHILD_SUBREAPER, 1)
    wakeup, alarm = os.pipe()
    os.set_blocking(alarm, False)
    signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)
    # Only the parent says when to stop: a stray signal must not orphan the command.
    for number in (signal.SIGCHLD, signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    mark = os.urandom(8).hex()
    main = start(argv, {**env, MARK: mark}, folder)
    try:
        code = supervise(main, wakeup, grace)
    finally:
        kill_everything(main, mark)
    os._exit(code)


if __name__ == "__main__":
    run()
