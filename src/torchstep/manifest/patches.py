"""Reads a `podSpecPatch`, which is YAML or JSON inside a string."""

from torchstep.job.spec.problems import Json, Problem
from torchstep.job.template.context import InvalidTemplate, StepContext
from torchstep.manifest.documents import BadInput, read_documents


def with_patches(context: StepContext) -> StepContext:
    owners = (("workflow", context.spec), ("template", context.template))
    texts = ((whose, owner.get("podSpecPatch")) for whose, owner in owners)
    return context._replace(patches=tuple(_parsed(whose, text) for whose, text in texts if text))


def _parsed(whose: str, text: object) -> Json:
    fault = "it is not the text of one mapping"
    try:
        data = text.encode(errors="replace") if isinstance(text, str) else b"[]"
        values = [document.value for document in read_documents(data, "")] or [{}]
        if len(values) == 1 and isinstance(values[0], dict):
            return values[0]
    except BadInput as error:
        fault = error.findings[0].problem.message
    message = f"the {whose}'s patch cannot be read: {fault}"
    fix = "Write part of a pod spec, as YAML or JSON in a string"
    raise InvalidTemplate([Problem(("podSpecPatch",), "template-field", message, fix)])
