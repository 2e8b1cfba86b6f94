import contextlib
import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from tests.support.waiting import eventually, free_port


def peak_memory(process):
    """In MiB. Only Linux keeps the peak of another process; elsewhere this is the present size."""
    if not os.path.exists(status := f"/proc/{process.pid}/status"):
        return psutil.Process(process.pid).memory_info().rss / 2**20
    with open(status) as file:
        found = re.search(r"VmHWM:\s*(\d+)", file.read())
    return int(found[1]) / 1024 if found else 0  # A process that has exited has none.


class Server:
    """A torchstep command that listens on a port, as a process."""

    def __init__(self, kubeconfig):
        self.kubeconfig, self.port, self.process = kubeconfig, free_port(), None
        self.folder = Path(tempfile.mkdtemp(dir=Path(kubeconfig).parent))

    def start(self, *arguments):
        command = [sys.executable, "-m", "torchstep", *arguments, "--port", str(self.port)]
        with open(self.folder / "log", "ab") as log:
            env = {**os.environ, "KUBECONFIG": str(self.kubeconfig)}
            self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        eventually(self._is_listening)
        return self

    def _is_listening(self):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @property
    def log(self):
        return (self.folder / "log").read_text()
