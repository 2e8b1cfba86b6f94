"""The pod API's rules that a schema cannot state."""

import re
from collections.abc import Iterator
from decimal import Decimal

from torchstep.job.model import containers
from torchstep.job.problems import Json, Path, Problem
from torchstep.job.units import parse_quantity

NAME_LIMIT = 63
DNS_LABEL = r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"
LABEL_VALUE = r"[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?"
_LABEL_KEY = rf"([a-z0-9]([-a-z0-9.]{{0,251}}[a-z0-9])?/)?{LABEL_VALUE}"
_REGISTRY = r"(?:[A-Za-z0-9][-A-Za-z0-9.]*|\[[0-9A-Fa-f:]+\])(?::\d+)?/"
_FOLDER = r"[a-z0-9]+(?:(?:\.|__?|-+)[a-z0-9]+)*"
_TAG, _DIGEST = r":\w[-\w.]{0,127}", r"@[A-Za-z][-+.\w]*:[0-9A-Fa-f]{32,}"
_IMAGE = rf"(?:{_REGISTRY})?{_FOLDER}(?:/{_FOLDER})*(?:{_TAG})?(?:{_DIGEST})?"


def check_labels(metadata: Json, path: Path) -> Iterator[Problem]:
    fix = "Use at most 63 letters, digits, dashes, dots and underscores, not ending in a mark"
    for field in ("labels", "annotations"):
        for key, value in metadata.get(field, {}).items():
            folded = key.lower() if field == "annotations" else key
            if not re.fullmatch(_LABEL_KEY, folded, re.ASCII):
                yield Problem((*path, field, key), "label", "is not a valid key", fix)
            elif field == "labels" and value and not re.fullmatch(LABEL_VALUE, value, re.ASCII):
                yield Problem((*path, field, key), "label", f"{value!r} cannot be a label", fix)


def check_template(template: Json, main: str, path: Path) -> Iterator[Problem]:
    yield from check_labels(template.get("metadata", {}), (*path, "metadata"))
    if "spec" not in template:
        yield Problem(path, "missing-field", "spec is missing", "Add it, with the containers")
        return
    pod, path = template["spec"], (*path, "spec")
    if "containers" in pod and all(c and c.get("name") != main for c in pod["containers"]):
        fix = f"Name the container that trains {main}"
        yield Problem((*path, "containers"), "container-name", f"none is named {main}", fix)
    volumes = [((*path, "volumes", i), v) for i, v in enumerate(pod.get("volumes", ())) if v]
    everything = list(containers(pod, path))
    yield from _check_names(volumes, "volume")
    yield from _check_names(everything, "container")
    for where, container in everything:
        yield from _check_image(container.get("image"), (*where, "image"))
        yield from _check_resources(container.get("resources", {}), (*where, "resources"))
        yield from _check_mounts(container, {v.get("name") for _, v in volumes}, where)
        yield from _check_env(container, where)
        yield from _check_ports(container, where)


def _entries(container: Json, field: str, path: Path) -> Iterator[tuple[Path, Json]]:
    return (((*path, field, i), e) for i, e in enumerate(container.get(field, ())) if e)


def _check_names(entries: list[tuple[Path, Json]], what: str) -> Iterator[Problem]:
    seen = set()
    for path, entry in entries:
        if (name := entry.get("name")) is None:
            continue
        if not re.fullmatch(DNS_LABEL, name):
            fix = "Use at most 63 lower-case letters, digits and dashes"
            yield Problem((*path, "name"), "name", f"{name!r} cannot name a {what}", fix)
        elif name in seen:
            yield Problem((*path, "name"), "name", f"another {what} is named {name}", "Rename one")
        seen.add(name)


def _check_image(image: str | None, path: Path) -> Iterator[Problem]:
    fix = "Write [registry/]repository[:tag], with the repository in lower case"
    if not image:
        yield Problem(path, "image", "is missing", fix)
    elif len(image) > 512 or not re.fullmatch(_IMAGE, image, re.ASCII):
        yield Problem(path, "image", f"{image[:100]!r} is not an image reference", fix)


def _check_resources(resources: Json, path: Path) -> Iterator[Problem]:
    amounts: dict[str, dict[str, Decimal]] = {
        field: {name: parse_quantity(q) for name, q in resources.get(field, {}).items()}
        for field in ("requests", "limits")
    }
    for field, named in amounts.items():
        for name, amount in named.items():
            where, limit = (*path, field, name), amounts["limits"].get(name)
            is_device = "/" in name and "kubernetes.io/" not in name
            if not re.fullmatch(r"cpu|memory|ephemeral-storage|hugepages-.+|.+/.+", name):
                fix = "Write cpu, memory, ephemeral-storage, or a full name such as nvidia.com/gpu"
                yield Problem(where, "resources", "unknown resource", fix)
            elif amount < 0 or (is_device and amount != amount.to_integral_value()):
                yield Problem(where, "resources", "is no possible amount", "Write a whole number")
            elif is_device and amount != limit:
                message = "a device's request must equal its limit"
                yield Problem(where, "resources", message, f"Set only limits.{name}")
            elif limit is not None and amount > limit:
                yield Problem(where, "resources", "is above its limit", "Raise the limit")


def _check_mounts(container: Json, volumes: set[str], path: Path) -> Iterator[Problem]:
    seen = set()
    for where, mount in _entries(container, "volumeMounts", path):
        if "name" in mount and mount["name"] not in volumes:
            message = f"no volume is named {mount['name']}"
            yield Problem((*where, "name"), "mount", message, "Add it to this role's volumes")
        if mount.get("mountPath", where) in seen:
            message = "another volume is mounted there"
            yield Problem((*where, "mountPath"), "mount", message, "Move one")
        seen.add(mount.get("mountPath"))
        if ".." in (part := mount.get("subPath", "")).split("/") or part.startswith("/"):
            fix = "Write a relative path without .."
            yield Problem((*where, "subPath"), "mount", "leaves its volume", fix)


def _check_env(container: Json, path: Path) -> Iterator[Problem]:
    for where, entry in _entries(container, "env", path):
        if not re.fullmatch(r"[ -<>-~]+", entry.get("name", "-")):
            fix = "Use printable ASCII without =, and put the value under value"
            yield Problem((*where, "name"), "env", "cannot name a variable", fix)
        if entry.get("value") and "valueFrom" in entry:
            yield Problem(where, "env", "has both value and valueFrom", "Remove one")


def _check_ports(container: Json, path: Path) -> Iterator[Problem]:
    for where, port in _entries(container, "ports", path):
        if not 0 < port.get("containerPort", 1) < 65536:
            yield Problem((*where, "containerPort"), "port", "is no port", "Use 1 to 65535")
        name = port.get("name")
        if name and not re.fullmatch(r"(?=.{1,15}$)(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*", name):
            fix = "Use at most 15 lower-case letters, digits and single dashes"
            yield Problem((*where, "name"), "port", f"{name!r} cannot name a port", fix)
