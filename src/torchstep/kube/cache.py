"""A watched copy of some objects, each reduced to what its reader needs.

The cache never goes back in time: an object that was read or written directly can be added with
`remember`, and an older event that follows is ignored.
"""

import asyncio
import contextlib
import json
import logging
from collections.abc import AsyncGenerator, Callable, Iterator
from typing import Generic, TypeVar

from torchstep.job.spec.problems import Json
from torchstep.kube.client import Client
from torchstep.kube.errors import ApiError, backoff
from torchstep.kube.resources import Resource
from torchstep.kube.tasks import keep_running

T = TypeVar("T")
Key = tuple[str, str]
log = logging.getLogger(__name__)

_IDLE = 90
"""The server sends a bookmark every minute, so a longer silence may be a dead connection."""


class Cache(Generic[T]):
    """`project` reduces an object, or drops it by returning None. `group` indexes the result."""

    def __init__(
        self,
        client: Client,
        resource: Resource,
        namespace: str | None,
        project: Callable[[Json], T | None],
        on_change: Callable[[T], None],
        *,
        group: Callable[[T], str | None] = lambda _: None,
        **selectors: str,
    ) -> None:
        self.path = resource.path(namespace)
        self.error: ApiError | None = None
        """Why the cache is not being kept current, if it is not."""
        self._client, self._selectors = client, selectors
        self._project, self._on_change, self._group = project, on_change, group
        self._values: dict[Key, T] = {}
        self._versions: dict[Key, int] = {}
        self._groups: dict[str | None, dict[Key, T]] = {}
        self._version = 0
        self._listed = False
        self._settled, self._synced = asyncio.Event(), asyncio.Event()
        self._task = keep_running(f"The watch of {self.path}", self._run)

    async def ready(self) -> None:
        """Wait for the first list. Raises if it is refused; the cache keeps trying."""
        await self._settled.wait()
        if self.error and not self.error.is_transient:
            raise self.error

    async def synced(self) -> None:
        """Wait for the first list, however often it is refused."""
        await self._synced.wait()

    def close(self) -> None:
        self._task.cancel()

    def get(self, namespace: str, name: str) -> T | None:
        return self._values.get((namespace, name))

    def grouped(self, group: str) -> list[T]:
        return list(self._groups.get(group, {}).values())

    def __iter__(self) -> Iterator[T]:
        return iter(list(self._values.values()))

    def remember(self, item: Json) -> None:
        # The watch has dealt with anything older, and may have seen the object deleted since.
        if _version(item) > self._version:
            self._store(item)

    def forget(self, namespace: str, name: str) -> None:
        """Drop an object that is known to have been deleted, without waiting for the watch."""
        version = self._versions.get((namespace, name))
        if version is not None:
            self._remove((namespace, name))
            self._versions[namespace, name] = version

    async def refresh(self, **selectors: str) -> None:
        """Catch up on the objects that `selectors` match, without waiting for the watch."""
        with _expecting_sense():
            async for page in self._client.pages(self.path, self._selectors | selectors):
                for item in page["items"]:
                    self.remember(item)

    async def _run(self) -> None:
        failures, self._listed = 0, False
        while True:
            try:
                with _expecting_sense():
                    if not self._listed:
                        await self._list()
                    async with contextlib.aclosing(self._events()) as events:
                        async for event in events:
                            self._apply(event)
                            # Only now: a watch that brings nothing but errors must back off.
                            failures, self.error = 0, None
            except ApiError as error:
                self._fail(error)
            await asyncio.sleep(backoff(failures) * (1 if self._listed or failures < 6 else 4))
            failures += 1

    def _fail(self, error: ApiError) -> None:
        if error.status == 0 and self._listed:
            return  # A cut or idle watch resumes where it was.
        self._listed = False
        if error.status != 410:
            if str(error) != str(self.error):
                log.warning("Cannot watch %s: %s", self.path, error)
            self.error = error
            if not error.is_transient:
                self._settled.set()

    async def _list(self) -> None:
        present, version = set(), 0
        async for page in self._client.pages(self.path, self._selectors):
            version = _version(page)
            for item in page["items"]:
                present.add(_key(item))
                self._store(item)
        for key in self._versions.keys() - present:
            self._drop(key, version)
        self._version, self._listed, self.error = version, True, None
        self._settled.set()
        self._synced.set()

    async def _events(self) -> AsyncGenerator[Json, None]:
        version = str(self._version)
        query = {"watch": "true", "allowWatchBookmarks": "true", "resourceVersion": version}
        pending = bytearray()
        # aiohttp's line reader has a limit that a large object passes.
        async for chunk in self._client.stream(self.path, {**self._selectors, **query}, _IDLE):
            pending += chunk
            if b"\n" in chunk:
                *lines, pending = pending.split(b"\n")
                for line in filter(bytearray.strip, lines):
                    yield json.loads(line)

    def _apply(self, event: Json) -> None:
        kind, item = event["type"], event["object"]
        if kind == "ERROR":
            raise ApiError(int(item.get("code", 500)), item.get("message", "the watch failed"))
        self._version = _version(item)
        if kind == "DELETED":
            self._drop(_key(item), self._version)
        elif kind != "BOOKMARK":
            self._store(item)

    def _store(self, item: Json) -> None:
        key, version = _key(item), _version(item)
        if version <= self._versions.get(key, 0):
            return
        try:
            value = self._project(item)
            group = None if value is None else self._group(value)
        except Exception:  # One malformed object must not blind us to the others.
            log.exception("Cannot read %s in %s", key[1], self.path)
            return
        old = self._remove(key)
        self._versions[key] = version
        if value is not None:
            self._values[key] = self._groups.setdefault(group, {})[key] = value
        if old is not None and (value is None or self._group(old) != group):
            self._notify(old)
        if value is not None and value != old:
            self._notify(value)

    def _drop(self, key: Key, version: int) -> None:
        if self._versions.get(key, 0) <= version and (old := self._remove(key)) is not None:
            self._notify(old)

    def _notify(self, value: T) -> None:
        try:
            self._on_change(value)
        except Exception:  # It must not be taken for a fault of the answer.
            log.exception("A change in %s could not be handled", self.path)

    def _remove(self, key: Key) -> T | None:
        self._versions.pop(key, None)
        old = self._values.pop(key, None)
        if old is not None:
            members = self._groups[group := self._group(old)]
            del members[key]
            if not members:
                del self._groups[group]
        return old


@contextlib.contextmanager
def _expecting_sense() -> Iterator[None]:
    """An answer of the wrong shape, as from a proxy on the way, is a failure that passes."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ApiError(502, f"the answer makes no sense ({type(error).__name__})") from None


def _key(item: Json) -> Key:
    return item["metadata"].get("namespace", ""), item["metadata"]["name"]


def _version(item: Json) -> int:
    return int(item["metadata"]["resourceVersion"])
