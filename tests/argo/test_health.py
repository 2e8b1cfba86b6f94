"""A user's progress pattern cannot stop the plugin, and a probe tells whether anything has."""

import contextlib
import itertools
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from tests.support.clock import ManualClock
from tests.support.jobs import manifest
from tests.support.logs import log_server
from tests.support.waiting import eventually, free_port
from torchstep.argo.progress_reader import ProgressReader

CATASTROPHIC = r"(?:\w+ ?)+: (\d+)/(\d+)"
LONG_LINE = "Loading the checkpoint shards from the shared volume before training starts soon"
EPOCHS = r"epoch (\d+)/(\d+)"
GIVEN_UP = "no longer used"


@pytest.fixture
def lead_log(control_plane):
    """Every pod's log has these two lines, and stays open."""
    over = threading.Event()

    def serve(_pod, _query):
        yield f"2027-01-01T00:00:00.000000001Z {LONG_LINE}\n".encode()
        yield b"2027-01-01T00:00:00.000000002Z epoch 3/8\n"
        over.wait()

    with log_server(control_plane, serve):
        yield
        over.set()


def start(flow, kubeflow, kubelet, **settings):
    job = flow.launch(manifest(workers=None, settings=settings))
    kubelet.run(*kubeflow.create_pods(job))
    kubeflow.set_condition(job, "Running")
    flow.reaches("Running")
    return job


def set_pattern(api, job, pattern):
    annotations = {"torchstep/progress": pattern}
    api.patch(f"pytorchjobs/{job}", {"metadata": {"annotations": annotations}})


def shown_progress(api):
    return api.get("workflowtaskresults/step").get("progress")


def test_a_pattern_that_backtracks_for_ever_is_given_up_and_can_be_replaced(
    lead_log, flow, plugin, api, cli, kubeflow, kubelet
):
    job = start(flow, kubeflow, kubelet, progress=CATASTROPHIC)
    flow.reaches("Running", GIVEN_UP)
    cli("check-plugin", "--port", str(plugin.port))
    kubeflow.set_condition(flow.launch(manifest("other"), "other"), "Succeeded")
    flow.reaches("Succeeded", node_id="other")
    assert GIVEN_UP in flow.entry()["message"]

    set_pattern(api, job, EPOCHS)
    eventually(lambda: shown_progress(api) == "3/8")
    eventually(lambda: GIVEN_UP not in flow.entry()["message"])


def test_a_pattern_added_to_a_live_job_takes_effect(lead_log, flow, api, kubeflow, kubelet):
    job = start(flow, kubeflow, kubelet)
    assert shown_progress(api) is None
    set_pattern(api, job, EPOCHS)
    eventually(lambda: shown_progress(api) == "3/8")


def test_the_probe_fails_when_nothing_listens(cli):
    assert "does not answer" in cli("check-plugin", "--port", str(free_port()), status=1).err


def test_the_probe_fails_with_the_reason_that_an_unhealthy_plugin_gives(cli):
    class Unhealthy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(500)
            self.end_headers()
            self.wfile.write(b"This keeps crashing: Counting\n")

    with contextlib.closing((server := HTTPServer(("127.0.0.1", 0), Unhealthy)).socket):
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert "Counting" in cli("check-plugin", "--port", str(server.server_port), status=1).err


@pytest.fixture
def clock(monkeypatch):
    """The reader's time. By it, every search takes 0.01 s of CPU."""
    clock, used = ManualClock(), itertools.count(step=0.01)
    time = SimpleNamespace(monotonic=clock.now, process_time=lambda: next(used))
    monkeypatch.setattr("torchstep.argo.progress_reader.time", time)
    return clock


def read(clock, pattern, *chunks):
    reader = ProgressReader(re.compile(pattern, re.MULTILINE))
    for chunk in chunks:
        reader.feed(chunk)
        clock.advance(60)
    return reader


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        (CATASTROPHIC, LONG_LINE),
        (r"(?:a|aa)+b(\d+)/(\d+)", "a" * 80),
        (r"(\d+)+/(\d+)", "1" * 80),
        (r"(?=(?:\w*)*!)(\d+)/(\d+)", "a" * 80),
        (r".*.*.*.*.*(\d+)/(\d+)", "a" * 4000),
    ],
    ids=["words", "alternatives", "digits", "lookahead", "polynomial"],
)
def test_a_slow_pattern_is_interrupted_and_never_tried_again(pattern, line, clock):
    reader = read(clock, pattern, f"{line}\n".encode(), b"ab1/2 a: 1/2\n")
    assert reader.is_too_slow and reader.latest() is None


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        pytest.param([b"loading\n"], None, id="no match"),
        pytest.param([b"epoch 1/8\nepoch 2/8\nsaving\n", b"saved\n"], (2, 8), id="the last"),
        pytest.param([b"epoch 1/8\repoch 2/8\r"], (2, 8), id="carriage returns"),
        pytest.param([b"epoch 1/80\nepoch 2/8"], (1, 80), id="half a number"),
        pytest.param([b"epoch 1/80\nepoch 2/8", b"0\n"], (2, 80), id="and its other half"),
        pytest.param([b"epoch 2/8", b"", b"0 errors\n"], (2, 8), id="a run ends its last line"),
        pytest.param([b"epoch 8/8\nepoch 9/8\n"], (8, 8), id="more than the total"),
        pytest.param([b"epoch 0/8\nepoch 0/0\n"], (0, 8), id="a total of none"),
        pytest.param([b"epoch 1/8\nepoch 2/" + b"9" * 30 + b"\n"], (1, 8), id="beyond 64 bits"),
        pytest.param([b"\xff\xfe epoch 1/8\n"], (1, 8), id="not UTF-8"),
        pytest.param([b"x" * 100_000 + b" epoch 1/8\n"], (1, 8), id="a very long line"),
    ],
)
def test_progress_is_the_last_match_that_is_whole_and_possible(chunks, expected, clock):
    assert read(clock, EPOCHS, *chunks).latest() == expected


@pytest.mark.parametrize(
    "pattern",
    [
        r"of (?P<total>\d+): (?P<done>\d+)",
        r"of (?P<total>\d+): (\d+)",
        r"of (\d+): (?P<done>\d+)",
    ],
)
def test_named_groups_let_the_total_come_first(pattern, clock):
    assert read(clock, pattern, b"of 8: 3\n").latest() == (3, 8)


def test_groups_that_hold_no_whole_number_are_passed_over(clock):
    log = "at 1/8\nat x/8\nat /8\nat 1.5/8\nat -1/8\nat ²/8\n".encode()
    assert read(clock, r"^at (\S+)?/(\d+)$", log).latest() == (1, 8)


def test_a_number_is_not_read_from_its_middle_when_older_output_is_dropped(clock):
    outputs = [b"123/500\n".ljust(size, b"\n") for size in range(4090, 4105)]
    assert {read(clock, r"(\d+)/(\d+)", each).latest() for each in outputs} == {(123, 500), None}


def test_the_reader_rests_after_a_search_and_then_catches_up(clock):
    reader = ProgressReader(re.compile(EPOCHS))
    reader.feed(b"epoch 1/8\n")
    reader.feed(b"epoch 2/8\n")
    clock.advance(0.9)
    assert reader.latest() == (1, 8)
    clock.advance(0.2)
    assert reader.latest() == (2, 8)
