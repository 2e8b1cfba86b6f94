"""Writes the nodes' entries into the task set, many to a patch.

The controller copies every entry onto its node without looking, so a stale one would revive a
finished node. Hence each patch holds only for the version of the task set that it was made from.
"""

import asyncio
import logging
import time
from collections.abc import Callable

from torchstep.argo.objects import TaskSet, Workflow
from torchstep.argo.rules import MESSAGE_LIMIT, Entry, is_awaited
from torchstep.job.problems import Json
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError, backoff

log = logging.getLogger(__name__)

_SPACING = 0.1
_SAVE_TIME = 3
"""How long before the Workflow shows a node finished the controller may remove its entry."""
_MESSAGE_BUDGET = 256 * 1024
_SHORTEST_MESSAGE = 100


class Board:
    def __init__(
        self,
        client: Client,
        path: str,
        look: Callable[[], tuple[Workflow | None, TaskSet | None]],
        remember: Callable[[Json], None],
    ) -> None:
        self._client, self._path, self._look, self._remember = client, path, look, remember
        self._entries: dict[str, Entry] = {}
        self._gone_since: dict[str, float | None] = {}
        """For the entries that have been in the task set: since when they are gone from it."""
        self._budget = _MESSAGE_BUDGET
        self._wake = asyncio.Event()

    def post(self, node_id: str, entry: Entry) -> None:
        self._entries[node_id] = entry
        self.wake()

    def clear(self) -> None:
        self._entries.clear()
        self._gone_since.clear()

    def wake(self) -> None:
        self._wake.set()

    @property
    def is_current(self) -> bool:
        workflow, task_set = self._look()
        return not (workflow and task_set and self._changes(workflow, task_set))

    async def run(self) -> None:
        failures = 0
        while True:
            await self._wake.wait()
            self._wake.clear()
            try:
                await self._write()
                failures = 0
            except ApiError as error:
                self._recover(error)
                await asyncio.sleep(backoff(failures) if error.status != 409 else 0)
                failures += 1
            await asyncio.sleep(_SPACING)

    def _recover(self, error: ApiError) -> None:
        self._wake.set()
        if error.status == 413 or "too large" in str(error) or "larger than max" in str(error):
            self._budget //= 4
        if error.status != 409:
            log.warning("Cannot write to the task set: %s", error)

    async def _write(self) -> None:
        workflow, task_set = self._look()
        if workflow and task_set and (changes := self._changes(workflow, task_set)):
            body = {"metadata": {"resourceVersion": task_set.version}, "status": {"nodes": changes}}
            self._remember(await self._client.patch(self._path, body))
            self._gone_since |= {node_id: None for node_id, entry in changes.items() if entry}

    def _changes(self, workflow: Workflow, task_set: TaskSet) -> Json:
        share = self._budget // max(task_set.size, 1)
        limit = max(_SHORTEST_MESSAGE, min(share, 2 * MESSAGE_LIMIT))
        ours = task_set.entries.keys() & {*task_set.tasks, *self._entries}
        changes: Json = {key: None for key in ours if _is_spent(workflow, task_set, key)}
        for node_id, entry in self._entries.items():
            written = task_set.entries.get(node_id)
            if is_awaited(workflow, task_set, node_id) and not self._may_be_retired(
                node_id, written
            ):
                message = entry.message
                message = message if len(message) <= limit else f"{message[: limit - 3]}..."
                wanted = {"phase": entry.phase, "message": message}
                if any((written or {}).get(key) != value for key, value in wanted.items()):
                    changes[node_id] = {**wanted, "outputs": entry.outputs}
        return changes

    def _may_be_retired(self, node_id: str, written: Json | None) -> bool:
        """An entry that vanishes is written again only if the Workflow has not taken it in."""
        if written is not None:
            self._gone_since[node_id] = None
        elif node_id in self._gone_since:
            since = self._gone_since[node_id] = self._gone_since[node_id] or time.time()
            if time.time() < since + _SAVE_TIME:
                self._wake.set()
                return True
        return False


def _is_spent(workflow: Workflow, task_set: TaskSet, node_id: str) -> bool:
    """Whether an entry can only do harm now: after `argo retry` it would end the node at once.

    The controller means to remove these, but the role that Argo ships does not let it.
    """
    if node_id not in task_set.tasks:
        return True
    if node := workflow.node(node_id):
        return node.finished or workflow.over
    # With no record to read, only this entry keeps a retry from training a successful node again.
    return workflow.over and task_set.entries[node_id].get("phase") != "Succeeded"
