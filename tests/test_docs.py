"""The manual's examples run and print what it shows, and its links lead somewhere."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.e2e.test_manual import SCRIPTS, script_of
from tests.support.cli import Cli
from torchstep.job.diagnosis.cause import Reason
from torchstep.job.lifecycle.storage import read_history, write_history
from torchstep.job.spec import keys
from torchstep.job.spec.settings import Settings

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
EXAMPLE_JOB = "examples/digits-job.yaml"
SHOWN_NAME, SHOWN_NAMESPACE = "digits-c2737c60", "team"


def title(page):
    return str(page.relative_to(ROOT))


def blocks(language):
    return [
        pytest.param(text, id=f"{title(page)}-{number}")
        for page in PAGES
        for number, text in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)
        )
    ]


def links(page):
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def require(program):
    if program == "pyflyte":
        pytest.importorskip("flytekit", reason="flytekit needs a Python below 3.13")
    if program == "kubectl" and not shutil.which("kubectl"):
        pytest.skip("kubectl is not installed")


def execute(words, cli):
    require(words[0])
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(words, env=cli.env, timeout=300, **options)


def as_pattern(shown):
    """`...` is anything. A job's suffix is random, and a loss varies with the machine."""
    pattern = re.escape(shown).replace(re.escape("..."), ".*")
    pattern = pattern.replace(re.escape(SHOWN_NAME), "digits-[0-9a-f]{8}")
    return re.sub(r"\b0\\\.\d{3,}", lambda _: r"\d\.\d+", pattern)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A folder like a user's clone, with the environment active."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    monkeypatch.setenv("KUBECACHEDIR", str(tmp_path / "kubectl-cache"))


@pytest.fixture
def submit_waiting_job(cli, kubeflow, kubelet):
    """Makes the job that the manual's commands look at, and returns its name."""

    def submit():
        name = cli("submit", EXAMPLE_JOB, "--detach").out.strip()
        *running, waiting = kubeflow.create_pods(name)
        kubelet.run(*running)
        reason = "0/4 nodes are available: 4 Insufficient nvidia.com/gpu."
        kubelet.condition(waiting, "PodScheduled", "False", "Unschedulable", reason)
        return name

    return submit


@pytest.mark.parametrize("text", blocks("python"))
def test_python(text, monkeypatch):
    if "flytekit" in text:
        require("pyflyte")
    monkeypatch.setenv("TORCHSTEP_OUTPUTS", "outputs")
    Path("example.py").write_text(text)
    subprocess.run([sys.executable, "example.py"], check=True, timeout=300)


@pytest.mark.parametrize("text", blocks("yaml"))
def test_yaml(text):
    shown = yaml.safe_load(text)
    if "kind" in shown:
        Path("flow.yaml").write_text(text)
        Path("fit.py").write_text("import os; print(os.environ['WORLD_SIZE'])")
        assert "worker-1 | 3" in Cli("")("run", "flow.yaml").out
    else:
        job = yaml.safe_load(Path(EXAMPLE_JOB).read_text())
        job |= {field: job.get(field, {}) | part for field, part in shown.items()}
        Cli("")("lint", "-", given=job)


@pytest.mark.parametrize("text", blocks("json"))
def test_a_stored_history(text):
    assert json.loads(write_history(read_history(text))) == json.loads(text)


@pytest.mark.parametrize("text", blocks("console"))
def test_quoted_output(text, cli, api, submit_waiting_job):
    """In any order, since replicas print at the same time."""
    text = re.sub(rf"\b{SHOWN_NAMESPACE}\b", api.namespace, text)
    before, *parts = re.split(r"^\$ ", text, flags=re.MULTILINE)
    assert not before
    name = submit_waiting_job() if re.search(rf"^\$ .*{SHOWN_NAME}", text, re.MULTILINE) else ""
    for part in parts:
        command, *shown = part.splitlines()
        done = execute(shlex.split(command.replace(SHOWN_NAME, name)), cli)
        for line in shown:
            assert re.search(f"^{as_pattern(line)}$", done.stdout, re.MULTILINE), done.stdout
        assert done.returncode == bool(re.search(r"FAIL | failed\.", part)), done.stdout


@pytest.mark.parametrize("text", blocks("sh"))
def test_shell(text, cli):
    """Lines that would change the whole cluster run only in tests/e2e/test_manual.py."""
    for line in text.splitlines():
        for command in line.partition(" > ")[0].split(" | "):
            program, *words = shlex.split(command, comments=True)
            if program == "make":
                assert f"\n{words[0]}:" in (ROOT / "Makefile").read_text()
            elif program == "kubectl":
                assert text in map(script_of, SCRIPTS), f"no test runs this line: {line}"
            else:
                assert program in ("torchstep", "pyflyte"), f"no test runs this line: {line}"
                done = execute([program, *words], cli)
                assert done.stdout and "Traceback" not in done.stdout
                assert done.returncode == (words[0] == "doctor"), done.stdout


@pytest.mark.parametrize("name", SCRIPTS)
def test_kubectl_knows_the_commands_and_flags_that_only_a_cluster_can_run(name, cli):
    for command in re.findall(r"kubectl [^|>\n]*", script_of(name)):
        done = execute([*shlex.split(command), "--help"], cli)
        assert done.returncode == 0, done.stdout
        # For a subcommand that it lacks, kubectl prints the help of the group.
        usage = done.stdout.partition("Usage:")[2]
        assert "SUBCOMMAND" not in usage, command
        assert "kubectl create -f" not in usage or " -f " in command, command


@pytest.mark.parametrize("page", PAGES, ids=title)
def test_links(page):
    for target, anchor in links(page):
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    assert {index, *(target for target, _ in links(index))} >= set(DOCS.rglob("*.md"))


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("settings.md", [field.replace("_", "-") for field in Settings._fields]),
        ("labels.md", [value for name, value in vars(keys).items() if name.isupper()]),
        ("labels.md", [reason.value for reason in Reason]),
    ],
    ids=["settings", "keys", "reasons"],
)
def test_the_reference_is_complete(page, names):
    text = (DOCS / "reference" / page).read_text()
    assert not [name for name in names if f"`{name}`" not in text]


def test_the_examples_lint_without_an_error():
    findings = json.loads(Cli("")("lint", "--format=json", "examples/").out)
    assert {finding["rule"] for finding in findings} <= {"shared-memory"}
