"""Fills in the `{{...}}` of one Argo template, as far as the file and the caller can say."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from torchstep.job.diagnosis.results import as_text
from torchstep.job.spec.model import given_name
from torchstep.job.spec.problems import Json, Path, Problem, dig
from torchstep.manifest.documents import MAX_BYTES, Document

_TAG = re.compile(r"\{\{(=?)\s*([^{}]{1,500})\}\}")
_ARGO_NAME = r"(inputs|outputs|workflow|steps|tasks|item|node|pod|retries|lastRetry|cronworkflow)\b"
_MAX_CALL_DEPTH = 20


class Workflow:
    """The parts of a Workflow, or of a template for one, that give parameters their values."""

    def __init__(self, document: Document, spec: Document) -> None:
        self.spec = spec
        metadata = document.at("metadata").value
        self.metadata: Json = metadata if isinstance(metadata, dict) else {}
        self.name = given_name({k: str(v) for k, v in self.metadata.items() if v}, "workflow")
        self.namespace = str(self.metadata.get("namespace") or "") or None
        is_template = str(document.at("kind").value).endswith("Template")
        self.is_shared = is_template or spec.at("workflowTemplateRef").value is not None
        """Whether another file may supply volumes."""
        self.templates = spec.items("templates")
        for template in self.templates:  # It grows, which reaches what is nested deeper.
            inline = (call.at("inline") for call in _calls(template))
            self.templates += [each for each in inline if isinstance(each.value, dict)]
        self.arguments = _parameters(spec, "arguments")

    def calls(self, template: Document) -> Iterator[tuple[Document, Document]]:
        """Each step or task that runs `template`, with the template that it is in."""
        for caller in self.templates:
            for call in _calls(caller):
                is_named = "template" in call.value and call.value[
                    "template"
                ] == template.value.get("name")
                if is_named or call.value.get("inline") is template.value:
                    yield caller, call

    def name_of(self, template: Document) -> str:
        """An inline template goes by the name of its step."""
        calls = (call.value.get("name") for _, call in self.calls(template))
        return str(template.value.get("name") or next(calls, None))


def _calls(template: Document) -> list[Document]:
    groups = template.at("steps").value
    size = len(groups) if isinstance(groups, list) else 0
    steps = [step for group in range(size) for step in template.items("steps", group)]
    return [*steps, *template.items("dag", "tasks")]


class Scope:
    """The variables of one template. `given` wins over the file, by short or by full name.

    Without `guesses`, what only a running workflow knows stays unknown, as does an empty value,
    which is how people mark a parameter that must be given.
    """

    def __init__(
        self,
        workflow: Workflow,
        template: Document,
        given: Mapping[str, str],
        depth: int = 0,
        *,
        guesses: bool = True,
    ) -> None:
        self.guesses = guesses
        self.workflow, self.template, self.given, self.depth = workflow, template, given, depth
        self.inputs = _parameters(template, "inputs")
        self.used: set[str] = set()
        self.unknown: list[Problem] = []
        self._values: dict[str, str | None] = {}
        self._callers: dict[int, Scope] = {}
        self._budget = MAX_BYTES

    def fill(self, value: Any, path: Path = ()) -> Any:
        """A copy with every known tag replaced. The others stay, and are added to `unknown`."""
        if isinstance(value, dict):
            return {self.fill(k, (*path, k)): self.fill(v, (*path, k)) for k, v in value.items()}
        if isinstance(value, list):
            return [self.fill(item, (*path, index)) for index, item in enumerate(value)]
        if isinstance(value, str) and "{{" in value:
            return _TAG.sub(lambda tag: self._replace(tag, path), value)
        return value

    def _replace(self, tag: re.Match[str], path: Path) -> str:
        if tag[1] and (less := re.fullmatch(r"(asInt\([^()]*\)) - (\d{1,9})\s*", tag[2])):
            # How a count of all replicas becomes that of the Workers.
            count = self.fill(f"{{{{={less[1]}}}}}", path)
            return str(int(count) - int(less[2])) if re.fullmatch(r"\d{1,9}", count) else tag[0]
        name = _reference(tag[2].strip()) if tag[1] else tag[2].strip()
        if not tag[1] and not re.match(_ARGO_NAME, name):
            return tag[0]  # Not Argo's: braces in a script, say.
        self.used.add(name)
        if name not in self._values:
            self._values[name] = None  # A parameter that refers to itself has no value.
            try:
                self._values[name] = self.given.get(name, self._look_up(name))
            except RecursionError:
                message = "too many parameters are defined by one another"
                self.template.refuse((), "limit", message, "Give some of them plain values")
        value = self._values[name]
        if value is None or not (value or self.guesses):
            self.unknown.append(_unknown(name, path))
            return tag[0]
        self._budget -= len(value)
        if self._budget < 0:
            message = f"the parameters expand to over {MAX_BYTES >> 20} MiB"
            self.template.refuse((), "limit", message, "Shorten them")
        return value

    def _look_up(self, name: str) -> str | None:
        workflow = self.workflow
        group, _, key = name.partition(".parameters.")
        if group == "inputs" and key in self.inputs:
            return self.given.get(key, self._input(key))
        if group == "workflow" and key:
            self.used.add(key)
            return self.given.get(key, self._resolved(workflow.arguments.get(key)))
        if match := re.fullmatch(r"workflow\.(labels|annotations)\.(.+)", name):
            return self._resolved(dig(workflow.metadata, match[1], match[2]))
        if not self.guesses:
            return None
        step = str(self.template.value.get("name"))
        return {
            "workflow.name": workflow.name,
            "workflow.namespace": workflow.namespace or "default",
            "workflow.uid": "00000000-0000-0000-0000-000000000000",
            "workflow.serviceAccountName": str(
                workflow.spec.value.get("serviceAccountName", "default")
            ),
            "retries": "0",
            **dict.fromkeys(("steps.name", "tasks.name", "node.name"), step),
        }.get(name)

    def _input(self, key: str) -> str | None:
        """What every caller passes, if they agree. Otherwise nobody can say which is meant."""
        workflow, default = self.workflow, self._resolved(self.inputs[key])
        if workflow.spec.value.get("entrypoint", "") == self.template.value.get("name"):
            return self._resolved(workflow.arguments[key]) if key in workflow.arguments else default
        passed = set()
        for caller, call in workflow.calls(self.template):
            arguments = _parameters(call, "arguments")
            if key not in arguments:
                passed.add(default)
            elif caller.value is not self.template.value and self.depth < _MAX_CALL_DEPTH:
                passed.add(self._caller(caller)._resolved(arguments[key]))
        return default if not passed else passed.pop() if len(passed) == 1 else None

    def _caller(self, template: Document) -> "Scope":
        if id(template.value) not in self._callers:
            scope = Scope(self.workflow, template, self.given, self.depth + 1, guesses=self.guesses)
            scope.used, scope._callers = self.used, self._callers
            self._callers[id(template.value)] = scope
        return self._callers[id(template.value)]

    def _resolved(self, value: Any) -> str | None:
        if value is None:
            return None
        if isinstance(value, float) and value.is_integer():
            value = int(value)  # As in the JSON that Argo gets.
        known = len(self.unknown)
        text: str = self.fill(as_text(value))
        complete = len(self.unknown) == known
        del self.unknown[known:]
        return text if complete else None


def _parameters(owner: Document, field: str) -> Json:
    entries = (item.value for item in owner.items(field, "parameters"))
    return {str(entry.get("name")): entry.get("value", entry.get("default")) for entry in entries}


def _reference(expression: str) -> str:
    """The variable that an expression names, if it does no more than that."""
    bare = re.sub(r"^(?:asInt|asFloat|int|float|string)\(([^()]*)\)$", r"\1", expression)
    dotted = re.sub(r"""\[['"]([\w-]+)['"]\]""", r".\1", bare)
    return dotted if re.fullmatch(r"[\w.-]+", dotted) else expression


def _unknown(name: str, path: Path) -> Problem:
    short = re.sub(r"^(inputs|workflow)\.parameters\.(?=[\w-]+$)", "", name)
    if not re.fullmatch(r"[\w.-]+", short):
        shown = "its expression" if "env" in path else name  # It may hold a secret.
        message, fix = f"only Argo can evaluate {shown}", "Pass it to the template as an input"
        return Problem(path, "parameter", message, f"{fix}, and set that with -p")
    message = f"{{{{{name}}}}} has no one value outside a running workflow"
    return Problem(path, "parameter", message, f"Pass -p {short}=VALUE")
