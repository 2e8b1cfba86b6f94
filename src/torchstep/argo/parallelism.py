"""Applies `parallelism` to training jobs. Argo counts only its own pods against it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from torchstep.argo.objects import Workflow

_WHOLE = "workflow"


class Limit(NamedTuple):
    scope: str
    """The node whose children it counts, or the word for the whole workflow."""
    most: int

    @property
    def explanation(self) -> str:
        whose = "workflow's" if self.scope == _WHOLE else "calling template's"
        return f"Waiting for its turn: the {whose} parallelism is {self.most}."


def limits(workflow: Workflow, boundary: str, boundary_limit: int | None) -> tuple[Limit, ...]:
    found = ((_WHOLE, workflow.spec.get("parallelism")), (boundary, boundary_limit))
    return tuple(Limit(scope, most) for scope, most in found if most)


def turns(
    workflow: Workflow, active: Iterable[tuple[Limit, ...]], held: dict[str, tuple[Limit, ...]]
) -> Iterator[tuple[str, Limit | None]]:
    """Each held node, with the limit that holds it still. `active` has the other nodes' limits."""
    used = Counter(limit.scope for each in active for limit in each)
    for node in (workflow.nodes or {}).values():
        if node.is_active and node.type in ("Pod", "Steps", "DAG"):
            used[node.boundary] += 1
            used[_WHOLE] += node.type == "Pod"
    for node_id in sorted(held, key=lambda node_id: _place_in_line(workflow, node_id)):
        full = next((limit for limit in held[node_id] if used[limit.scope] >= limit.most), None)
        used.update(() if full else (limit.scope for limit in held[node_id]))
        yield node_id, full


def _place_in_line(workflow: Workflow, node_id: str) -> tuple[float, str]:
    """The same after a restart of the plugin, and a loop's item 2 before its item 10."""
    node = workflow.node(node_id)
    name = re.sub(r"\d+", lambda digits: digits[0].zfill(9), node.name if node else node_id)
    return (node and node.started_at) or 0, name
