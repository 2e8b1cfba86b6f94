import socket
import time


def eventually(check, timeout=20, pause=0.03):
    """The first true result of `check`. Failed assertions count as not yet."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            if result := check():
                return result
            assert result, f"not within {timeout} s"
        except AssertionError:
            if time.monotonic() > deadline:
                raise
        time.sleep(pause)


def consistently(check, duration=1):
    deadline = time.monotonic() + duration
    while time.monotonic() < deadline:
        assert check()
        time.sleep(0.05)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
