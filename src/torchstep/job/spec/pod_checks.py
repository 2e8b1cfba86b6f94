"""The pod API's rules that a schema cannot state."""

import re
from collections.abc import Iterator
from decimal import Decimal

from torchstep.job.spec.kind import Kind
from torchstep.job.spec.model import containers
from torchstep.job.spec.problems import Json, Path, Problem, dig
from torchstep.job.spec.schema import resolve
from torchstep.job.spec.spelling import choose_from
from torchstep.job.spec.units import parse_quantity

DNS_LABEL = r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"
LABEL_VALUE = r"[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?"
LABEL_KEY = rf"([a-z0-9]([-a-z0-9.]{{0,251}}[a-z0-9])?/)?{LABEL_VALUE}"
_REGISTRY = r"(?:[A-Za-z0-9][-A-Za-z0-9.]*|\[[0-9A-Fa-f:]+\])(?::\d+)?/"
_FOLDER = r"[a-z0-9]+(?:(?:\.|__?|-+)[a-z0-9]+)*"
_TAG, _DIGEST = r":\w[-\w.]{0,127}", r"@[A-Za-z][-+.\w]*:[0-9A-Fa-f]{32,}"
_IMAGE = rf"(?:{_REGISTRY})?{_FOLDER}(?:/{_FOLDER})*(?:{_TAG})?(?:{_DIGEST})?"
_SUBDOMAIN = r"(?=.{1,253}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*"
_LABEL_FIX = "Use at most 63 letters, digits, dashes, dots and underscores, not ending in a mark"
_PROBES = ("exec", "grpc", "httpGet", "tcpSocket")
_ENV_SOURCES = ("configMapKeyRef", "fieldRef", "fileKeyRef", "resourceFieldRef", "secretKeyRef")
_ENV_FIELDS = (
    *("metadata.name", "metadata.namespace", "metadata.uid"),
    *("spec.nodeName", "spec.serviceAccountName"),
    *("status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs"),
)
_VOLUME_TARGETS = {"configMap": "name", "secret": "secretName"}


def check_labels(metadata: Json, path: Path) -> Iterator[Problem]:
    yield from _check_pairs(metadata.get("labels", {}), (*path, "labels"))
    for key in metadata.get("annotations", {}):
        if not re.fullmatch(LABEL_KEY, key.lower(), re.ASCII):
            yield Problem((*path, "annotations", key), "label", "is not a valid key", _LABEL_FIX)


def _check_pairs(labels: Json, path: Path) -> Iterator[Problem]:
    for key, value in labels.items():
        if not re.fullmatch(LABEL_KEY, key, re.ASCII):
            yield Problem((*path, key), "label", "is not a valid key", _LABEL_FIX)
        elif value and not re.fullmatch(LABEL_VALUE, value, re.ASCII):
            yield Problem((*path, key), "label", f"{value!r} cannot be a label", _LABEL_FIX)


def check_template(template: Json, kind: Kind, path: Path) -> Iterator[Problem]:
    yield from check_labels(template.get("metadata", {}), (*path, "metadata"))
    if "spec" not in template:
        yield Problem(path, "missing-field", "spec is missing", "Add it, with the containers")
        return
    pod, path = template["spec"], (*path, "spec")
    if "containers" in pod and kind.main_container(pod) is None:
        where = (*path, "containers")
        if kind.container:
            fix = f"Name the container that trains {kind.container}"
            yield Problem(where, "container-name", f"none is named {kind.container}", fix)
        else:
            yield Problem(where, "missing-field", "is empty", "Add a container")
    volumes = list(entries(pod, "volumes", path))
    mountable = {*kind.operator_volumes, *(volume.get("name", "") for _, volume in volumes)}
    everything = list(containers(pod, path))
    yield from _check_names(volumes, "volume")
    yield from _check_names(everything, "container")
    for where, container in everything:
        yield from check_image(container.get("image"), (*where, "image"))
        yield from check_resources(container.get("resources", {}), (*where, "resources"))
        yield from _check_mounts(container, mountable, where)
        yield from check_env(container, where)
        yield from _check_ports(container, where, host_network=pod.get("hostNetwork", False))
        for probe in ("livenessProbe", "readinessProbe", "startupProbe"):
            if probe in container:
                yield from _check_one_of(container[probe], _PROBES, (*where, probe), "probe")
    for where, volume in volumes:
        yield from _check_volume(volume, where)
    yield from _check_placement(pod, path)


def entries(container: Json, field: str, path: Path) -> Iterator[tuple[Path, Json]]:
    return (((*path, field, i), e) for i, e in enumerate(container.get(field, ())) if e)


def _check_names(named: list[tuple[Path, Json]], what: str) -> Iterator[Problem]:
    seen = set()
    for path, entry in named:
        if (name := entry.get("name")) is None:
            continue
        if not re.fullmatch(DNS_LABEL, name):
            fix = "Use at most 63 lower-case letters, digits and dashes"
            yield Problem((*path, "name"), "name", f"{name!r} cannot name a {what}", fix)
        elif name in seen:
            yield Problem((*path, "name"), "name", f"another {what} is named {name}", "Rename one")
        seen.add(name)


