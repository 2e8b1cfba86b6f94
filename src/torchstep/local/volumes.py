"""Folders that stand in for a pod's volumes. Nothing is mounted: written paths are redirected."""

import os
import re
from collections.abc import Mapping
from zlib import crc32

from torchstep.job.render.expansion import expand
from torchstep.job.spec.model import Slot
from torchstep.job.spec.problems import Json

_BEFORE = r"(?:(?<![\w./}~)-])|(?<=file://)|(?<=:-))"
_AFTER = r"(?![\w.-])"


def mentions(text: str, path: str, *, alone: bool = False) -> bool:
    """Whether a text has a path. Unless `alone`, the start of a longer one counts."""
    end = r"/?(?![\w./-])" if alone else _AFTER
    return re.search(f"{_BEFORE}{re.escape(path)}{end}", text) is not None


class Mounts:
    """The mounts of one container. `files` has further paths, each with what replaces it."""

    def __init__(
        self,
        slot: Slot,
        container: Json,
        given: Mapping[str, str],
        scratch: str,
        files: Mapping[str, str],
    ) -> None:
        volumes = {volume["name"]: volume for volume in slot.role.pod.get("volumes", ())}
        self.ignored: list[str] = []
        self.absent: dict[str, str] = {}
        """The volumes that have no stand-in and no folder at their mount point, by that point."""
        self.needed: dict[str, str] = {}
        """Those of them that a redirected text refers to."""
        self._scratch, self._files = scratch, files
        self._mounts: dict[str, tuple[str, Json]] = {}
        for mount in container.get("volumeMounts", ()):
            name, point = mount["name"], os.path.normpath(mount["mountPath"])
            if name in given:
                self._mounts[point] = os.path.abspath(given[name]), mount
            elif "emptyDir" in volumes[name] and point != "/dev/shm":
                self._mounts[point] = os.path.join(scratch, "volumes", name), mount
            elif point != "/dev/shm":
                self.ignored.append(f"the volume {name} at {point}")
                if not os.path.exists(point):
                    self.absent[point] = name
        points = sorted([*self._mounts, *self.absent, *files], key=len, reverse=True)
        self._pattern = f"{_BEFORE}(?:{'|'.join(map(re.escape, points))}){_AFTER}" if points else ""

    def redirect(self, text: str, variables: Mapping[str, str]) -> str:
        if not self._pattern:
            return text
        return re.sub(self._pattern, lambda match: self._folder(match[0], variables), text)

    def holds(self, path: str) -> bool:
        """Whether a redirected path is in a volume, where it may be created."""
        roots = (self._scratch, *(root for root, _ in self._mounts.values()))
        return any(os.path.commonpath([root, path]) == root for root in roots)

    def _folder(self, point: str, variables: Mapping[str, str]) -> str:
        if point in self._files:
            return self._files[point]
        if point in self.absent:
            self.needed[point] = self.absent[point]
            return point
        root, mount = self._mounts[point]
        part = mount.get("subPath") or expand(mount.get("subPathExpr", ""), variables)
        folder = os.path.join(root, part).rstrip("/") or "/"
        if not os.path.exists(folder):
            os.makedirs(folder)
        if re.fullmatch(r"[\w./@+-]+", folder):
            return folder
        # The path may end up inside a shell script, where a space or a quote would break it.
        link = os.path.join(self._scratch, f"link-{crc32(os.fsencode(folder)):x}")
        if not os.path.lexists(link):
            os.symlink(folder, link)
        return link
