"""The queue that decides when the operator looks at a job."""

import asyncio
import logging

import pytest

from tests.kube.harness import in_event_loop, turns, until
from tests.support.clock import ManualClock
from torchstep.kube.errors import ApiError
from torchstep.operator.queue import WorkQueue


class Bench:
    """A running queue whose handler stays at each key until the test lets it `finish`."""

    def __init__(self):
        self.clock, self.calls, self._running = ManualClock(), [], {}
        self.queue = WorkQueue(self.clock)
        self.task = asyncio.create_task(self.queue.run(self._handle))

    async def _handle(self, namespace, name):
        if namespace == "marker":
            return self._marker.set()
        self.calls.append(name)
        self._running[name] = asyncio.get_running_loop().create_future()
        return await self._running[name]

    async def add(self, *names):
        for name in names:
            self.queue.add("default", name)
        await self.settle()

    async def finish(self, name, result=None):
        await until(lambda: name in self._running)
        run = self._running.pop(name)
        (run.set_exception if isinstance(result, Exception) else run.set_result)(result)
        await self.settle()

    async def advance(self, seconds):
        self.clock.advance(seconds)
        await self.settle()

    async def settle(self):
        """Keys start in order, so all that are due have started once a new one has."""
        await turns()
        self._marker = asyncio.Event()
        self.queue.add("marker", "")
        await self._marker.wait()

    @property
    def delays(self):
        return [moment - self.clock.now() for moment in self.clock.pending]


@in_event_loop
async def test_a_burst_of_changes_gets_one_look():
    bench = Bench()
    await bench.add("a", "a", "b", "a")
    await bench.finish("a")
    assert bench.calls == ["a", "b"] and bench.delays == []


@in_event_loop
async def test_a_key_asked_for_while_it_runs_runs_once_more_and_only_afterwards():
    bench = Bench()
    await bench.add("a")
    await bench.add("a")
    await bench.add("a")
    assert bench.calls == ["a"]
    await bench.finish("a", bench.clock.now() + 60)
    assert bench.calls == ["a", "a"]
    await bench.finish("a")
    await bench.advance(60)
    assert bench.calls == ["a", "a"]


@in_event_loop
async def test_one_name_in_two_namespaces_is_two_keys():
    bench = Bench()
    bench.queue.add("other", "a")
    await bench.add("a")
    assert bench.calls == ["a", "a"]


@in_event_loop
async def test_a_key_comes_back_at_the_time_that_its_handler_names():
    bench = Bench()
    await bench.add("a")
    await bench.finish("a", bench.clock.now() + 600)
    await bench.advance(599)
    assert bench.calls == ["a"]
    await bench.advance(2)
    assert bench.calls == ["a", "a"]
    await bench.finish("a", bench.clock.now() - 1)
    assert bench.calls == ["a", "a", "a"]


@in_event_loop
async def test_only_the_latest_look_sets_the_timer():
    bench = Bench()
    for delay in (10, 600):
        await bench.add("a")
        await bench.finish("a", bench.clock.now() + delay)
    assert bench.delays == [pytest.approx(600)]
    await bench.add("a")
    await bench.finish("a")
    assert bench.delays == []


@in_event_loop
async def test_failures_are_retried_ever_later_up_to_a_limit_and_a_success_resets_that():
    bench, delays = Bench(), []
    await bench.add("a")
    for _ in range(9):
        await bench.finish("a", ApiError(500, "away"))
        delays += bench.delays
        await bench.advance(5)
    assert len(bench.calls) == 10
    assert 0 < delays[0] < delays[1] < delays[2] < delays[3] < 2 < delays[-1] <= 5
    await bench.finish("a")
    await bench.add("a")
    await bench.finish("a", ApiError(500, "away"))
    assert bench.delays[0] < delays[1]


@pytest.mark.parametrize(
    ("error", "level"),
    [
        (ApiError(409, "changed meanwhile"), logging.DEBUG),
        (ApiError(403, "forbidden"), logging.WARNING),
        (KeyError("spec"), logging.ERROR),
    ],
)
@in_event_loop
async def test_a_failure_is_logged_by_its_weight_and_retried(error, level, caplog):
    caplog.set_level(logging.DEBUG, "torchstep.operator.queue")
    bench = Bench()
    await bench.add("a")
    await bench.finish("a", error)
    assert [r.levelno for r in caplog.records if "default/a" in r.getMessage()] == [level]
    await bench.advance(1)
    assert bench.calls == ["a", "a"]


@in_event_loop
async def test_keys_that_fail_or_hang_do_not_stop_the_others():
    queue, handled = WorkQueue(ManualClock()), asyncio.Event()

    async def handle(namespace, _name):
        if namespace == "broken":
            raise RuntimeError
        await asyncio.Event().wait() if namespace == "stuck" else handled.set()

    queue.add("stuck", "a")
    for number in range(100):  # More than there are workers.
        queue.add("broken", str(number))
    queue.add("fine", "a")
    running = asyncio.create_task(queue.run(handle))
    await handled.wait()
    assert not running.done()


@in_event_loop
async def test_a_queue_that_is_stopped_leaves_no_timer():
    bench = Bench()
    await bench.add("a")
    await bench.finish("a", bench.clock.now() + 60)
    assert bench.delays
    bench.task.cancel()
    await asyncio.wait([bench.task])
    assert bench.delays == []
