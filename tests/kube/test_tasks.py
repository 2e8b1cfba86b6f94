"""Background work that crashes, and what the liveness probe makes of it."""

import asyncio
from types import SimpleNamespace

import pytest

from tests.kube.harness import in_event_loop, turns
from tests.support.clock import ManualClock
from torchstep.kube.health import health
from torchstep.kube.tasks import keep_running


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = ManualClock()
    monkeypatch.setattr("torchstep.kube.tasks.time", SimpleNamespace(monotonic=clock.now))
    return clock


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """How many crashes in a row each pause was for. None is waited out."""
    asked = []
    monkeypatch.setattr("torchstep.kube.tasks.backoff", lambda count: asked.append(count) or 0)
    return asked


class Work:
    def __init__(self, name="Counting"):
        self.starts, self.crashes = 0, asyncio.Queue()
        self.task = keep_running(name, self._run)

    async def _run(self):
        self.starts += 1
        if await self.crashes.get():
            raise RuntimeError("out of fingers")

    async def crash(self, times=1):
        for _ in range(times):
            self.crashes.put_nowait(True)
            await turns()


async def probe():
    answer = await health(None)
    return answer.status, answer.text.strip()


@in_event_loop
async def test_work_that_crashes_is_logged_and_started_again_until_it_returns(caplog, pauses):
    work = Work()
    await work.crash(3)
    work.crashes.put_nowait(False)
    await work.task
    assert (work.starts, pauses) == (4, [0, 1, 2])
    assert caplog.text.count("Counting crashed") == 3 and "out of fingers" in caplog.text


@in_event_loop
async def test_the_probe_fails_at_the_fifth_crash_in_a_row_and_names_the_work():
    work, other = Work(), Work("Sorting")
    await work.crash(4)
    await other.crash(4)
    assert await probe() == (200, "ok")
    await work.crash()
    assert await probe() == (500, "This keeps crashing: Counting")
    assert work.starts == 6


@in_event_loop
async def test_work_that_lasts_has_recovered_and_counts_anew(clock):
    work = Work()
    await work.crash(5)
    clock.advance(29)
    assert (await probe())[0] == 500
    clock.advance(2)
    assert (await probe())[0] == 200
    await work.crash(4)
    assert (await probe())[0] == 200
    await work.crash()
    assert (await probe())[0] == 500


@in_event_loop
async def test_cancelled_work_is_not_started_again_and_no_longer_fails_the_probe():
    work, namesake = Work(), Work()
    await work.crash(5)
    namesake.task.cancel()
    await turns()
    assert (await probe())[0] == 500
    work.task.cancel()
    await turns()
    assert work.task.cancelled() and work.starts == 6
    assert (await probe())[0] == 200
