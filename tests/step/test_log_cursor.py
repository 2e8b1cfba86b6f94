from hypothesis import given, settings
from hypothesis import strategies as st

from torchstep.kube.log_cursor import LogCursor

# Each line is stamped some tenths of a second after the last, or one tenth before it.
LINES = st.lists(
    st.tuples(st.sampled_from([-1, 0, 1, 7, 25]), st.sampled_from([b"", b"a", b"b c", b"d" * 60])),
    max_size=20,
)


def stamped(lines):
    entries, clock, used = [], 100, set()
    for step, text in lines:
        # Two streams never share a nanosecond with an earlier line but the last.
        nanos = (
            entries[-1][0] if step == 0 and entries else max(clock + step, 0) * 10**8 + len(used)
        )
        clock, used = max(clock, nanos // 10**8), {*used, nanos}
        entries.append((nanos, text))
    return entries


def served(entries, query):
    """What the kubelet would send."""
    since, body = query.get("sinceTime", "")[:19], b""
    for nanos, text in entries:
        seconds = nanos // 10**9
        stamp = f"2027-01-01T00:{seconds // 60:02}:{seconds % 60:02}.{nanos % 10**9:09}Z"
        body += b"%b %b\n" % (stamp.encode(), text) if stamp >= since else b""
    return body


@settings(max_examples=500)
@given(LINES, st.lists(st.integers(0, 600), max_size=6), st.integers(1, 200))
def test_cut_connections_lose_and_repeat_nothing(lines, cuts, chunk_size):
    entries, cursor, received = stamped(lines), LogCursor(), b""
    for cut in [*cuts, None, None]:
        body = served(entries, cursor.connect())[:cut]
        for start in range(0, len(body), chunk_size):
            received += cursor.feed(body[start : start + chunk_size])
    assert received == b"".join(text + b"\n" for _, text in entries)


def test_reading_goes_on_after_a_rotation():
    cursor, entries = LogCursor(), stamped([(1, b"old"), (1, b"new")])
    assert cursor.feed(served(entries[:1], cursor.connect())) == b"old\n"
    assert cursor.feed(served(entries[1:], cursor.connect())) == b"new\n"
