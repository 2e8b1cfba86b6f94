"""The cache when answers make no sense, or come in any order."""

import asyncio
import contextlib
import json

import pytest
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kube.harness import CONFIG_MAPS, client_of, in_event_loop, turns, until
from torchstep.kube.cache import Cache
from torchstep.kube.errors import ApiError


def item(name, version, **more):
    return {"metadata": {"namespace": "n", "name": name, "resourceVersion": str(version)}, **more}


def line(kind, body):
    return json.dumps({"type": kind, "object": body}, ensure_ascii=False).encode() + b"\n"


def read(body):
    return body["metadata"]["name"], int(body["metadata"]["resourceVersion"])


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """How many failures in a row each pause was for. None is waited out."""
    asked = []
    monkeypatch.setattr("torchstep.kube.cache.backoff", lambda count: asked.append(count) or 0)
    return asked


class Server:
    """Lists `items`, after any `bad_lists`. Watches get what is sent, and None ends one."""

    def __init__(self, *items, bad_lists=()):
        self.items, self.bad_lists, self.chunks = list(items), list(bad_lists), asyncio.Queue()
        self.lists, self.watched_from = 0, []

    async def handle(self, request):
        if "watch" not in request.query:
            self.lists += 1
            page = {"metadata": {"resourceVersion": "1"}, "items": self.items}
            return web.Response(body=self.bad_lists.pop() if self.bad_lists else json.dumps(page))
        self.watched_from.append(request.query["resourceVersion"])
        chunks, response = self.chunks, web.StreamResponse()
        await response.prepare(request)
        while chunk := await chunks.get():
            await response.write(chunk)
            await asyncio.sleep(0.005)  # So that it arrives by itself.
        return response

    def send(self, *chunks):
        for chunk in chunks:
            self.chunks.put_nowait(chunk)

    async def send_last(self, chunk):
        """Send what makes the cache give up its watch, and wait for the next one."""
        await until(lambda: self.watched_from)
        watches, chunks, self.chunks = len(self.watched_from), self.chunks, asyncio.Queue()
        chunks.put_nowait(chunk)
        await until(lambda: len(self.watched_from) > watches)

    @contextlib.asynccontextmanager
    async def cache(self, project=read):
        async with client_of(self.handle) as client:
            with contextlib.closing(Cache(client, CONFIG_MAPS, "n", project, id)) as cache:
                await cache.ready()
                yield cache


BAD_LINES = {
    "not JSON": b"<html>Bad Gateway</html>\n",
    "not UTF-8": b'{"type": "\xff\xfe"}\n',
    "an array": b"[]\n",
    "null": b"null\n",
    "no object": b'{"type": "ADDED"}\n',
    "no metadata": line("ADDED", {}),
    "no name": line("ADDED", {"metadata": {"resourceVersion": "99"}}),
    "no number for a version": line("ADDED", item("a", "new")),
    "an error that is text": line("ERROR", "oops"),
    "an error whose code is text": line("ERROR", {"code": "oops"}),
}


@pytest.mark.parametrize("bad", BAD_LINES.values(), ids=BAD_LINES)
@in_event_loop
async def test_a_bad_watch_line_loses_nothing_and_later_changes_arrive(bad, caplog):
    server = Server()
    async with server.cache() as cache:
        server.items.append(item("missed", 1))
        await server.send_last(bad)
        server.send(line("ADDED", item("later", 2)))
        await until(lambda: cache.get("n", "later"))
        assert list(cache) == [("missed", 1), ("later", 2)] and cache.error is None
    assert "Cannot watch" in caplog.text and "crashed" not in caplog.text


@pytest.mark.parametrize("bad", [b"[]\n", line("ERROR", {"code": 410})], ids=["nonsense", "410"])
@in_event_loop
async def test_a_watch_that_keeps_failing_is_tried_less_often_until_it_works(bad, pauses):
    server = Server()
    async with server.cache():
        for chunk in (bad, bad, bad, line("ADDED", item("a", 2)) + bad):
            await server.send_last(chunk)
    assert pauses == [0, 1, 2, 0]


@in_event_loop
async def test_blank_lines_and_events_in_pieces_are_no_fault():
    server, text = Server(), "é" * 200_000  # Longer than aiohttp lets a line be.
    first, second = line("ADDED", item("a", 2, text=text)), line("ADDED", item("b", 3, text="b"))
    mid_letter = first.index("é".encode()) + 1
    async with server.cache(lambda body: body["text"]) as cache:
        server.send(b"\n \r\n", first[:mid_letter], first[mid_letter:] + second[:9], second[9:])
        await until(lambda: cache.get("n", "b"))
        assert list(cache) == [text, "b"]
    assert (server.lists, server.watched_from) == (1, ["1"])


