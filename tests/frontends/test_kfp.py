"""The components, compiled by the SDK and run by kfp.local."""

import dataclasses
import json
import subprocess
import sys
from pathlib import Path

import pytest
from kfp import compiler, components, dsl, local

from tests.support.jobs import manifest
from torchstep.job.render.options import JobOptions
from torchstep.job.spec.problems import InvalidJob
from torchstep.kfp.components import distributed, launcher

IMAGE = "python:3.12"
ROOT = Path(__file__).parents[2]
lightweight = dsl.component(base_image=IMAGE, install_kfp_package=False)


@pytest.fixture
def locally(tmp_path, monkeypatch):
    monkeypatch.setattr(local.config.LocalExecutionConfig, "instance", None)
    local.init(local.SubprocessRunner(use_venv=False), pipeline_root=str(tmp_path / "räume"))


@lightweight
def prepare(data: dsl.Output[dsl.Dataset]):
    with open(data.path, "w") as file:
        file.write("samples")


@lightweight
def fit(
    data: dsl.Input[dsl.Dataset],
    model: dsl.Output[dsl.Model],
    metrics: dsl.Output[dsl.Metrics],
    note: str = "none",
) -> str:
    import os
    import time

    rank = int(os.environ["RANK"])
    time.sleep(min(rank, 1))  # So that a Worker's outputs would replace the lead's.
    with open(data.path) as source, open(model.path, "w") as file:
        file.write(f"{source.read()} seen by {rank}")
    metrics.log_metric("world", int(os.environ["WORLD_SIZE"]) + rank)
    return f"{note} from {rank}"


@lightweight
def crash():
    import os

    assert os.environ["RANK"] != "1", "no luck"


def test_parameters_artifacts_and_metrics_cross(locally, tmp_path, capsys):
    fit_on_three = distributed(fit, replicas=3)

    @dsl.pipeline
    def flow() -> str:
        return fit_on_three(data=prepare().output, note="$$ $(RANK)").outputs["Output"]

    assert flow().output == "$$ $(RANK) from 0"
    (folder,) = tmp_path.glob("*/*/fit")
    assert (folder / "model").read_text() == "samples seen by 0"
    written = json.loads((folder / "executor_output.json").read_text())
    assert written["artifacts"]["metrics"]["artifacts"][0]["metadata"] == {"world": 3}
    assert "worker-1 | " in capsys.readouterr().out


@dsl.container_component
def echo(said: dsl.OutputPath(str), rate: float = 1e-5):
    script = 'mkdir -p "$(dirname "$1")"; printf "🚀 $0 on $RANK of $WORLD_SIZE" > "$1"'
    return dsl.ContainerSpec(image=IMAGE, command=["sh", "-c", script], args=[rate, said])


def test_a_container_component_with_a_small_default_and_any_text(locally):
    assert distributed(echo, replicas=2)().output == "🚀 1e-05 on 0 of 2"


def test_a_failed_rank_fails_the_task_and_is_named(locally, capsys):
    with pytest.raises(RuntimeError, match="FAILURE"):
        distributed(crash, replicas=2)()
    summary = capsys.readouterr().out.rpartition("torchstep:")[2]
    assert "worker-0 failed first" in summary and "no luck" in summary


def test_the_interface_stays_and_nothing_varies_to_spoil_the_cache(tmp_path):
    def compiled(component):
        compiler.Compiler().compile(component, str(tmp_path / "component.yaml"))
        return (tmp_path / "component.yaml").read_text()

    wrapped = distributed(fit, replicas=3, launcher_image="example.com/torchstep:1")
    assert wrapped.component_spec.inputs == fit.component_spec.inputs
    assert wrapped.component_spec.outputs == fit.component_spec.outputs
    assert wrapped.component_spec.implementation.container.image == "example.com/torchstep:1"
    first, again, other = (compiled(distributed(fit, replicas=n)) for n in (3, 3, 4))
    assert first == again != other


def test_faults_show_when_the_pipeline_is_written():
    @dsl.pipeline
    def flow():
        crash()

    with pytest.raises(TypeError, match="is a pipeline"):
        distributed(flow, replicas=2)
    with pytest.raises(InvalidJob, match="memory"):
        distributed(fit, memory="lots")
    with pytest.raises(TypeError, match="are constants"):

        @dsl.pipeline
        def sized(size: int):
            distributed(crash, env={"SIZE": f"{size}"})()


SCRIPT = """import json, os
results = {"world": int(os.environ["WORLD_SIZE"]), "word": os.environ.get("WORD")}
json.dump(results, open(os.environ["TORCHSTEP_OUTPUTS"], "w"))"""


@pytest.mark.parametrize(
    ("inputs", "word"),
    [
        ({"manifest": json.dumps(manifest(script=SCRIPT))}, None),
        (
            {"name": "fit", "image": IMAGE, "replicas": 3, "env": {"WORD": "hi"}}
            | {"command": [sys.executable, "-c", SCRIPT]},
            "hi",
        ),
    ],
)
def test_the_launcher_gives_results_metrics_and_the_name(inputs, word, locally):
    outputs = launcher(IMAGE)(**inputs).outputs
    assert outputs["results"] == {"world": 3, "word": word}
    assert (outputs["metrics"].metadata, outputs["job_name"]) == ({"world": 3}, "fit")


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"manifest": json.dumps(manifest()), "gpus": 1}, "gpus: cannot go with a manifest"),
        ({"manifest": "a: [1"}, "manifest:"),
        ({"image": IMAGE, "replicas": 0}, "is no count"),
        ({}, "image"),
    ],
)
def test_the_launcher_explains_bad_input(inputs, words, locally, capsys):
    with pytest.raises(RuntimeError, match="FAILURE"):
        launcher(IMAGE)(**inputs)
    shown = capsys.readouterr().out
    assert words in shown.partition("The job cannot run")[2] and "Traceback" not in shown


def test_the_component_yaml_is_current_and_has_every_option():
    stored = components.load_component_from_file(ROOT / "deploy/kfp-launcher.yaml").component_spec
    made = launcher(stored.implementation.container.image).component_spec
    assert (stored.inputs, stored.outputs.keys()) == (made.inputs, made.outputs.keys())
    assert stored.implementation.container.command == made.implementation.container.command
    assert {field.name for field in dataclasses.fields(JobOptions)} < stored.inputs.keys()


def test_running_a_task_needs_no_sdk():
    code = "import sys, torchstep.kfp.__main__, torchstep.kfp.file_server\n"
    code += "assert 'kfp' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)
