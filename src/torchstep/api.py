"""`torchstep run` and `torchstep submit` for Python callers."""

import json
import os
from collections.abc import Mapping
from typing import Any

from torchstep.console.terminal import Terminal
from torchstep.job.diagnosis.results import Outcome
from torchstep.job.spec.problems import InvalidJob
from torchstep.manifest.documents import MAX_BYTES
from torchstep.manifest.find import FoundJob, read_job
from torchstep.step.local import LocalStep
from torchstep.step.observer import Observer

Source = str | os.PathLike[str] | Mapping[str, Any]
"""The path of a file, or the manifest of a job or of a workflow."""


def run(
    source: Source,
    *,
    template: str | None = None,
    parameters: Mapping[str, str] | None = None,
    volumes: Mapping[str, str] | None = None,
    observer: Observer | None = None,
) -> Outcome:
    """Run a job's replicas as local processes, and wait for the end.

    A job that fails is an outcome; one that cannot run raises `BadInput`. Without an `observer`,
    the replicas' output is printed.
    """
    found = _read(source, template=template, parameters=parameters)
    try:
        return LocalStep(found.job, observer or Terminal(found.job.slots), volumes or {}).run()
    except InvalidJob as error:
        raise found.locate(error) from None


def submit(
    source: Source,
    *,
    template: str | None = None,
    parameters: Mapping[str, str] | None = None,
    namespace: str | None = None,
    context: str | None = None,
    detach: bool = False,
    observer: Observer | None = None,
) -> Outcome:
    """Like `run`, on the cluster. An exception while it waits, such as Ctrl-C, stops the job.

    Raises `ClusterError` if the cluster cannot be used at all.
    """
    from torchstep.kube.client import default_namespace
    from torchstep.step.remote import RemoteStep

    options = {"template": template, "parameters": parameters, "namespace": namespace}
    job = _read(
        source, cluster_judges=True, default_namespace=default_namespace(context), **options
    ).job
    return RemoteStep(job, observer or Terminal(job.slots), context=context, detach=detach).run()


def _read(source: Source, **options: Any) -> FoundJob:
    if isinstance(source, Mapping):
        return read_job(json.dumps(dict(source), indent=1).encode(), "<manifest>", **options)
    with open(source, "rb") as file:
        return read_job(file.read(MAX_BYTES + 1), os.fspath(source), **options)