def check_image(image: str | None, path: Path) -> Iterator[Problem]:
    fix = "Write [registry/]repository[:tag], with the repository in lower case"
    if not image:
        yield Problem(path, "image", "is missing", fix)
    elif len(image) > 512 or not re.fullmatch(_IMAGE, image, re.ASCII):
        yield Problem(path, "image", f"{image[:100]!r} is not an image reference", fix)


def check_resources(resources: Json, path: Path) -> Iterator[Problem]:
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
            elif (is_device or name.startswith("hugepages-")) and amount != limit:
                message = "this resource's request must equal its limit"
                yield Problem(where, "resources", message, f"Set only limits.{name}")
            elif limit is not None and amount > limit:
                yield Problem(where, "resources", "is above its limit", "Raise the limit")


def _check_mounts(container: Json, volumes: set[str], path: Path) -> Iterator[Problem]:
    seen = set()
    for where, mount in entries(container, "volumeMounts", path):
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


def check_env(container: Json, path: Path) -> Iterator[Problem]:
    for where, entry in entries(container, "env", path):
        if not re.fullmatch(r"[ -<>-~]+", entry.get("name", "-")):
            fix = "Use printable ASCII without =, and put the value under value"
            yield Problem((*where, "name"), "env", "cannot name a variable", fix)
        if entry.get("value") and "valueFrom" in entry:
            yield Problem(where, "env", "has both value and valueFrom", "Remove one")
        elif "valueFrom" in entry:
            yield from _check_one_of(entry["valueFrom"], _ENV_SOURCES, (*where, "valueFrom"), "env")
        field = dig(entry, "valueFrom", "fieldRef", "fieldPath")
        is_keyed = field and re.fullmatch(r"metadata\.(labels|annotations)\['.+'\]", field)
        if field and not is_keyed and field not in (*_ENV_FIELDS, "spec.host"):
            where = (*where, "valueFrom", "fieldRef", "fieldPath")
            yield Problem(where, "env", "no variable can hold it", choose_from(field, _ENV_FIELDS))


def _check_ports(container: Json, path: Path, *, host_network: bool) -> Iterator[Problem]:
    seen = set()
    for where, port in entries(container, "ports", path):
        if not 0 < port.get("containerPort", 1) < 65536:
            yield Problem((*where, "containerPort"), "port", "is no port", "Use 1 to 65535")
        name = port.get("name")
        if name and not re.fullmatch(r"(?=.{1,15}$)(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*", name):
            fix = "Use at most 15 lower-case letters, digits and single dashes"
            yield Problem((*where, "name"), "port", f"{name!r} cannot name a port", fix)
        elif name and name in seen:
            yield Problem((*where, "name"), "port", f"another port is named {name}", "Rename one")
        seen.add(name)
        inside, outside = port.get("containerPort"), port.get("hostPort")
        if host_network and inside and outside and inside != outside:
            message = "must equal containerPort under hostNetwork"
            yield Problem((*where, "hostPort"), "port", message, "Remove it")


def _check_one_of(
    owner: Json, choices: tuple[str, ...], path: Path, rule: str
) -> Iterator[Problem]:
    given = [choice for choice in choices if choice in owner]
    if len(given) > 1:
        yield Problem(path, rule, f"has both {' and '.join(given)}", "Keep one")
    elif not given and not any(isinstance(value, dict) for value in owner.values()):
        # An unknown mapping is reported as such, and may be a choice newer than our schema.
        yield Problem(path, rule, "is incomplete", f"Add one of: {', '.join(choices)}")


def _check_volume(volume: Json, path: Path) -> Iterator[Problem]:
    known = resolve({"$ref": "Volume"})["properties"]
    if len(sources := [field for field in volume if field != "name" and field in known]) > 1:
        message = f"has both {' and '.join(sources)}"
        yield Problem(path, "volume", message, "Keep one, or add the missing dash and name")
    for source, field in _VOLUME_TARGETS.items():
        if source in volume and not volume[source].get(field):
            yield Problem((*path, source), "volume", f"{field} is missing", "Add it")


def _check_placement(pod: Json, path: Path) -> Iterator[Problem]:
    yield from _check_pairs(pod.get("nodeSelector", {}), (*path, "nodeSelector"))
    for field in ("serviceAccountName", "priorityClassName", "nodeName"):
        if pod.get(field) and not re.fullmatch(_SUBDOMAIN, pod[field]):
            fix = "Use lower-case letters, digits, dashes and dots"
            yield Problem((*path, field), "name", f"{pod[field]!r} is no name", fix)
    for where, toleration in entries(pod, "tolerations", path):
        exists = toleration.get("operator") == "Exists"
        if exists and toleration.get("value"):
            fix = "Remove it, or write operator: Equal"
            yield Problem((*where, "value"), "toleration", "cannot accompany Exists", fix)
        elif not exists and not toleration.get("key"):
            yield Problem(where, "toleration", "has no key", "Add one, or write operator: Exists")
