"""Fills in the `{{...}}` of one Argo template, as far as the file and the caller can say."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from torchstep.job.diagnosis.results import as_text
from torchstep.job.spec.problems import Json, Path, Problem, dig
from torchstep.manifest.documents import MAX_BYTES, Document
from torchstep.manifest.workflows import Workflow, parameters_of

_TAG = re.compile(r"\{\{(=?)\s*([^{}]{1,500})\}\}")
_ARGO_NAME = r"(inputs|outputs|workflow|steps|tasks|item|node|pod|retries|lastRetry|cronworkflow)\b"
_INPUT_ARTIFACT = r"\{\{\s*inputs\.artifacts\.([\w-]+)\s*\}\}"
_MAX_CALL_DEPTH = 20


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
        self.inputs = parameters_of(template, "inputs")
        self.used: set[str] = set()
        self.unknown: list[Problem] = []
        self._values: dict[str, str | None] = {}
        self._callers: dict[int, Scope] = {}
        self._artifacts: dict[str, list[Json]] = {}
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

    def try_fill(self, value: Any) -> tuple[Any, list[Problem]]:
        """Like `fill`, but the unknown tags are returned instead of added to `unknown`."""
        known = len(self.unknown)
        filled, unknown = self.fill(value), self.unknown[known:]
        del self.unknown[known:]
        return filled, unknown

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
            "workflow.serviceAccountName": str(workflow.setting("serviceAccountName") or "default"),
            "retries": "0",
            **dict.fromkeys(("steps.name", "tasks.name", "node.name"), step),
        }.get(name)

    def _input(self, key: str) -> str | None:
        """What every caller passes, if they agree. Otherwise nobody can say which is meant."""
        workflow, default = self.workflow, self._resolved(self.inputs[key])
        if self._is_entrypoint:
            return self._resolved(workflow.arguments[key]) if key in workflow.arguments else default
        passed = set()
        for caller, call in workflow.calls(self.template):
            arguments = parameters_of(call, "arguments")
            if key not in arguments:
                passed.add(default)
            elif caller.value is not self.template.value and self.depth < _MAX_CALL_DEPTH:
                passed.add(self._caller(caller)._resolved(arguments[key]))
        return default if not passed else passed.pop() if len(passed) == 1 else None

    @property
    def _is_entrypoint(self) -> bool:
        is_named = (self.workflow.setting("entrypoint") or "") == self.template.value.get("name")
        return is_named and any(self.template in s.items("templates") for s in self.workflow.specs)

    def artifact_arguments(self, name: str) -> list[Json]:
        """What callers pass for an input artifact: one value, or two if they differ.

        A value is blank if the caller passes nothing.
        """
        if name not in self._artifacts:
            passed = self._artifacts[name] = []  # A template that calls itself adds nothing.
            for argument in self._passed_artifacts(name):
                passed += [argument] if argument not in passed and len(passed) < 2 else []
        return self._artifacts[name]

    def _passed_artifacts(self, name: str) -> Iterator[Json]:
        calls = self.workflow.calls(self.template) if self.depth < _MAX_CALL_DEPTH else []
        givers = [(self._caller(caller), [call]) for caller, call in calls]
        for scope, owners in [(self, self.workflow.specs)] if self._is_entrypoint else givers:
            given = (a.value for owner in owners for a in owner.items("arguments", "artifacts"))
            argument: Json = next((each for each in given if each.get("name") == name), {})
            handed_on = re.fullmatch(_INPUT_ARTIFACT, str(argument.get("from")))
            if handed_on and scope is not self:
                yield from list(scope.artifact_arguments(handed_on[1])) or [argument]
            else:
                filled, unknown = scope.try_fill(argument)
                yield {"from": "unknown"} if unknown else filled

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
        text, unknown = self.try_fill(as_text(value))
        return None if unknown else str(text)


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
