"""What Argo does with the outputs of its own pods only, done by writing into the Workflow."""

from functools import partial

from torchstep.argo.locations import completed
from torchstep.argo.objects import WORKFLOWS, Workflow
from torchstep.job.spec.problems import Json, dig
from torchstep.job.template.context import mappings
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError, persistently

_NO_RECORD = (
    "Argo will not garbage-collect the step's artifacts, because it keeps this workflow's nodes "
    "compressed or in a database."
)


async def publish(
    client: Client, workflow: Workflow, node_id: str, outputs: Json, location: Json
) -> str:
    """Returns a remark, if something could not be done. `location` is the archive location."""
    default = dig(workflow.spec, "artifactGC", "strategy")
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
            status["nodes"] = _node_for_collection(workflow, nodes, node_id, collectable)
        body = {
            "metadata": {"resourceVersion": live["metadata"]["resourceVersion"]},
            "status": status,
        }
        try:
            await persistently(partial(client.patch, path, body))
        except ApiError as error:
            if error.status != 409:
                raise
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
    workflow: Workflow, nodes: Json, node_id: str, artifacts: list[Json]
) -> Json:
    """Argo's artifact GC looks only at nodes of the type Pod, so we add a finished one."""
    ours, root = nodes[node_id], nodes.get(workflow.name, {})
    twin_id = f"{node_id}-{(workflow.epoch or '').translate(str.maketrans('', '', '-:TZ'))}"
    twin = {
        "id": twin_id,
        "name": f"{ours['name']}.artifacts",
        "displayName": f"{ours.get('displayName', node_id)}.artifacts",
        "type": "Pod",
        "phase": "Succeeded",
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
    return {twin_id: twin}
