"""Requests: their preconditions, their second tries, and what their errors say."""

import asyncio
import contextlib
import traceback
from types import SimpleNamespace

import pytest
from aiohttp import web

from tests.kube.harness import (
    CONFIG_MAPS,
    TOKEN,
    client_of,
    config_map,
    in_event_loop,
    point_at,
    until,
)
from tests.support.clock import ManualClock
from tests.support.waiting import free_port
from torchstep.kube.client import connect
from torchstep.kube.errors import ApiError, NoCluster


@pytest.fixture
def path(api):
    return CONFIG_MAPS.path(api.namespace)


@pytest.fixture
def pauses(monkeypatch):
    """The seconds for which the client wanted to sleep. None is waited out."""
    asked = []

    async def sleep(seconds):
        asked.append(seconds)

    sleepless = SimpleNamespace(**vars(asyncio) | {"sleep": sleep})
    monkeypatch.setattr("torchstep.kube.client.asyncio", sleepless)
    return asked


def in_turn(*faults):
    remaining = iter(faults)
    return lambda *_: next(remaining, None)


async def failure_of(request):
    with pytest.raises(ApiError) as caught:
        await request
    return caught.value


@in_event_loop
async def test_a_missing_object_is_an_error_to_get_and_none_to_find(log_in, path):
    log_in()
    async with connect() as client:
        error = await failure_of(client.get(f"{path}/a"))
        assert (error.status, str(error)) == (404, 'configmaps "a" not found')
        assert await client.find(f"{path}/a") is None


@in_event_loop
async def test_ensure_creates_once_and_never_overwrites(log_in, path):
    log_in()
    async with connect() as client:
        created = await client.ensure(path, config_map("a", value="1"))
        assert created["data"] == {"value": "1"}
        assert await client.ensure(path, config_map("a", value="2")) == created
        assert (await failure_of(client.ensure(path, config_map("Not valid")))).status == 422


@in_event_loop
async def test_ensure_gives_none_for_an_object_that_has_just_gone(api, proxy, path):
    def delete_before_the_read(method, _):
        if method == "GET":
            api.delete("configmaps/a")

    api.create(config_map("a"))
    proxy.fault = delete_before_the_read
    async with connect() as client:
        assert await client.ensure(path, config_map("a")) is None


@in_event_loop
async def test_a_write_whose_answer_is_lost_is_not_sent_again(api, proxy, path):
    proxy.fault = in_turn("lose")
    async with connect() as client:
        error = await failure_of(client.create(path, CONFIG_MAPS.new({"generateName": "a-"})))
    assert error.status == 0 and len(api.names("configmaps")) == 1


@in_event_loop
async def test_delete_spares_a_successor_and_accepts_that_nothing_is_left(api, log_in, path):
    log_in()
    first = api.create(config_map("a"))["metadata"]["uid"]
    api.delete("configmaps/a")
    second = api.create(config_map("a"))["metadata"]["uid"]
    async with connect() as client:
        assert await client.delete(f"{path}/a", first) is None
        assert api.names("configmaps") == ["a"]
        assert await client.delete(f"{path}/a", second)
        assert api.names("configmaps") == []
        assert await client.delete(f"{path}/a", second) is None


@in_event_loop
async def test_a_part_is_replaced_whole_and_only_at_the_version_given(api, log_in, path):
    log_in()
    version = api.create(config_map("a", old="1"))["metadata"]["resourceVersion"]
    async with connect() as client:
        await client.replace_part(f"{path}/a", version, "data", {"new": "2"})
        error = await failure_of(client.replace_part(f"{path}/a", version, "data", {}))
        assert error.status == 409 and api.get("configmaps/a")["data"] == {"new": "2"}
        assert "data" not in await client.replace_part(f"{path}/a", None, "data", {})


@in_event_loop
async def test_a_long_list_comes_in_pages_that_all_show_one_moment(api, log_in, path):
    log_in()
    names, pages = [f"a{number:03}" for number in range(260)], []
    async with connect() as client:
        await asyncio.gather(*(client.create(path, config_map(name)) for name in names))
        api.create(config_map("other", {"skip": "yes"}))
        async for page in client.pages(path, {"labelSelector": "!skip"}):
            pages.append([item["metadata"]["name"] for item in page["items"]])
            api.send("DELETE", f"{path}/{names[-1]}")
    assert pages == [names[:250], names[250:]]


