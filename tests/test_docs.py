"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.cli import Cli

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def blocks(language):
    return [
        pytest.param(text, id=f"{page.name}-{number}")
        for page in PAGES
        for number, text in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)
        )
    ]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A folder like a user's clone, with the environment active."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")


@pytest.mark.parametrize("text", blocks("python"))
def test_python(text, monkeypatch):
    if "flytekit" in text:
        pytest.importorskip("flytekit", reason="flytekit needs a Python below 3.13")
    monkeypatch.setenv("TORCHSTEP_OUTPUTS", "outputs")
    Path("example.py").write_text(text)
    subprocess.run([sys.executable, "example.py"], check=True, timeout=300)


@pytest.mark.parametrize("text", blocks("yaml"))
def test_yaml(text):
    Path("flow.yaml").write_text(text)
    Path("fit.py").write_text("import os; print(os.environ['WORLD_SIZE'])")
    assert "worker-1 | 3" in Cli("")("run", "flow.yaml").out


@pytest.mark.parametrize("text", blocks("console"))
def test_quoted_output(text):
    command, *shown = text.splitlines()
    words = [sys.executable, "-m", *command.split()[1:]]
    printed = subprocess.run(words, capture_output=True, text=True, timeout=60).stderr.splitlines()
    assert printed[1:3] + printed[-1:] == shown[:2] + shown[-1:]  # Tracebacks vary with Python.


@pytest.mark.parametrize("text", blocks("sh"))
def test_shell(text, cli):
    """Only our own part of each line runs here. tests/e2e/test_manual.py runs the kubectl lines."""
    for line in text.splitlines():
        program, *words = shlex.split(re.split(r" [|>] ", line)[0], comments=True)
        if program == "torchstep":
            assert cli(*words, status=int(words[0] == "doctor")).out
        elif program == "make":
            assert f"\n{words[0]}:" in (ROOT / "Makefile").read_text()
        else:
            assert program in ("kubectl", "pyflyte")  # tests/frontends runs the latter.


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_the_examples_lint_without_an_error():
    findings = json.loads(Cli("")("lint", "--format=json", "examples/").out)
    assert {finding["rule"] for finding in findings} <= {"shared-memory"}
