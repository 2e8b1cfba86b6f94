"""The formats of `torchstep lint`. In each, whatever a file says stays text."""

import json
from collections.abc import Iterator

from torchstep.job.diagnosis.wording import plain_text
from torchstep.job.validation.rules import severity
from torchstep.manifest.documents import Finding

_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def _text(findings: list[Finding]) -> Iterator[str]:
    for file, line, problem in findings:
        text = f"{file}:{line}: {severity(problem.rule)}: {problem} [{problem.rule}]"
        yield plain_text(text).replace("\n", "\\n")


def _json(findings: list[Finding]) -> Iterator[str]:
    rows = [
        {"file": file, "line": line, "field": p.field, "severity": severity(p.rule)}
        | {"rule": p.rule, "message": p.message, "fix": p.fix}
        for file, line, p in findings
    ]
    yield json.dumps(rows, indent=2)


def _github(findings: list[Finding]) -> Iterator[str]:
    for file, line, problem in findings:
        place = f"file={plain_text(file).translate(_PROPERTY)},line={line},title={problem.rule}"
        yield f"::{severity(problem.rule)} {place}::{plain_text(str(problem)).translate(_MESSAGE)}"


FORMATS = {"text": _text, "json": _json, "github": _github}
