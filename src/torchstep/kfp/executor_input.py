"""What KFP tells a task: its inputs, and where its files are."""

import contextlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from torchstep.job.diagnosis.results import Outcome
from torchstep.job.spec.problems import Json, dig

_STORES = {"gs": "/gcs", "minio": "/minio", "s3": "/s3", "oci": "/oci"}
_WORKSPACE = "/kfp-workspace"
ROOTS = (*_STORES.values(), _WORKSPACE)
"""The folders in which KFP puts a task's artifacts."""


class ExecutorInput:
    def __init__(self, text: str) -> None:
        self.text = text
        self._value: Json = json.loads(text)
        values = dig(self._value, "inputs", "parameterValues") or {}
        self.parameters: Json = {name: value for name, value in values.items() if value is not None}
        self.output_file: str = self._value["outputs"]["outputFile"]

    def input_paths(self) -> list[str]:
        return _paths(self._value.get("inputs"))

    def output_paths(self) -> list[str]:
        """Those declared and, once the output file is here, those that the component chose."""
        outputs = self._value["outputs"]
        parameters = [each["outputFile"] for each in outputs.get("parameters", {}).values()]
        paths = [self.output_file, *parameters, *_paths(outputs)]
        with contextlib.suppress(FileNotFoundError, json.JSONDecodeError):
            paths += _paths(json.loads(Path(self.output_file).read_bytes()))
        return list(dict.fromkeys(paths))

    def write_outcome(self, outcome: Outcome) -> None:
        """The outputs of the launcher component."""
        numbers = {k: v for k, v in outcome.results.items() if type(v) in (int, float)}
        (declared,) = self._value["outputs"]["artifacts"]["metrics"]["artifacts"]
        metrics = {"name": declared.get("name", ""), "uri": declared["uri"], "metadata": numbers}
        output = {
            "parameterValues": {"results": outcome.results, "job_name": outcome.job_name},
            "artifacts": {"metrics": {"artifacts": [metrics]}},
        }
        os.makedirs(os.path.dirname(self.output_file), exist_ok=True)
        Path(self.output_file).write_text(json.dumps(output))


def _artifacts(side: Json | None) -> Iterator[Json]:
    for group in (dig(side, "artifacts") or {}).values():
        yield from (artifact for artifact in group.get("artifacts", ()) if artifact.get("uri"))


def _paths(side: Json | None) -> list[str]:
    paths = (artifact.get("custom_path") or _local(artifact) for artifact in _artifacts(side))
    return [os.path.normpath(path) for path in paths if os.path.isabs(path)]


def _local(artifact: Json) -> str:
    path: str = artifact["uri"]
    if (match := re.fullmatch(r"(\w+)://(.*)", path)) and match[1] in _STORES:
        path = (
            f"{_STORES[match[1]]}/{match[2].replace('/', '_') if match[1] == 'oci' else match[2]}"
        )
    is_in_workspace = dig(artifact, "metadata", "_kfp_workspace") is True
    return f"{_WORKSPACE}/.artifacts{path}" if is_in_workspace else path
