"""Fills in the `{{...}}` of a workflow's own fields, which Argo does only in its own memory."""

import json
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from torchstep.job.spec.problems import Json, dig
from torchstep.job.template.context import mappings

_TAG = re.compile(r"\{\{\s*([\w./-]+)\s*\}\}")
_ARGOS_TAG = re.compile(r"\{\{(?:=|\s*(?:workflow|inputs|steps|tasks|node|pod)\.)[^}]{0,200}\}\}")
_TIME_CODES = "aAbBdHIjmMpSyYzZ"


def workflow_variables(metadata: Json, spec: Json, status: Json) -> dict[str, str]:
    values = {key: metadata[key] for key in ("name", "namespace", "uid")}
    for field in ("labels", "annotations"):
        values |= {f"{field}.{key}": value for key, value in (metadata.get(field) or {}).items()}
    for group, source in (
        ("parameters", dig(status, "storedWorkflowTemplateSpec", "arguments")),
        ("parameters", spec.get("arguments")),
        ("outputs.parameters", status.get("outputs")),
    ):
        values |= parameter_values(source, group)
    created = datetime.fromisoformat(metadata["creationTimestamp"].replace("Z", "+00:00"))
    times = {code: created.strftime(f"%{code}") for code in _TIME_CODES}
    times |= {"s": str(int(created.timestamp())), "RFC3339": metadata["creationTimestamp"]}
    values |= {f"creationTimestamp.{code}": text for code, text in times.items()}
    values |= {
        "creationTimestamp": metadata["creationTimestamp"],
        "serviceAccountName": spec.get("serviceAccountName", ""),
        "mainEntrypoint": spec.get("entrypoint", ""),
        "priority": str(spec.get("priority", "")),
    }
    if scheduled := values.get("annotations.workflows.argoproj.io/scheduled-time"):
        values["scheduledTime"] = scheduled
    return {f"workflow.{key}": value for key, value in values.items()}


def parameter_values(owner: Any, group: str) -> dict[str, str]:
    given = (each for each in mappings(owner, "parameters") if "value" in each)
    return {f"{group}.{each['name']}": str(each["value"]) for each in given}


def fill(value: Any, variables: Mapping[str, str]) -> Any:
    def replacement(tag: re.Match[str]) -> str:
        return json.dumps(variables.get(tag[1], tag[0]))[1:-1]

    return json.loads(_TAG.sub(replacement, json.dumps(value)))


def tags_in(value: Any) -> set[str]:
    """The tags of Argo's that are still in a value."""
    return set(_ARGOS_TAG.findall(json.dumps(value)))


def unfilled(value: Any) -> str | None:
    return min(tags_in(value), default=None)
