"""What reaches a container's log, and when."""

from hypothesis import given
from hypothesis import strategies as st

from torchstep.supervisor.output import BarThrottle


def logged(*writes, gap=0.01):
    bars, log, now = BarThrottle(), b"", 100.0
    for data in writes:
        if bars.due_at and bars.due_at <= now:
            log += bars.show(now)
        log += bars.feed(data, now)
        now += gap
    return log + bars.show(now)


def test_a_bar_shows_once_a_second_and_ends_in_its_last_state():
    lines = logged(*(b"\r%d/500" % n for n in range(1, 501)), b"\n", b"done\n").split(b"\n")
    assert len(lines) == 8
    assert (lines[-3].strip(), lines[-2]) == (b"500/500", b"done")


def test_a_bar_that_ends_its_states_with_the_return_shows_too():
    writes = [part for n in range(3) for part in (b"step %d" % n, b"\r")]
    assert logged(*writes, gap=2).split() == b"step 0 step 1 step 2".split()


def test_a_bar_that_was_shown_is_not_repeated_by_its_newline():
    assert logged(b"\r50%", b"\n", b"next\n", gap=2) == b"50%\nnext\n"


def test_text_before_a_bar_is_kept():
    assert logged(b"accuracy=0.93 \r1/9") == b"accuracy=0.93 \n1/9\n"


def test_an_error_behind_a_bar_is_whole():
    assert logged(b"\r50%", b"KeyError", b": 1\n").endswith(b"KeyError: 1\n")


@given(st.lists(st.binary().map(lambda data: data.replace(b"\r", b"")).filter(bool)))
def test_output_without_returns_passes_unchanged(writes):
    assert logged(*writes, gap=2) == b"".join(writes)


@given(st.lists(st.text("ab\r\n", min_size=1).map(str.encode)), st.sampled_from([0.01, 0.4, 2]))
def test_what_a_terminal_would_end_up_showing_is_in_the_log(writes, gap):
    def last_states(text):
        return [line.rstrip(b"\r").rpartition(b"\r")[2] for line in text.split(b"\n")]

    shown = iter(logged(*writes, gap=gap).translate(None, b"\r\n"))
    assert all(byte in shown for byte in b"".join(last_states(b"".join(writes))))
