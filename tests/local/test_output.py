import os
import pty

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.jobs import manifest
from torchstep.console.relay import LineRelay


def relayed(*chunks, redraw=False):
    relay = LineRelay("> ", redraw=redraw)
    return [relay.feed(chunk) for chunk in (*chunks, b"")]


@pytest.mark.parametrize(
    ("chunks", "shown"),
    [
        ([b"a", b"b\n\nc"], ["", "> ab\n> \n", "> c\n"]),
        ([b"a\r\nb\r", b"\n"], ["> a\n> b\n", "", ""]),
        ([b"\r 1%", b"\r 2%", b"\n", b"done\n"], [">  1%\n", ">  2%\n", "", "> done\n", ""]),
        ([b"\xc3", b"\xa9\xff\x00\n"], ["", "> é\ufffd\x00\n", ""]),
    ],
)
def test_lines(chunks, shown):
    assert relayed(*chunks) == shown


def test_a_bar_redraws_on_a_terminal_and_its_last_state_stays():
    shown = relayed(b"\r1%", b"\r2%", b"\n", redraw=True)
    assert shown == ["> 1%\x1b[K\r", "> 2%\x1b[K\r", "\x1b[K> 2%\n", ""]


@given(st.lists(st.binary(min_size=1) | st.sampled_from([b"\r", b"\n", b"\r\n", b"a"])))
def test_every_line_has_its_name_and_nothing_is_lost(chunks):
    *lines, rest = "".join(relayed(*chunks)).split("\n")
    assert rest == ""
    assert all(line.startswith("> ") for line in lines)
    text = b"".join(chunks).decode(errors="replace")
    assert "".join(line[2:] for line in lines) == text.replace("\r", "").replace("\n", "")


def test_long_lines_stay_whole_beside_other_replicas(run):
    run(manifest(script="import os; print(os.environ['RANK'] * 3_000_000)"))
    for rank, name in enumerate(["master-0", "worker-0", "worker-1"]):
        assert run.lines(name) == [str(rank) * 3_000_000]


def test_memory_stays_flat_even_without_newlines(run):
    script = (
        "import os, time\nfor _ in range(300): os.write(1, b'x' * 2**20)\n"
        "print('\\nend'); time.sleep(60)"
    )
    process = run.start(manifest(workers=None, script=script))
    largest = 0
    while not process.stdout.readline().endswith("end\n"):
        largest = max(largest, psutil.Process(process.pid).memory_info().rss)
    assert 0 < largest < 100 * 2**20


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_names_are_coloured_on_a_terminal(no_colour, coloured, run):
    screen, terminal = pty.openpty()
    env = {"TERM": "xterm", "NO_COLOR": no_colour}
    process = run.start(manifest(workers=None, script="print('hi')"), stdout=terminal, env=env)
    assert process.wait(30) == 0
    assert (b"\x1b[36mmaster-0" in os.read(screen, 1000)) == coloured
    os.close(screen)
    os.close(terminal)