@pytest.mark.parametrize(
    ("header", "pause"), [(7, 7), (3600, 60), ("Fri, 31 Dec 2027 23:59:59 GMT", 1), (-5, 1)]
)
@in_event_loop
async def test_a_throttled_request_waits_as_told_within_reason(header, pause, proxy, path, pauses):
    proxy.RETRY_AFTER, proxy.fault = header, in_turn(429, 429)
    async with connect() as client:
        assert (await client.get(path))["items"] == []
    assert pauses == [pause, pause]


@pytest.mark.parametrize(("status", "tries"), [(429, 10), (401, 2), (500, 1)])
@in_event_loop
async def test_a_lasting_failure_reaches_the_caller(status, tries, proxy, path, pauses):
    proxy.fault = lambda *_: status
    async with connect() as client:
        assert (await failure_of(client.find(path))).status == status
    assert len(proxy.requests) == tries


@in_event_loop
async def test_a_refusal_by_a_server_that_is_not_ready_yet_is_waited_out(proxy, path, pauses):
    proxy.fault = in_turn(403, 500, 500)
    async with connect() as client:
        assert (await client.get(path))["items"] == []
    assert [request[1] for request in proxy.requests] == [path, *["/readyz"] * 3, path]


@in_event_loop
async def test_a_rotated_token_is_read_again(log_in, path, kubeconfig, monkeypatch):
    clock = ManualClock()
    monkeypatch.setattr("torchstep.kube.client.time", SimpleNamespace(monotonic=clock.now))
    log_in(TOKEN)
    async with connect() as client:
        kubeconfig.write_text("{half written")
        clock.advance(2)
        error = await failure_of(client.get(path))
        assert error.status == 401 and TOKEN not in str(error)
        log_in()
        assert (await failure_of(client.get(path))).status == 401  # It was read a moment ago.
        clock.advance(2)
        assert (await client.get(path))["items"] == []


@in_event_loop
async def test_requests_queue_at_the_limit_but_streams_and_a_client_apart_do_not():
    held, release = [], asyncio.Event()

    async def handle(request):
        if request.path == "/slow":
            held.append(request)
            await release.wait()
        return web.json_response({})

    async with client_of(handle, concurrency=3) as client:
        requests = asyncio.gather(*(client.get("/slow") for _ in range(10)))
        await until(lambda: len(held) >= 3)
        assert await client.apart().get("/quick") == {}
        assert [chunk async for chunk in client.stream("/quick", {}, None)] == [b"{}"]
        assert len(held) == 3
        release.set()
        assert await requests == [{}] * 10


ANSWERS = {
    "nothing": (b"", 0),
    "not HTTP": (b"SSH-2.0-OpenSSH\r\n\r\n", 0),
    "endless redirects": (b"HTTP/1.0 302 Found\r\nLocation: /again\r\n\r\n", 0),
    "cut short": (b'HTTP/1.0 200 OK\r\nContent-Length: 99\r\n\r\n{"a"', 0),
    "not JSON": (b"HTTP/1.0 200 OK\r\n\r\n<html>", 0),
    "not UTF-8": (b'HTTP/1.0 200 OK\r\n\r\n{"a": "\xff"}', 0),
    "an array": (b"HTTP/1.0 200 OK\r\n\r\n[]", 0),
    "a long error page": (b"HTTP/1.0 502 Bad Gateway\r\n\r\n\xff" + b"x" * 5000, 502),
    "an error that is an array": (b"HTTP/1.0 503 Unavailable\r\n\r\n[]", 503),
}


def assert_is_discreet(error):
    """Whoever logs an error may print its causes too."""
    while error:
        assert TOKEN not in "".join(traceback.format_exception(error)) + repr(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


@pytest.mark.parametrize(("answer", "status"), ANSWERS.values(), ids=ANSWERS)
@in_event_loop
async def test_a_senseless_answer_is_a_short_error_without_the_token(answer, status):
    received = []

    async def reply(reader, writer):
        with contextlib.closing(writer):
            received.append(await reader.readuntil(b"\r\n\r\n"))
            writer.write(answer)

    async with await asyncio.start_server(reply, "127.0.0.1", port := free_port()):
        point_at(port)
        async with connect() as client:
            error = await failure_of(client.get("/"))
    assert TOKEN.encode() in received[0]
    assert error.status == status and error.is_transient and len(str(error)) < 300
    assert_is_discreet(error)


@in_event_loop
async def test_a_kubeconfig_that_cannot_be_parsed_is_not_quoted(kubeconfig):
    kubeconfig.write_text(f"users:\n- user:\n    token: !{TOKEN} a\n")
    with pytest.raises(NoCluster, match="Set KUBECONFIG") as caught:
        async with connect():
            pass
    assert_is_discreet(caught.value)
