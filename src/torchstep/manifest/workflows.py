"""A Workflow, or a template for one, with the templates that it reaches in other documents."""

from collections.abc import Iterator, Mapping

from torchstep.job.spec.model import given_name
from torchstep.job.spec.problems import Json, dig
from torchstep.job.template.merging import merged
from torchstep.manifest.documents import Document

Home = tuple[bool, str]
"""A WorkflowTemplate, by whether it is cluster-wide and by its name."""
_OWN: Home = (False, "")


class Workflow:
    """`library` has the specs that a `templateRef` or a `workflowTemplateRef` may name."""

    def __init__(
        self, document: Document, spec: Document, library: Mapping[Home, Document]
    ) -> None:
        metadata = document.at("metadata").value
        self.metadata: Json = metadata if isinstance(metadata, dict) else {}
        self.name = given_name({k: str(v) for k, v in self.metadata.items() if v}, "workflow")
        self.namespace = str(self.metadata.get("namespace") or "") or None
        reference = spec.at("workflowTemplateRef").value
        self.is_template = str(document.at("kind").value).endswith("Template")
        self.is_shared = self.is_template or bool(reference)
        """Whether another file may supply volumes."""
        base = library.get(_home_of(reference))
        self.specs = [spec, base] if base else [spec]
        """The first wins."""
        self.arguments: Json = {}
        for each in reversed(self.specs):
            self.arguments |= parameters_of(each, "arguments")
        self.templates: list[Document] = []
        self.borrowed: set[int] = set()
        """The `id` of each template's value that is written in another document."""
        self.missing: list[str] = []
        """The WorkflowTemplates that it names and that `library` lacks."""
        self._callers: dict[int, list[tuple[Document, Document]]] = {}
        self._link(library)
        if reference and not base:
            self.missing.append(_home_of(reference)[1])

    def setting(self, field: str) -> object:
        values = [value for each in self.specs if (value := each.at(field).value) is not None]
        return merged(values[0], values[-1], field) if values else None

    def calls(self, template: Document) -> list[tuple[Document, Document]]:
        """Each step or task that runs `template`, with the template that it is in."""
        return self._callers.get(id(template.value), [])

    def name_of(self, template: Document) -> str:
        """An inline template goes by the name of its step."""
        calls = (call.value.get("name") for _, call in self.calls(template))
        return str(template.value.get("name") or next(calls, None))

    def _link(self, library: Mapping[Home, Document]) -> None:
        own = [template for spec in self.specs for template in spec.items("templates")]
        named = {_OWN: _by_name(own)}
        reached = [(template, _OWN) for template in own]
        known = {id(template.value) for template in own}
        self.borrowed = known - {id(each.value) for each in self.specs[0].items("templates")}
        for caller, home in reached:  # It grows, which reaches what is nested deeper.
            for call in _calls(caller):
                reference, callee = call.at("templateRef").value, call.at("inline")
                place = _home_of(reference) if reference else home
                if place not in named and place in library:
                    named[place] = _by_name(library[place].items("templates"))
                if place not in named:
                    self.missing.append(place[1])
                elif not isinstance(callee.value, dict):
                    name = dig(reference or call.value, "template")
                    callee = named[place].get(str(name), callee)
                if isinstance(callee.value, dict):
                    self._callers.setdefault(id(callee.value), []).append((caller, call))
                    if id(callee.value) not in known:
                        known.add(id(callee.value))
                        reached.append((callee, place))
                        if place != _OWN or id(caller.value) in self.borrowed:
                            self.borrowed.add(id(callee.value))
        self.templates = [template for template, _ in reached]


def library_of(documents: list[Document]) -> dict[Home, Document]:
    found = ((dig(each.value, "kind"), each) for each in _flattened(documents))
    return {
        (kind != "WorkflowTemplate", str(dig(each.value, "metadata", "name"))): each.at("spec")
        for kind, each in found
        if kind in ("WorkflowTemplate", "ClusterWorkflowTemplate")
    }


def parameters_of(owner: Document, field: str) -> Json:
    entries = (item.value for item in owner.items(field, "parameters"))
    return {str(entry.get("name")): entry.get("value", entry.get("default")) for entry in entries}


def _flattened(documents: list[Document]) -> Iterator[Document]:
    for document in documents:
        yield from (document, *document.items(), *document.items("items"))


def _home_of(reference: object) -> Home:
    return bool(dig(reference, "clusterScope")), str(dig(reference, "name"))


def _by_name(templates: list[Document]) -> dict[str, Document]:
    return {str(template.value.get("name")): template for template in reversed(templates)}


def _calls(template: Document) -> list[Document]:
    groups = template.at("steps").value
    size = len(groups) if isinstance(groups, list) else 0
    steps = [step for group in range(size) for step in template.items("steps", group)]
    return [*steps, *template.items("dag", "tasks")]
