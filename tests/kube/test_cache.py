"""The cache against the real API server."""

import asyncio
import contextlib
from typing import NamedTuple

import pytest

from tests.kube.harness import CONFIG_MAPS, config_map, in_event_loop, until
from torchstep.kube.cache import Cache
from torchstep.kube.client import connect
from torchstep.kube.errors import ApiError


class Entry(NamedTuple):
    name: str
    value: str


def read(item):
    value = item["data"]["value"]
    return None if value == "hidden" else Entry(item["metadata"]["name"], value)


@contextlib.asynccontextmanager
async def watching(api, on_change=lambda _: None, **options):
    async with connect() as client:
        cache = Cache(client, CONFIG_MAPS, api.namespace, read, on_change, **options)
        with contextlib.closing(cache):
            yield cache


def put(api, name, value):
    if api.get(f"configmaps/{name}"):
        return api.patch(f"configmaps/{name}", {"data": {"value": value}})
    return api.create(config_map(name, value=value))


async def catch_up(api, cache):
    """Events come in order, so the watch has dealt with all that happened before this returns."""
    put(api, "marker", "here")
    await until(lambda: cache.get(api.namespace, "marker"))
    api.delete("configmaps/marker")
    await until(lambda: not cache.get(api.namespace, "marker"))


def without_marker(changes):
    return [tuple(entry) for entry in changes if entry.name != "marker"]


@in_event_loop
async def test_it_reports_the_changes_that_its_projection_shows(api, log_in):
    log_in()
    put(api, "a", "1")
    changes = []
    async with watching(api, changes.append) as cache:
        await cache.ready()
        assert list(cache) == changes == [("a", "1")]
        api.patch("configmaps/a", {"data": {"other": "unseen"}})
        put(api, "a", "2")
        put(api, "b", "3")
        put(api, "c", "4")
        put(api, "b", "hidden")
        api.delete("configmaps/c")
        await catch_up(api, cache)
        assert list(cache) == [("a", "2")]
    arrivals, departures = (
        [("a", "1"), ("a", "2"), ("b", "3"), ("c", "4")],
        [("b", "3"), ("c", "4")],
    )
    assert without_marker(changes) == arrivals + departures


@in_event_loop
async def test_selectors_hold_for_the_list_the_watch_and_a_refresh(api, log_in):
    log_in()
    api.create(config_map("listed", {"skip": "yes"}, value="1"))
    put(api, "leaving", "1")
    async with watching(api, labelSelector="!skip") as cache:
        await cache.ready()
        assert list(cache) == [("leaving", "1")]
        api.create(config_map("watched", {"skip": "yes"}, value="1"))
        api.patch("configmaps/leaving", {"metadata": {"labels": {"skip": "yes"}}})
        await catch_up(api, cache)
        api.create(config_map("refreshed", {"skip": "yes"}, value="1"))
        await cache.refresh(fieldSelector="metadata.name=refreshed")
        assert list(cache) == []


@in_event_loop
async def test_both_groups_hear_of_an_object_that_moves_between_them(api, log_in):
    log_in()
    put(api, "a", "red")
    put(api, "b", "red")
    changes = []
    async with watching(api, changes.append, group=lambda entry: entry.value) as cache:
        await cache.ready()
        assert cache.grouped("red") == [("a", "red"), ("b", "red")]
        changes.clear()
        put(api, "a", "blue")
        api.delete("configmaps/b")
        await catch_up(api, cache)
        assert (cache.grouped("red"), cache.grouped("blue")) == ([], [("a", "blue")])
    assert without_marker(changes) == [("a", "red"), ("a", "blue"), ("b", "red")]


@in_event_loop
async def test_a_cut_watch_resumes_without_a_new_list(api, proxy):
    changes = []
    async with watching(api, changes.append) as cache:
        await cache.ready()
        await catch_up(api, cache)
        proxy.held = "configmaps"
        put(api, "brief", "1")  # A list would miss it.
        api.delete("configmaps/brief")
        proxy.cut_watches()
        await until(lambda: len(proxy.requests) > 2)
        proxy.held = None
        await catch_up(api, cache)
    assert without_marker(changes) == [("brief", "1")] * 2


@in_event_loop
async def test_an_expired_watch_lists_again_and_drops_what_was_deleted(api, proxy, caplog):
    for name in ("changed", "deleted", "same"):
        put(api, name, "1")
    proxy.held, changes = "configmaps", []
    async with watching(api, changes.append) as cache:
        await cache.ready()
        await until(lambda: len(proxy.requests) == 2)
        changes.clear()
        put(api, "changed", "2")
        api.delete("configmaps/deleted")
        proxy.fault = lambda *_: "expire"
        proxy.cut_watches()
        await until(lambda: not cache.get(api.namespace, "deleted"))
        assert sorted(cache) == [("changed", "2"), ("same", "1")]
        assert changes == [("changed", "2"), ("deleted", "1")]
        assert cache.error is None and "Cannot watch" not in caplog.text


