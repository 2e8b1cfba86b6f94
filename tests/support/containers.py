"""Runs the command of a pod as a local process, in place of its container."""

import json
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.support.waiting import free_port
from torchstep.job.spec.supervised import CODE_VOLUME, SETTINGS_VARIABLE

PATH = f"{Path(sys.executable).parent}:/usr/bin:/bin"


class Container:
    """`edit` may change the command's words, as a webhook would. `options` go to `Popen`."""

    def __init__(self, pod, env, parent, edit=list, **options):
        self.folder, self.port = Path(tempfile.mkdtemp(dir=parent)), free_port()
        for volume in ("code", "state"):
            (self.folder / volume).mkdir()
        self.project(pod)
        container = pod["spec"]["containers"][0]
        written = {entry["name"]: entry.get("value") for entry in container["env"]}
        settings = json.loads(written.get(SETTINGS_VARIABLE, "{}")) | {"port": self.port}
        words = [*container["command"], *container.get("args", ())]
        self._launch = partial(
            subprocess.Popen,
            edit([self._mounted(word) for word in words]),
            cwd=self.folder,
            env={"PATH": PATH, **env, "TORCHSTEP_OUTPUTS": "outputs"}
            | {SETTINGS_VARIABLE: json.dumps(settings)},
            **{"stdout": subprocess.DEVNULL, **options},
        )
        self.start()

    def start(self):
        self.process = self._launch()

    def project(self, pod):
        """Keep the downward API volume current."""
        volumes = (each for each in pod["spec"].get("volumes", ()) if each["name"] == CODE_VOLUME)
        for item in (item for volume in volumes for item in volume["downwardAPI"]["items"]):
            key = re.search("'(.*)'", item["fieldRef"]["fieldPath"])[1]
            text = pod["metadata"]["annotations"].get(key, "")
            (new := self.folder / "new").write_text(self._mounted(text))
            new.replace(self.folder / "code" / item["path"])

    def _mounted(self, text):
        return text.replace("/.torchstep", str(self.folder))

    @property
    def message(self):
        return path.read_text() if (path := self.folder / "outputs").exists() else ""

    def stop(self):
        self.process.terminate()
        self.process.wait(30)
