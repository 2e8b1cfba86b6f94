import json
import tracemalloc

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from torchstep.manifest.documents import MAX_BYTES, BadInput, read_documents


def read(text):
    (document,) = read_documents(text if isinstance(text, bytes) else text.encode(), "f.yaml")
    return document


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("y", True),
        ("Off", False),
        ("'y'", "y"),
        ("!!str 3", "3"),
        ("1e-4", 0.0001),
        ("0o17", 15),
        ("0644", 420),
        ("1_000", 1000),
        ("1:30", "1:30"),
        ("2027-01-02", "2027-01-02"),
        ("--lr", "--lr"),
        ("~", None),
    ],
)
def test_scalars_read_as_in_kubectl(text, value):
    assert repr(read(f"a: {text}").value["a"]) == repr(value)


def test_written_keys_win_over_merged_ones_and_keep_their_lines():
    document = read("base: &base\n  a: 1\n  b: 2\ncopy:\n  b: 3\n  <<: *base\n")
    assert document.value["copy"] == {"a": 1, "b": 3}
    assert [document.at("copy", key).line for key in ("a", "b", "absent")] == [2, 5, 4]


def laughs():
    rows = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30))
    return "\n".join(["a0: &a0 x", *rows])


def chain():
    return "\n".join(["a0: &a0 x", *(f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, 500))])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: "a: 1\nb:\n\tc: 2", "f.yaml:3: not valid YAML"),
        (lambda: "a: 1\nb:\n\tc: 2", "spaces, not tabs"),
        (lambda: "a: 1\na: 2", "f.yaml:2: a is already set on line 1"),
        (lambda: "a: {{b}}", "Put quotes around"),
        (lambda: "a: &a [*a]", "no complete anchor"),
        (lambda: b"a: 1\nb: caf\xe9\n", "f.yaml:2: not text"),
        (lambda: "a: !a%ed%a0%80 b", "not UTF-8"),
        (lambda: "[" * 100_000, "deeper than 100"),
        (chain, "deeper than 100"),
        (laughs, "expands to over"),
        (lambda: f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]", "expands to over"),
        (lambda: b"#" * (MAX_BYTES + 1), "over 8 MiB"),
    ],
)
def test_bad_files_are_refused_with_their_line_in_little_memory(make, words):
    text = make()
    tracemalloc.start()
    with pytest.raises(BadInput, match=words):
        read(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < MAX_BYTES


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**18), 10**18) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=20), inner),
)


@given(st.dictionaries(st.text(max_size=20), VALUES), st.sampled_from([None, 2, "\t"]))
def test_json_reads_as_itself(value, indent):
    assert read(json.dumps(value, indent=indent)).value == value


@settings(max_examples=500)
@given(st.binary() | st.text("ab1 \n\t:-[]{},&*!|>'\"#<?%@").map(str.encode))
def test_any_bytes_are_read_or_refused(data):
    try:
        documents = read_documents(data, "f.yaml")
    except BadInput as error:
        assert error.findings[0].line >= 1
    else:
        assert len(documents) == sum(
            isinstance(e, yaml.DocumentStartEvent) for e in yaml.parse(data, yaml.CSafeLoader)
        )
