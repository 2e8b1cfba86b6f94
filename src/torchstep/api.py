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
    *others: Source,
    template: str | None = None,
    parameters: Mapping[str, str] | None = None,
    volumes: Mapping[str, str] | None = None,
    artifacts: Mapping[str, str] | None = None,
    observer: Observer | None = None,
) -> Outcome:
    """Run a job's replicas as local processes, and wait for the end.

    A job that fails is an outcome; one that cannot run raises `BadInput`. Without an `observer`,
    the replicas' output is printed. `others` have the WorkflowTemplates that `source` refers to.
    """
    found = _read(
        [source, *others], template=template, parameters=parameters, local_volumes=volumes or ()
    )
    observer = observer or Terminal(found.job.slots)
    try:
        return LocalStep(found.job, observer, volumes or {}, found.template, artifacts).run()
    except InvalidJob as error:
        raise found.locate(error) from None


def submit(
    source: Source,
    *others: Source,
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
    default = default_namespace(context)
    found = _read([source, *others], cluster_judges=True, default_namespace=default, **options)
    found.refuse_artifacts()
    job = found.job
    return RemoteStep(job, observer or Terminal(job.slots), context=context, detach=detach).run()


def _read(sources: list[Source], **options: Any) -> FoundJob:
    return read_job([_content(source) for source in sources], **options)


def _content(source: Source) -> tuple[bytes, str]:
    if isinstance(source, Mapping):
        return json.dumps(dict(source), indent=1).encode(), "<manifest>"
    with open(source, "rb") as file:
        return file.read(MAX_BYTES + 1), os.fspath(source)
