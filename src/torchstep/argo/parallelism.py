"""Applies `parallelism` to training jobs. Argo counts only its own pods against it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from torchstep.argo.objects import Workflow

_WHOLE = "workflow"


class Caller(NamedTuple):
    """The steps or DAG node that has called a step."""

    node_id: str = ""
    parallelism: int | None = None
    fails_fast: bool = False


def turns(
    workflow: Workflow, active: Iterable[Caller], held: Mapping[str, Caller]
) -> Iterator[tuple[str, str]]:
    """Each held node, with why it has to wait still. `active` has the other nodes' callers."""
    used = Counter(scope for caller in active for scope in (_WHOLE, caller.node_id))
    for node in (workflow.nodes or {}).values():
        if node.is_active and node.type in ("Pod", "Steps", "DAG"):
            used[node.boundary] += 1
            used[_WHOLE] += node.type == "Pod"
    for node_id in sorted(held, key=lambda node_id: _place_in_line(workflow, node_id)):
        caller = held[node_id]
        limits = (
            (_WHOLE, workflow.spec.get("parallelism"), "workflow's"),
            (caller.node_id, caller.parallelism, "calling template's"),
        )
        full = [
            f"{whose} parallelism is {most}"
            for s, most, whose in limits
            if most and used[s] >= most
        ]
        used.update(() if full else (_WHOLE, caller.node_id))
        yield node_id, f"Waiting for its turn: the {full[0]}." if full else ""


def passed_over(
    workflow: Workflow, held: Mapping[str, Caller], failed: Collection[str]
) -> set[str]:
    """The held nodes that must not start any more. `failed` are ours that Argo may not show yet."""
    nodes = workflow.nodes or {}
    failures = (node for key, node in nodes.items() if node.has_failed or key in failed)
    failing = {node.boundary for node in failures if not node.is_retried}
    return {
        node_id
        for node_id, caller in held.items()
        if (caller.fails_fast and caller.node_id in failing)
        or (caller.node_id in nodes and nodes[caller.node_id].finished)
    }


def _place_in_line(workflow: Workflow, node_id: str) -> tuple[float, str]:
    """The same after a restart of the plugin, and a loop's item 2 before its item 10."""
    node = workflow.node(node_id)
    name = re.sub(r"\d+", lambda digits: digits[0].zfill(9), node.name if node else node_id)
    return (node and node.started_at) or 0, name
