"""The job that a task's inputs describe."""

import json
import os
from collections.abc import Sequence
from dataclasses import fields, replace

from torchstep.job.kinds import PYTORCH
from torchstep.job.render.options import JobOptions, overlay, variables, verbatim
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import InvalidJob, Json, Problem
from torchstep.job.spec.supervised import FILE_SERVER_VARIABLE
from torchstep.job.template.manifest import step_manifest
from torchstep.job.validation.checks import load_job
from torchstep.kfp.executor_input import ROOTS, ExecutorInput

_DEFAULT_NAME = "train"
_UNSET = {"replicas": 1, "gpus": 0, "restarts": 0}
"""The launcher's defaults. kfp.local cannot run a component whose integer defaults to None."""


def launched_job(task: ExecutorInput) -> Job:
    """The launcher component's."""
    given = {k: value for k, value in task.parameters.items() if _UNSET.get(k) != value}
    options = JobOptions(**{f.name: given[f.name] for f in fields(JobOptions) if f.name in given})
    container: Json = {key: given[key] for key in ("image", "command", "args") if key in given}
    name = given.get("name") or _DEFAULT_NAME
    if "manifest" not in given:
        return _loaded(options.to_manifest(name, container))
    from torchstep.manifest.documents import read_documents

    options.refuse_beside_manifest(**container)
    documents = read_documents(given["manifest"].encode(), "manifest")
    if len(documents) != 1:
        message = f"holds {len(documents)} documents"
        raise InvalidJob([Problem(("manifest",), "no-job", message, "Give one job")])
    return _loaded(step_manifest(documents[0].value, name, None, []))


def local_job(task: ExecutorInput, plan: Json, command: Sequence[str]) -> Job:
    """A distributed component's, where the replicas share the task's files."""
    # Paths are found as text below, so JSON's escapes must not hide them.
    legible = json.dumps(json.loads(task.text), ensure_ascii=False)
    words = verbatim(word.replace(task.text, legible) for word in command)
    options, container = _options(plan), {**plan["replica"], "command": words}
    manifest = options.to_manifest(plan["name"], container)
    # As on a cluster, what the Workers write to the outputs' folder goes nowhere.
    apart = _with_scratch(options, [os.path.dirname(task.output_file)])
    roles = apart.to_manifest(plan["name"], container)["spec"][PYTORCH.replicas_field]
    roles["Master"] = manifest["spec"][PYTORCH.replicas_field]["Master"]
    manifest["spec"][PYTORCH.replicas_field] = roles
    return _loaded(manifest)


def cluster_job(task: ExecutorInput, plan: Json, command: Sequence[str], file_server: str) -> Job:
    """A distributed component's, whose supervisors carry the files to and from `file_server`."""
    ours = {"command": verbatim(command), "env": variables({FILE_SERVER_VARIABLE: file_server})}
    paths = [*task.input_paths(), *task.output_paths()]
    # Only root could make these folders.
    roots = [root for root in ROOTS if any(path.startswith(f"{root}/") for path in paths)]
    options = _with_scratch(_options(plan), roots)
    return _loaded(options.to_manifest(plan["name"], overlay(plan["replica"], ours)))


def _options(plan: Json) -> JobOptions:
    options = JobOptions.read(plan["options"])
    # Our scratch volumes hold no checkpoints, so they are no reason to restart one by one.
    return replace(options, settings={"restart": "gang", **(options.settings or {})})


def _with_scratch(options: JobOptions, folders: list[str]) -> JobOptions:
    scratch: Json = {folder: {"emptyDir": {}} for folder in folders}
    return replace(options, mounts=scratch | (options.mounts or {}))


def _loaded(manifest: object) -> Job:
    return load_job(manifest, in_step=True, cluster_judges=True)
