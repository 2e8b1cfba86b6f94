"""What Argo does with the outputs of its own pods only, done by writing into the Workflow."""

import asyncio
from functools import partial

from torchstep.argo.locations import completed
from torchstep.argo.objects import WORKFLOWS, Workflow
from torchstep.argo.rules import Entry
from torchstep.job.spec.problems import Json, dig
from torchstep.job.template.context import mappings
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError, backoff, persistently

_NO_RECORD = (
    "Argo will not garbage-collect the step's artifacts, because it keeps this workflow's nodes "
    "compressed or in a database."
)


async def publish(
    client: Client, workflow: Workflow, node_id: str, entry: Entry, location: Json
) -> str:
    """Returns a remark, if something could not be done. `location` is the archive location."""
    outputs, default = entry.outputs or {}, dig(workflow.spec, "artifactGC", "strategy")
    collectable = [
        completed({key: value for key, value in each.items() if key != "globalName"}, location)
        for each in mappings(outputs, "artifacts")
        if (dig(each, "artifactGC", "strategy") or default or "Never") != "Never"
    ]
    path = WORKFLOWS.path(workflow.namespace, workflow.name)
    while collectable or _with_global_names({}, outputs):
        live = await persistently(partial(client.find, path))
        if not live or live["metadata"]["uid"] != workflow.uid:
            break
        nodes = dig(live, "status", "nodes") or {}
        status = {
            "outputs": _with_global_names(dig(live, "status", "outputs") or {}, outputs) or None
        }
        if collectable and node_id in nodes:
            status["nodes"] = _node_for_collection(
                workflow, nodes, node_id, entry.phase, collectable
            )
        body = {
            "metadata": {"resourceVersion": live["metadata"]["resourceVersion"]},
            "status": status,
        }
        try:
            await persistently(partial(client.patch, path, body))
        except ApiError as error:
            if error.status != 409:
                raise
            await asyncio.sleep(backoff(0))
        else:
            return _NO_RECORD if collectable and node_id not in nodes else ""
    return ""


def _with_global_names(exported: Json, outputs: Json) -> Json:
    """Argo exports a plugin's outputs only in a DAG."""
    for side in ("parameters", "artifacts"):
        named = {each["name"]: each for each in exported.get(side, ())}
        for each in mappings(outputs, side):
            if name := each.get("globalName"):
                kept = {k: v for k, v in each.items() if k not in ("globalName", "path")}
                named[name] = {**kept, "name": name}
        exported = {**exported, side: list(named.values())} if named else exported
    return exported


def _node_for_collection(
    workflow: Workflow, nodes: Json, node_id: str, phase: str, artifacts: list[Json]
) -> Json:
    """Argo's artifact GC looks only at nodes of the type Pod, so we add a finished one.

    `argo retry` wants it to have a parent, and would take a success below a failure for a recovery.
    """
    ours, root = nodes[node_id], nodes.get(workflow.name, {})
    twin_id = f"{node_id}-artifacts"
    twin = {
        "id": twin_id,
        "name": f"{ours['name']}.artifacts",
        "displayName": f"{ours.get('displayName', node_id)}.artifacts",
        "type": "Pod",
        "phase": phase,
        "message": "Lists a training step's artifacts for garbage collection.",
        **dict.fromkeys(("startedAt", "finishedAt"), ours.get("startedAt")),
        # The GC wants a template with a name, which an inline one lacks.
        **{
            key: root[key]
            for key in ("templateName", "templateRef", "templateScope")
            if key in root
        },
        "outputs": {"artifacts": artifacts},
    }
    children = list(dict.fromkeys([*ours.get("children", ()), twin_id]))
    return {twin_id: twin, node_id: {"children": children}}
