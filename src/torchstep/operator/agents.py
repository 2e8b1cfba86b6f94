"""Deletes an Argo agent pod that holds our plugin and can never work again. Argo makes another.

Left alone, such a pod keeps its steps Running for ever, or turns Failed, on which Argo fails them.
"""

import asyncio
import logging
from functools import partial
from typing import NamedTuple

from torchstep.job.spec.problems import Json, dig
from torchstep.kube.cache import Cache
from torchstep.kube.client import Client
from torchstep.kube.errors import persistently
from torchstep.kube.pod_status import is_unreachable
from torchstep.kube.resources import AGENT_SELECTOR, PODS
from torchstep.kube.tasks import keep_running

log = logging.getLogger(__name__)


class _LostAgent(NamedTuple):
    namespace: str
    name: str
    uid: str
    why: str


def why_lost(pod: Json) -> str:
    status = pod.get("status") or {}
    if is_unreachable(pod):
        return "its node does not answer"
    if any(c.get("reason") == "DeletionByTaintManager" for c in status.get("conditions", ())):
        return "its node is gone"
    # One that has never run would fail again in the same way.
    states = (
        c.get(field)
        for c in status.get("containerStatuses", ())
        for field in ("state", "lastState")
    )
    if not any(dig(state, "terminated", "startedAt") or dig(state, "running") for state in states):
        return ""
    if status.get("phase") == "Failed":
        return "its node has stopped it"
    if any(
        each.get("restartCount")
        for each in status.get("initContainerStatuses", ())
        if not each.get("ready")
    ):
        return "it cannot start again after its node has"
    return ""


def _read(pod: Json) -> _LostAgent | None:
    variables = (entry["name"] for c in pod["spec"]["containers"] for entry in c.get("env", ()))
    if "TORCHSTEP_WORKFLOW" not in variables or not (why := why_lost(pod)):
        return None
    metadata = pod["metadata"]
    return _LostAgent(metadata["namespace"], metadata["name"], metadata["uid"], why)


class AgentGuard:
    def __init__(self, client: Client, namespace: str | None) -> None:
        self._client = client
        self._deletions: dict[str, asyncio.Task[None]] = {}
        self._lost: Cache[_LostAgent] = Cache(
            client, PODS, namespace, _read, self._changed, labelSelector=AGENT_SELECTOR
        )

    def close(self) -> None:
        self._lost.close()
        for deletion in self._deletions.values():
            deletion.cancel()

    def _changed(self, agent: _LostAgent) -> None:
        if deletion := self._deletions.pop(agent.uid, None):
            deletion.cancel()
        if self._lost.get(agent.namespace, agent.name) == agent:
            self._deletions[agent.uid] = keep_running(
                "Deleting an agent", partial(self._delete, agent)
            )

    async def _delete(self, agent: _LostAgent) -> None:
        log.info("Deleting Argo's agent pod %s/%s: %s", agent.namespace, agent.name, agent.why)
        # By force. Two plugins do no harm to each other, should this one still be alive.
        path = PODS.path(agent.namespace, agent.name)
        await persistently(partial(self._client.delete, path, agent.uid, gracePeriodSeconds=0))
