"""Runs the real supervisor of a pod as a local process, in place of its container."""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.support.waiting import free_port
from torchstep.job import marks


class Container:
    def __init__(self, pod, env, parent):
        self.folder, self.port = Path(tempfile.mkdtemp(dir=parent)), free_port()
        self.project(pod)
        _python, *flags, _main, settings, shell, option, script = pod["spec"]["containers"][0][
            "command"
        ]
        local = {"port": self.port, "lock": str(self.folder / "lock"), "scratch": str(self.folder)}
        settings = json.dumps(json.loads(settings) | local)
        self._launch = partial(
            subprocess.Popen,
            [sys.executable, *flags, "main.py", settings, shell, option, script],
            cwd=self.folder,
            env={**env, "TORCHSTEP_OUTPUTS": "outputs", "PATH": "/usr/bin:/bin"},
            stdout=subprocess.DEVNULL,
        )
        self.start()

    def start(self):
        self.process = self._launch()

    def project(self, pod):
        """Keep the downward API volume current."""
        annotations = pod["metadata"]["annotations"]
        for name in ("main.py", "command.py", "stacks.py", "lock"):
            (new := self.folder / "new").write_text(annotations[marks.SOURCE_PREFIX + name])
            new.replace(self.folder / name)

    @property
    def message(self):
        return path.read_text() if (path := self.folder / "outputs").exists() else ""

    def stop(self):
        self.process.terminate()
        self.process.wait(30)
