import contextlib
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.waiting import eventually, free_port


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
