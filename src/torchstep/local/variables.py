"""The value of an `env` entry that a cluster would look up."""

import math
import os
import re
import socket
from collections.abc import Mapping

from torchstep.job.render.pods import replica_labels
from torchstep.job.spec.model import Job, Slot
from torchstep.job.spec.problems import Json, dig
from torchstep.job.spec.units import parse_quantity
from torchstep.local.network import LOOPBACK


def look_up(
    entry: Json, job: Job, slot: Slot, container: Json, environ: Mapping[str, str]
) -> str | None:
    """What cannot be worked out comes from the caller's variable of the same name."""
    source, value = entry["valueFrom"], None
    if "fieldRef" in source:
        value = _field(source["fieldRef"]["fieldPath"], job, slot)
    elif "resourceFieldRef" in source:
        value = _resource(source["resourceFieldRef"], container)
    return environ.get(entry["name"]) if value is None else value


def is_optional(entry: Json) -> bool:
    return any(dig(source, "optional") for source in entry["valueFrom"].values())


def _field(path: str, job: Job, slot: Slot) -> str | None:
    metadata = slot.role.template.get("metadata", {})
    if match := re.fullmatch(r"metadata\.(labels|annotations)\['(.+)'\]", path):
        added = replica_labels(job, slot) if match[1] == "labels" else {}
        return str({**metadata.get(match[1], {}), **added}.get(match[2], ""))
    if re.fullmatch(r"status\.(pod|host)IPs?", path):
        return LOOPBACK
    return {
        "metadata.name": job.pod_name(slot.name),
        "metadata.namespace": job.namespace or "default",
        "metadata.uid": f"{os.getpid()}-{slot.name}",
        "spec.nodeName": socket.gethostname(),
        "spec.serviceAccountName": slot.role.pod.get("serviceAccountName", "default"),
    }.get(path)


def _resource(reference: Json, container: Json) -> str | None:
    field, _, name = reference["resource"].partition(".")
    amount = dig(container, "resources", field, name) or dig(container, "resources", "limits", name)
    if amount is None:
        return "0" if field == "requests" else str(os.cpu_count()) if name == "cpu" else None
    divisor = parse_quantity(reference.get("divisor", 1)) or 1
    return str(math.ceil(parse_quantity(amount) / divisor))
