"""When a node's training has to stop, and what Argo is told of it."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from torchstep.argo.collector.stored import Stored
from torchstep.argo.objects import TaskSet, Workflow
from torchstep.job.diagnosis.results import Outcome, as_text
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.render.pods import OUTPUTS_VARIABLE
from torchstep.job.spec.problems import Json, dig
from torchstep.job.spec.units import format_duration, parse_duration

MESSAGE_LIMIT = 2000


class Entry(NamedTuple):
    """A node's entry in the task set."""

    phase: str
    message: str
    outputs: Json | None = None


class NodeState(NamedTuple):
    """What the plugin knows of a node, for when the Workflow's own record cannot be read."""

    started_at: float | None
    """None while `parallelism` holds it."""
    in_exit_handler: bool
    pending: bool


def is_awaited(workflow: Workflow, task_set: TaskSet, node_id: str) -> bool:
    """Whether Argo waits for a node. It does not for one that the Workflow does not list."""
    if workflow.over or node_id not in task_set.tasks or task_set.is_final(node_id):
        return False
    record = workflow.node(node_id)
    return workflow.nodes is None or (record is not None and not record.finished)


def time_limits(
    workflow: Workflow, template: Json, node: NodeState
) -> Iterator[tuple[float, Verdict]]:
    """When and why a node must stop. Argo enforces none of these on a running plugin node."""
    if workflow.shutdown and not (workflow.shutdown == "Stop" and node.in_exit_handler):
        yield 0, Verdict(Ending.CANCELLED, f"Stopped with strategy '{workflow.shutdown}'.")
    if workflow.deadline is not None and not node.in_exit_handler:
        yield workflow.deadline, Verdict(Ending.DEADLINE, "The workflow exceeded its deadline.")
    if node.started_at is None:
        return
    fields = ["timeout", "activeDeadlineSeconds"]
    if node.pending:
        fields.append("pendingTimeout")
    for field in fields:
        with contextlib.suppress(ValueError):  # Absent: Argo itself refuses a malformed one.
            limit = parse_duration(str(template.get(field)))
            summary = f"The step exceeded its deadline ({field}: {format_duration(limit)})."
            yield node.started_at + limit, Verdict(Ending.DEADLINE, summary)


def final_entry(outcome: Outcome, declared: list[Json], title: str, stored: Stored) -> Entry:
    """`declared` is the template's output parameters, and `title` starts the message."""
    verdict = outcome.verdict
    parameters, missing = _parameters({**outcome.results, **stored.parameters}, declared)
    faults = stored.faults
    if verdict.succeeded:
        faults += (*stored.missing, *(() if faults else map(_describe_missing, missing)))
    verdict = verdict.with_output_faults(faults, stored.notes)
    listed = {"parameters": parameters, "artifacts": list(stored.artifacts)}
    outputs: Json = {field: items for field, items in listed.items() if items}
    if verdict.succeeded:
        outputs["result"] = as_text(outcome.results)
    if (code := outcome._replace(verdict=verdict).exit_code) is not None:
        outputs["exitCode"] = str(code)
    # Argo's default retry policy repeats Failed but not Error.
    phase = {Ending.SUCCEEDED: "Succeeded", Ending.INVALID: "Error"}.get(verdict.ending, "Failed")
    return Entry(phase, title + verdict.report(MESSAGE_LIMIT), outputs or None)


def _describe_missing(declaration: Json) -> str:
    name, path = declaration["name"], dig(declaration, "valueFrom", "path")
    lack = (
        f"The lead wrote no file at {path}"
        if path
        else f"The JSON object in ${OUTPUTS_VARIABLE} has no {name}"
    )
    return f"{lack}. Write it there, or give the output parameter {name} a default."


def _parameters(results: Json, declared: list[Json]) -> tuple[list[Json], list[Json]]:
    parameters, missing = [], []
    for declaration in declared:
        name = declaration["name"]
        fallbacks = (
            dig(declaration, "valueFrom", "default"),
            *map(declaration.get, ("default", "value")),
        )
        value = as_text(results[name]) if name in results else None
        value = next((each for each in (value, *fallbacks) if each is not None), None)
        if value is None:
            missing.append(declaration)
        else:
            exported = (
                {"globalName": declaration["globalName"]} if declaration.get("globalName") else {}
            )
            parameters.append({"name": name, "value": as_text(value), **exported})
    return parameters, missing
