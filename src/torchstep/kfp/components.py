"""Builds the components, whose command is this package's `__main__`."""

import json
from typing import Any

from torchstep.job.render.options import JobOptions, job_name
from torchstep.job.validation.checks import load_job

ORPHAN_TIMEOUT = 600
# kfp.local puts its own interpreter in the place of `python3`.
_COMMAND = ["python3", "-m", "torchstep.kfp", "--executor-input", "{{$}}"]
# Its SubprocessRunner only runs a command that names this module.
_COMMAND += ["--like", "kfp.dsl.executor_main"]


def launcher(launcher_image: str) -> Any:
    """A component that runs a training job. `launcher_image` is one with torchstep in it."""
    from kfp import dsl

    def training_job(  # type: ignore[no-untyped-def]
        results: dsl.OutputPath(dict),  # type: ignore[valid-type]
        job_name: dsl.OutputPath(str),  # type: ignore[valid-type]
        metrics: dsl.Output[dsl.Metrics],
        manifest: str | None = None,
        name: str | None = None,
        image: str | None = None,
        command: list[str] | None = None,
        args: list[str] | None = None,
        replicas: int = 1,
        gpus: int = 0,
        cpu: str | None = None,
        memory: str | None = None,
        env: dict[str, str] | None = None,
        mounts: dict[str, Any] | None = None,
        restarts: int = 0,
        labels: dict[str, str] | None = None,
        settings: dict[str, str] | None = None,
        run_policy: dict[str, Any] | None = None,
        pod: dict[str, Any] | None = None,
        container: dict[str, Any] | None = None,
        orphan_timeout: int = ORPHAN_TIMEOUT,
    ):
        """Runs a training job from its manifest, or from an image, a command and options."""
        return dsl.ContainerSpec(image=launcher_image, command=list(_COMMAND))

    return dsl.container_component(training_job)


def distributed(
    component: Any,
    *,
    launcher_image: str | None = None,
    orphan_timeout: int = ORPHAN_TIMEOUT,
    **options: Any,
) -> Any:
    """The same component, run on every replica of a PyTorchJob. The lead's outputs are the task's.

    `options` are the job options. Without `launcher_image`, the component's image needs torchstep.
    """
    import yaml
    from google.protobuf import json_format
    from kfp.components import load_component_from_text
    from kfp.dsl.graph_component import GraphComponent

    spec = json_format.MessageToDict(component.pipeline_spec)
    executors = list(spec["deploymentSpec"]["executors"].values())
    if isinstance(component, GraphComponent) or len(spec["components"]) != 1:
        raise TypeError(f"{component.name} is a pipeline. Distribute one of its components.")
    container = executors[0].get("container", {})
    if not container.get("command"):
        raise TypeError(f"{component.name} has no command. Give it its image's entry point.")
    if "{{channel:" in json.dumps(options, default=str):
        raise TypeError("The options of distributed() are constants. launcher() takes parameters.")
    if (options.get("settings") or {}).get("supervise") == "false":
        raise TypeError("distributed() needs the supervisor, which carries the component's files.")
    name = job_name(component.name)
    replica = {key: container[key] for key in ("image", "env") if key in container}
    # A fault shows now, not when the pipeline gets to the task.
    load_job(JobOptions.read(options).to_manifest(name, replica), in_step=True, cluster_judges=True)
    plan = {"name": name, "replica": replica, "options": options, "orphan_timeout": orphan_timeout}
    container["image"] = launcher_image or container["image"]
    container["command"] = [*_COMMAND, "--plan", json.dumps(plan), "--", *container["command"]]
    return load_component_from_text(yaml.safe_dump(spec))
