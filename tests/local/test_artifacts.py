"""`torchstep run --artifact`."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.jobs import manifest, workflow
from torchstep.local.union import Copy, unite


def step(script, inputs=(), outputs=(), parameters=(), **options):
    body = manifest(container={"command": ["sh", "-ec", script]}, **{"policy": "Never", **options})
    declared = {"artifacts": list(outputs), "parameters": list(parameters)}
    return workflow(body, template={"inputs": {"artifacts": list(inputs)}, "outputs": declared})


def contents(folder):
    return {str(f.relative_to(folder)): f.read_text() for f in folder.rglob("*") if f.is_file()}


def test_inputs_go_in_and_the_union_comes_out(run, tmp_path):
    (tmp_path / "my data").write_text("rows")
    inputs = [
        {"name": "data", "path": "/in/data", "s3": {"key": "k"}},
        {"name": "code", "path": "/code/go.sh", "mode": 0o755, "raw": {"data": "echo é $RANK"}},
        {"name": "spare", "path": "/spare", "optional": True},
    ]
    script = """mkdir /out/model; cat /in/data > /out/model/$RANK; cd /code
./go.sh > /out/model/log; echo $RANK > /out/best"""
    outputs = [{"name": "model", "path": "/out/model"}, {"name": "best", "path": "/out/best"}]
    read = [{"name": "rank", "valueFrom": {"path": "/out/best"}}]
    done = run(
        step(script, inputs, outputs, read), "--artifact=data=my data", "--artifact=model=a/b"
    )
    assert contents(tmp_path / "a/b") == {"0": "rows", "1": "rows", "2": "rows", "log": "é 0\n"}
    assert "wrote different files at log" in done.err
    assert "--artifact best=PATH keeps it" in done.err
    assert json.loads(done.out) == {"rank": "0"}


def test_resuming_from_a_folder_leaves_the_users_copy_alone(run, tmp_path):
    (tmp_path / "before").mkdir()
    for rank in "012":
        (tmp_path / "before" / rank).write_text("old")
    both = [{"name": "state", "path": "/state"}]
    flow = step("printf new > /state/$RANK", both, both)
    assert (
        "Write inputs.state or outputs.state" in run(flow, "--artifact=state=before", status=2).err
    )
    run(flow, "--artifact=inputs.state=before", "--artifact=outputs.state=after")
    assert contents(tmp_path / "after") == dict.fromkeys("012", "new")
    assert contents(tmp_path / "before") == dict.fromkeys("012", "old")


def test_a_failed_jobs_outputs_are_kept_and_a_missing_one_fails_a_step(run, tmp_path):
    outputs = [{"name": "model", "path": "/out/model"}]
    flow = step("echo half > /out/model; exit 3", outputs=outputs, workers=None)
    run(flow, "--artifact=model=half", status=1)
    assert (tmp_path / "half").read_text() == "half\n"
    only_workers = step("test $RANK = 0 || touch /out/model", outputs=outputs)
    assert "output artifact model is missing" in run(only_workers, status=1).err


@pytest.mark.parametrize(
    ("script", "arguments", "words"),
    [
        ("cat /data", [], "Pass --artifact data=PATH"),
        ("cat /data", ["data=absent"], "does not exist"),
        ("cat /data", ["dta=job.json"], "no artifact named dta"),
        ("cat /database", ["data=job.json"], "cannot redirect it"),
        ("cat /data", ["data=job.json", "model=job.json"], "already exists"),
        ("cat /data", ["data=job.json", "model=job.json/model"], "cannot be created"),
    ],
)
def test_nothing_starts_with_an_artifact_amiss(script, arguments, words, run):
    flow = step(script, [{"name": "data", "path": "/data"}], [{"name": "model", "path": "/model"}])
    assert words in run(flow, *(f"--artifact={each}" for each in arguments), status=2).err


trees = st.recursive(
    st.sampled_from(["x", "y"]),
    lambda inner: st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=6,
)


def write(path, tree):
    if isinstance(tree, str):
        path.write_text(tree)
        return
    path.mkdir()
    for name, part in tree.items():
        write(path / name, part)


def read(path):
    return path.read_text() if path.is_file() else {p.name: read(p) for p in path.iterdir()}


def over(first, second):
    if isinstance(first, str) or isinstance(second, str):
        return first
    return second | {n: over(part, second[n]) if n in second else part for n, part in first.items()}


@given(trees, trees)
def test_the_union_has_all_that_does_not_clash_and_reports_what_does(lead, worker):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write(folder / "0", lead)
        write(folder / "1", worker)
        clashes = unite([Copy(n, str(folder / n)) for n in "01"], str(folder / "both"), os.link)
        assert read(folder / "both") == over(lead, worker)
        assert bool(clashes) == (over(lead, worker) != over(worker, lead))


def test_links_are_followed_but_not_in_a_circle(tmp_path):
    write(tmp_path / "out", {"step-9": {"weights": "w"}})
    (tmp_path / "out/latest").symlink_to("step-9")
    (tmp_path / "out/step-9/up").symlink_to("..")
    unite([Copy("lead", str(tmp_path / "out"))], str(tmp_path / "stored"), shutil.copy)
    assert read(tmp_path / "stored") == {name: {"weights": "w"} for name in ("latest", "step-9")}


@pytest.mark.parametrize("order", [1, -1])
def test_an_input_inside_another_leaves_both_of_the_users_folders_alone(order, run, tmp_path):
    write(tmp_path / "repo", {"data": {"labels": "sample"}})
    write(tmp_path / "mine", {"labels": "real"})
    inputs = [{"name": "data", "path": "/code/data/."}, {"name": "code", "path": "/code"}][::order]
    flow = step("cd /code; cat data/labels", inputs, workers=None)
    assert run(flow, "--artifact=code=repo", "--artifact=data=mine").lines("master-0") == ["real"]
    assert (read(tmp_path / "mine"), read(tmp_path / "repo/data")) == (
        {"labels": "real"},
        {"labels": "sample"},
    )


def test_an_output_does_not_hide_the_folder_that_it_is_in(run, tmp_path):
    outputs = [{"name": "model", "path": f"{tmp_path}/result"}]
    run(
        step(f"cd {tmp_path}; cp job.json result", outputs=outputs, workers=None),
        "--artifact=model=kept",
    )
    assert (tmp_path / "kept").read_text() == (tmp_path / "job.json").read_text()