@in_event_loop
async def test_a_watch_that_ends_inside_an_event_resumes_at_the_last_bookmark():
    server, event = Server(), line("ADDED", item("a", 8))
    async with server.cache() as cache:
        server.send(
            line("BOOKMARK", {"metadata": {"resourceVersion": "7"}}), event[:20], None, event
        )
        await until(lambda: list(cache))
        assert list(cache) == [("a", 8)]
    assert (server.lists, server.watched_from) == (1, ["1", "7"])


@in_event_loop
async def test_a_watch_that_stays_silent_is_opened_again(monkeypatch):
    monkeypatch.setattr("torchstep.kube.cache._IDLE", 0.05)
    server = Server()
    async with server.cache() as cache:
        await until(lambda: len(server.watched_from) > 1)
        assert server.lists == 1 and cache.error is None


BAD_LISTS = {
    "not JSON": "<html>",
    "an array": "[]",
    "no items": '{"metadata": {"resourceVersion": "1"}}',
    "no metadata": '{"items": []}',
    "an item that is text": '{"metadata": {"resourceVersion": "1"}, "items": ["a"]}',
}


@pytest.mark.parametrize("bad", BAD_LISTS.values(), ids=BAD_LISTS)
@in_event_loop
async def test_a_bad_list_is_not_taken_for_an_empty_one(bad, caplog):
    server = Server(item("a", 1), bad_lists=[bad])
    async with server.cache() as cache:
        assert list(cache) == [("a", 1)]
        assert "Cannot watch" in caplog.text and "crashed" not in caplog.text
        server.bad_lists.append(bad)
        with pytest.raises(ApiError) as failure:
            await cache.refresh()
        assert failure.value.is_transient


class Timeline:
    """In place of a client: every write so far, of which the watch delivers one when told to."""

    def __init__(self):
        self.events, self.objects, self.position = [], {}, 0
        self.orders = asyncio.Queue()

    def write(self, name, is_deletion):
        if name in self.objects or not is_deletion:
            body = self.objects[name] = item(name, len(self.events) + 1)
            self.events.append(("DELETED" if is_deletion else "MODIFIED", body))
            if is_deletion:
                del self.objects[name]

    async def pages(self, *_):
        metadata = {"resourceVersion": str(len(self.events))}
        yield {"metadata": metadata, "items": list(self.objects.values())}

    async def stream(self, _path, query, _idle):
        self.position = int(query["resourceVersion"])
        while (order := await self.orders.get()) != "cut":
            if order == "expire":
                yield line("ERROR", {"code": 410})
            elif self.position < len(self.events):
                self.position += 1
                yield line(*self.events[self.position - 1])


ACTIONS = ["write"] * 3 + ["deliver", "remember"] * 2 + ["delete", "forget", "cut", "expire"]
STEP = st.tuples(st.sampled_from(ACTIONS), st.sampled_from("ab"), st.integers(1, 3))


@settings(max_examples=150)
@given(st.lists(STEP, min_size=15, max_size=40))
def test_in_any_order_of_answers_and_events_it_only_moves_forward_and_ends_up_right(steps):
    async def play():
        server, newest = Timeline(), {"a": 0, "b": 0}
        cache = Cache(server, CONFIG_MAPS, "n", read, id, group=lambda value: str(value[1] % 2))
        await cache.ready()
        for action, name, age in [*steps, *[("deliver", "", 0)] * len(steps)]:
            answers = [body for kind, body in server.events if kind != "DELETED"]
            if action in ("write", "delete"):
                server.write(name, action == "delete")
            elif action == "remember" and answers:
                cache.remember(answer := answers[-age:][0])
                newest[read(answer)[0]] = max(newest[read(answer)[0]], read(answer)[1])
            elif action == "forget" and name not in server.objects:
                cache.forget("n", name)
            elif action in ("deliver", "cut", "expire"):
                server.orders.put_nowait(action)
                await turns()
            for each, version in [*(read(e[1]) for e in server.events[: server.position]), *cache]:
                newest[each] = max(newest[each], version)
            assert all(version == newest[each] for each, version in cache)
            assert sorted(cache.grouped("0") + cache.grouped("1")) == sorted(cache)
        assert sorted(cache) == sorted(map(read, server.objects.values()))

    asyncio.run(play())