@in_event_loop
async def test_a_late_event_does_not_undo_what_was_remembered(api, proxy):
    put(api, "a", "1")
    proxy.held, changes = "configmaps", []
    async with watching(api, changes.append) as cache:
        await cache.ready()
        put(api, "a", "2")
        api.delete("configmaps/a")
        cache.remember(put(api, "a", "3"))
        assert list(cache) == [("a", "3")]
        proxy.held = None
        await catch_up(api, cache)
        assert list(cache) == [("a", "3")]
    assert without_marker(changes) == [("a", "1"), ("a", "3")]


@in_event_loop
async def test_a_late_answer_does_not_bring_a_deleted_object_back(api, log_in):
    log_in()
    async with watching(api) as cache:
        await cache.ready()
        answer = put(api, "a", "1")
        api.delete("configmaps/a")
        await catch_up(api, cache)
        cache.remember(answer)
        assert list(cache) == []


@in_event_loop
async def test_a_forgotten_object_stays_away_but_its_successor_arrives(api, proxy):
    proxy.held, changes = "configmaps", []
    async with watching(api, changes.append) as cache:
        await cache.ready()
        cache.remember(put(api, "a", "1"))
        api.delete("configmaps/a")
        cache.forget(api.namespace, "a")
        assert list(cache) == []
        put(api, "a", "2")
        proxy.held = None
        await catch_up(api, cache)
    assert without_marker(changes) == [("a", "1"), ("a", "2")]


@in_event_loop
async def test_a_refresh_does_not_wait_for_the_watch(api, proxy):
    proxy.held = "configmaps"
    async with watching(api) as cache:
        await cache.ready()
        put(api, "a", "1")
        put(api, "b", "1")
        await cache.refresh(fieldSelector="metadata.name=b")
        assert list(cache) == [("b", "1")]


@pytest.mark.parametrize("failing", ["projection", "group"])
@in_event_loop
async def test_an_object_that_cannot_be_read_hides_no_other(failing, api, log_in, caplog):
    log_in()
    api.create(config_map("a", **{"value" if failing == "group" else "other": "bad"}))
    put(api, "b", "ok")
    groups = {"ok": "known", "here": "known"}
    async with watching(api, group=lambda entry: groups[entry.value]) as cache:
        await cache.ready()
        assert list(cache) == cache.grouped("known") == [("b", "ok")]
        assert "Cannot read a in" in caplog.text
        put(api, "a", "ok")
        await until(lambda: len(cache.grouped("known")) == 2)
    assert "Cannot watch" not in caplog.text


@in_event_loop
async def test_a_callback_that_raises_disturbs_neither_list_nor_watch(api, proxy, caplog):
    put(api, "a", "1")
    async with watching(api, lambda entry: {}[entry]) as cache:
        await cache.ready()
        await catch_up(api, cache)
        assert list(cache) == [("a", "1")]
    assert len(proxy.requests) == 2
    assert "could not be handled" in caplog.text


@in_event_loop
async def test_a_refusal_is_raised_and_the_cache_fills_once_it_is_lifted(api, log_in):
    api.create({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "reader"}})
    log_in(api.token_of("reader"))
    put(api, "a", "1")
    async with watching(api) as cache:
        synced = asyncio.create_task(cache.synced())
        with pytest.raises(ApiError, match="cannot list") as refusal:
            await cache.ready()
        assert refusal.value.status == 403 and not synced.done()
        named = {"metadata": {"name": "reader"}}
        rule = {"apiGroups": [""], "resources": ["configmaps"], "verbs": ["list", "watch"]}
        api.call("POST", api.path("roles"), {**named, "rules": [rule]})
        binding = {
            "roleRef": {"kind": "Role", "name": "reader"},
            "subjects": [{"kind": "ServiceAccount", "name": "reader"}],
        }
        api.call("POST", api.path("rolebindings"), named | binding)
        await synced
        assert list(cache) == [("a", "1")] and cache.error is None


@in_event_loop
async def test_ready_waits_through_an_outage_which_is_logged_once(api, proxy, caplog):
    put(api, "a", "1")
    proxy.fault = lambda *_: 503
    async with watching(api) as cache:
        ready = asyncio.create_task(cache.ready())
        await until(lambda: len(proxy.requests) >= 3)
        assert cache.error.status == 503 and not ready.done()
        proxy.fault = None
        await ready
        assert list(cache) == [("a", "1")] and cache.error is None
    assert caplog.text.count("Cannot watch") == 1
