"""What the plugin reads from Argo's Workflow and WorkflowTaskSet."""

import base64
import gzip
import json
import re
from typing import NamedTuple

from torchstep.job.render.submission import short_step_id
from torchstep.job.render.templates import PLUGIN_KEY
from torchstep.job.spec.problems import Json, dig
from torchstep.job.spec.units import parse_time
from torchstep.kube.resources import Resource

WORKFLOWS = Resource("argoproj.io/v1alpha1", "workflows", "Workflow")
TASK_SETS = Resource("argoproj.io/v1alpha1", "workflowtasksets", "WorkflowTaskSet")
TASK_RESULTS = Resource("argoproj.io/v1alpha1", "workflowtaskresults", "WorkflowTaskResult")

WORKFLOW_LABEL = "workflows.argoproj.io/workflow"
INSTANCE_LABEL = "workflows.argoproj.io/controller-instanceid"
FINAL_PHASES = ("Succeeded", "Failed", "Error", "Skipped", "Omitted")
_RECEIPT = "torchstep-step"


def is_ours(template: object) -> bool:
    plugin = dig(template, "plugin")
    return isinstance(plugin, dict) and PLUGIN_KEY in plugin


def submission_receipt(step_id: str) -> Json:
    """A running node's outputs. They tell a restarted plugin that the step's job was created."""
    return {"parameters": [{"name": _RECEIPT, "value": short_step_id(step_id)}]}


def submitted_as(node: Json) -> str | None:
    """The step named in the receipt of a node, or of its entry in the task set."""
    parameters = dig(node, "outputs", "parameters") or ()
    return next((each.get("value") for each in parameters if each.get("name") == _RECEIPT), None)


class Node(NamedTuple):
    finished: bool
    started_at: float | None
    in_exit_handler: bool
    submitted_as: str | None


class Workflow(NamedTuple):
    namespace: str
    name: str
    uid: str
    epoch: str | None
    """When it started. `argo retry` keeps the UID and the node IDs, but changes this."""
    over: bool
    shutdown: str | None
    deadline: float | None
    volumes: list[Json]
    instance: str | None
    nodes: dict[str, Node] | None
    """None where they cannot be read: offloaded to a database, or compressed other than by gzip."""

    @classmethod
    def of(cls, workflow: Json) -> "Workflow":
        metadata, status = workflow["metadata"], workflow.get("status") or {}
        spec = {**(status.get("storedWorkflowTemplateSpec") or {}), **workflow.get("spec", {})}
        stored_volumes = dig(status, "storedWorkflowTemplateSpec", "volumes")
        started_at, limit = parse_time(status.get("startedAt")), spec.get("activeDeadlineSeconds")
        volumes = [*(stored_volumes or spec.get("volumes") or ())]
        nodes = _all_nodes(status)
        return cls(
            namespace=metadata["namespace"],
            name=metadata["name"],
            uid=metadata["uid"],
            epoch=status.get("startedAt"),
            over=status.get("phase") in FINAL_PHASES or "deletionTimestamp" in metadata,
            shutdown=spec.get("shutdown") or None,
            deadline=None if started_at is None or limit is None else started_at + limit,
            volumes=_with_globals(volumes, metadata, spec, status)
            + (status.get("persistentVolumeClaims") or []),
            instance=dig(metadata, "labels", INSTANCE_LABEL),
            nodes={key: _node(key, nodes) for key in nodes} or None,
        )

    @property
    def reference(self) -> Json:
        return WORKFLOWS.reference(self.name, self.uid)

    def as_owner_in(self, namespace: str) -> Json | None:
        """An owner in another namespace would count as missing."""
        return self.reference if namespace == self.namespace else None

    def node(self, node_id: str) -> Node | None:
        return self.nodes.get(node_id) if self.nodes else None


class TaskSet(NamedTuple):
    version: str
    size: int
    tasks: dict[str, Json]
    """Our templates, by node ID."""
    entries: dict[str, Json]

    @classmethod
    def of(cls, task_set: Json) -> "TaskSet":
        tasks = dig(task_set, "spec", "tasks") or {}
        return cls(
            task_set["metadata"]["resourceVersion"],
            len(tasks),
            {key: template for key, template in tasks.items() if is_ours(template)},
            dig(task_set, "status", "nodes") or {},
        )

    def is_final(self, node_id: str) -> bool:
        return dig(self.entries, node_id, "phase") in FINAL_PHASES


def _all_nodes(status: Json) -> Json:
    packed = base64.b64decode(status.get("compressedNodes") or "")
    if packed.startswith(b"\x1f\x8b"):
        return dict(json.loads(gzip.decompress(packed)))
    return status.get("nodes") or {}


def _node(key: str, nodes: Json) -> Node:
    node = outer = nodes[key]
    visited = {key}
    while not outer.get("displayName", "").endswith(".onExit"):
        boundary = outer.get("boundaryID")
        if boundary not in nodes or boundary in visited:
            break
        visited.add(boundary)
        outer = nodes[boundary]
    return Node(
        finished=node.get("phase") in FINAL_PHASES,
        started_at=parse_time(node.get("startedAt")),
        in_exit_handler=outer.get("displayName", "").endswith(".onExit"),
        submitted_as=submitted_as(node),
    )


def _with_globals(volumes: list[Json], metadata: Json, spec: Json, status: Json) -> list[Json]:
    """Argo fills in a workflow's volumes only in its own memory."""
    values = {f"workflow.{key}": metadata[key] for key in ("name", "namespace", "uid")}
    for field in ("labels", "annotations"):
        values |= {f"workflow.{field}.{k}": v for k, v in (metadata.get(field) or {}).items()}
    sources = (
        ("parameters", dig(status, "storedWorkflowTemplateSpec", "arguments")),
        ("parameters", spec.get("arguments")),
        ("outputs.parameters", status.get("outputs")),
    )
    for group, source in sources:
        given = (p for p in dig(source, "parameters") or () if "value" in p)
        values |= {f"workflow.{group}.{p['name']}": str(p["value"]) for p in given}

    def fill(tag: re.Match[str]) -> str:
        return json.dumps(values.get(tag[1], tag[0]))[1:-1]

    return list(json.loads(re.sub(r"\{\{\s*([\w./-]+)\s*\}\}", fill, json.dumps(volumes))))
