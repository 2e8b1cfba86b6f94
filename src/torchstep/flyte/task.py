"""The task: on a laptop it starts its replicas, and in a replica it runs the function."""

import os
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flyteidl.core import literals_pb2
from flytekit import FlyteContext, PythonFunctionTask
from flytekit.configuration import ImageConfig, SerializationSettings
from flytekit.core.base_task import IgnoreOutputs
from flytekit.exceptions.user import FlyteRecoverableException
from flytekit.models.literals import LiteralMap

from torchstep.flyte import payload
from torchstep.job.render.options import JobOptions, job_name, variables, verbatim
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import Json
from torchstep.job.validation.checks import load_job

# Collecting garbage is a third of what flytekit's import costs.
_PYFLYTE_EXECUTE = """import gc
gc.disable()
from flytekit.bin.entrypoint import execute_task_cmd
gc.freeze()
gc.enable()
execute_task_cmd()"""


@dataclass(kw_only=True)
class PyTorch(JobOptions):
    """A `task_config` that runs the function on every replica. The lead's value is the task's."""


class PyTorchTask(PythonFunctionTask):  # type: ignore[misc]
    def __init__(self, task_config: PyTorch, task_function: Any, **options: Any) -> None:
        super().__init__(task_config, task_function, task_type=payload.TASK_TYPE, **options)
        if self.execution_mode != self.ExecutionBehavior.DEFAULT:
            raise TypeError(f"{self.name} is dynamic. Give PyTorch(...) to a task that it calls.")

    def get_custom(self, settings: SerializationSettings) -> Json:
        self._job({})  # A fault shows at registration, not when the workflow gets here.
        return payload.encode(self.task_config)

    def sandbox_execute(self, ctx: FlyteContext, input_literal_map: LiteralMap) -> LiteralMap:
        """flytekit calls this for a local run only."""
        from torchstep.console.terminal import Terminal
        from torchstep.step.local import LocalStep

        if payload.VERSION_VARIABLE in os.environ:
            raise RuntimeError(
                f"A replica called {self.name}, which would start replicas without end. "
                'Put the call under `if __name__ == "__main__":`.'
            )
        folder = Path(ctx.file_access.get_random_local_directory())
        (folder / "inputs.pb").write_bytes(input_literal_map.to_flyte_idl().SerializeToString())
        job = self._job(self._local_container(ctx, folder))
        outcome = LocalStep(job, Terminal(job.slots), {}).run()
        if not outcome.succeeded:
            is_recoverable = outcome.exit_code == payload.RECOVERABLE
            error = FlyteRecoverableException if is_recoverable else RuntimeError
            raise error(f"{self.name} failed. {outcome.verdict.report()}")
        if not (outputs := folder / "outputs.pb").exists():
            raise RuntimeError(f"{self.name} ended, but {job.lead.name} returned nothing.")
        return LiteralMap.from_flyte_idl(literals_pb2.LiteralMap.FromString(outputs.read_bytes()))

    def execute(self, **inputs: Any) -> Any:
        """Runs in a replica."""
        version = os.environ.get(payload.VERSION_VARIABLE)
        if version is None:  # Flyte runs a task type that it does not know as one plain pod.
            raise RuntimeError(
                f"{self.name} was started without its replicas. Call it from a workflow, not "
                f"through map_task, and have Flyte send {payload.TASK_TYPE} tasks to the connector."
            )
        if version != str(payload.VERSION):
            raise RuntimeError(
                f"The connector speaks version {version}, and this image's torchstep "
                f"{payload.VERSION}. Give both the same release."
            )
        try:
            value = super().execute(**inputs)
        except IgnoreOutputs:
            raise
        except Exception as error:
            # At once: flytekit would first upload a report, while the peers die of our silence.
            traceback.print_exc()
            sys.exit(payload.RECOVERABLE if isinstance(error, FlyteRecoverableException) else 1)
        if os.environ["RANK"] != "0":
            sys.exit(0)  # Before flytekit writes outputs over the lead's.
        return value

    def _job(self, container: Json) -> Job:
        image = self.container_image if isinstance(self.container_image, str) else "task-image"
        name = job_name(self.name.rpartition(".")[2])
        manifest = self.task_config.to_manifest(name, {"image": image, **container})
        return load_job(manifest, in_step=True, cluster_judges=True)

    def _local_container(self, ctx: FlyteContext, folder: Path) -> Json:
        settings = ctx.serialization_settings or SerializationSettings(ImageConfig())
        places = {
            "{{.input}}": str(folder / "inputs.pb"),
            "{{.outputPrefix}}": str(folder),
            "{{.rawOutputDataPrefix}}": ctx.file_access.get_random_remote_directory(),
            "{{.checkpointOutputPrefix}}": str(folder / "checkpoint"),
            "{{.prevCheckpointPrefix}}": "",
        }
        words = [places.get(word, word) for word in self.get_default_command(settings)]
        # The replicas import the task's module from wherever this process found it.
        path = os.pathsep.join([*map(os.path.abspath, sys.path), _import_root(self.task_function)])
        env = {**(self.environment or {}), **payload.REPLICA_VARIABLES, "PYTHONPATH": path}
        command = [sys.executable, "-c", _PYFLYTE_EXECUTE, *words[1:]]
        return {"command": verbatim(command), "env": variables(env)}


def _import_root(function: Any) -> str:
    """The folder above a function's package, which `pyflyte run` has on its path only briefly."""
    from flytekit.core.tracker import extract_task_module

    _, module, _, file = extract_task_module(function)
    return str(Path(file).parents[module.count(".") + file.endswith("__init__.py")])
