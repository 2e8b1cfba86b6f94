"""Writes the nodes' entries into the task set, many to a patch.

The controller copies every entry onto its node without looking, so a stale one would revive a
finished node. Hence each patch holds only for the version of the task set that it was made from.
"""

import asyncio
import logging
import re
from collections.abc import Callable

from torchstep.argo.objects import TaskSet, Workflow
from torchstep.argo.rules import MESSAGE_LIMIT, Entry, is_awaited
from torchstep.job.diagnosis.wording import plain_text
from torchstep.job.spec.problems import Json, dig
from torchstep.kube.client import Client
from torchstep.kube.clock import Clock
from torchstep.kube.errors import ApiError, backoff

log = logging.getLogger(__name__)

_SPACING = 0.1
_SAVE_TIME = 3
"""How long before the Workflow shows a node finished the controller may remove its entry."""
_MESSAGE_BUDGET = 256 * 1024
_SHORTEST_MESSAGE = 100
_LARGEST_BATCH = 1024


class TaskSetWriter:
    def __init__(
        self,
        client: Client,
        clock: Clock,
        path: str,
        look: Callable[[], tuple[Workflow | None, TaskSet | None]],
        remember: Callable[[Json], None],
    ) -> None:
        self._client, self._path, self._look, self._remember = client, path, look, remember
        self._clock = clock
        self._entries: dict[str, Entry] = {}
        self._gone_since: dict[str, float | None] = {}
        """For the entries that have been in the task set: since when they are gone from it."""
        self._full_at: int | None = None
        """How many tasks the task set had when it was last refused as too large."""
        self._batch = _LARGEST_BATCH
        self._wake = asyncio.Event()

    def post(self, node_id: str, entry: Entry) -> None:
        self._entries[node_id] = entry._replace(message=plain_text(entry.message))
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
        self._wake.set()  # A crash may have swallowed the last call.
        while True:
            await self._wake.wait()
            self._wake.clear()
            try:
                await self._write()
                failures = 0
            except ApiError as error:
                self._wake.set()
                if error.status != 409:
                    log.warning("Cannot write to the task set: %s", error)
                    await asyncio.sleep(backoff(failures))
                    failures += 1
            await asyncio.sleep(_SPACING)

    async def _write(self) -> None:
        workflow, task_set = self._look()
        if not (workflow and task_set and (changes := self._changes(workflow, task_set))):
            return
        if len(changes) > self._batch:
            changes = dict(_smallest_first(changes, task_set)[: self._batch])
        body = {"metadata": {"resourceVersion": task_set.version}, "status": {"nodes": changes}}
        try:
            self._remember(await self._client.patch(self._path, body))
        except ApiError as error:
            if not (error.status == 413 or re.search("too large|larger than max", str(error))):
                raise
            # What fits goes out, and Argo makes room by taking it in.
            is_stuck = len(changes) == 1 and self._full_at == task_set.size
            self._full_at, self._batch = task_set.size, max(len(changes) // 2, 1)
            if is_stuck:
                raise
        else:
            self._gone_since |= {node_id: None for node_id, entry in changes.items() if entry}
            self._batch = min(2 * self._batch, _LARGEST_BATCH)
        self._wake.set()

    def _changes(self, workflow: Workflow, task_set: TaskSet) -> Json:
        is_full = self._full_at is not None and task_set.size > self._full_at // 2
        share = 0 if is_full else _MESSAGE_BUDGET // max(task_set.size, 1)
        limit = max(_SHORTEST_MESSAGE, min(share, 2 * MESSAGE_LIMIT))
        ours = task_set.entries.keys() & {*task_set.tasks, *self._entries}
        changes: Json = {key: None for key in ours if _is_spent(workflow, task_set, key)}
        for node_id in ours - changes.keys() if is_full else ():
            if len(message := task_set.entries[node_id].get("message", "")) > limit:
                changes[node_id] = {"message": _shortened(message, limit)}
        for node_id, entry in self._entries.items():
            written = task_set.entries.get(node_id)
            if is_awaited(workflow, task_set, node_id) and not self._may_be_retired(
                node_id, written
            ):
                wanted = {"phase": entry.phase, "message": _shortened(entry.message, limit)}
                is_new = dig(written, "outputs", "artifacts") != dig(entry.outputs, "artifacts")
                if is_new or any(dig(written, key) != value for key, value in wanted.items()):
                    changes[node_id] = {**wanted, "outputs": _replacing(entry.outputs)}
        return changes

    def _may_be_retired(self, node_id: str, written: Json | None) -> bool:
        """An entry that vanishes is written again only if the Workflow has not taken it in."""
        if written is not None:
            self._gone_since[node_id] = None
        elif node_id in self._gone_since:
            since = self._gone_since[node_id] = self._gone_since[node_id] or self._clock.now()
            if self._clock.now() < since + _SAVE_TIME:
                self._wake.set()
                return True
        return False


def _replacing(outputs: Json | None) -> Json | None:
    """A merge patch would keep the outputs that the node had while it ran."""
    return outputs and {"parameters": None, "artifacts": None, **outputs}


def _shortened(message: str, limit: int) -> str:
    return message if len(message) <= limit else f"{message[: limit - 3]}..."


def _smallest_first(changes: Json, task_set: TaskSet) -> list[tuple[str, Json | None]]:
    """By how much each makes the task set grow."""
    return sorted(
        changes.items(), key=lambda c: len(str(c[1])) - len(str(task_set.entries.get(c[0])))
    )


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
