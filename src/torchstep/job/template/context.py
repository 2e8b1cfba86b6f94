"""The parts of a workflow that have a say in one step."""

from typing import Any, NamedTuple

from torchstep.job.spec.problems import InvalidJob, Json, dig


class StepContext(NamedTuple):
    """Tags are filled in. Nothing is checked yet, so any part may have the wrong shape."""

    template: Json
    spec: Json
    """The workflow's."""
    boundary: Json
    """The steps or DAG template that calls the template."""
    patches: tuple[Json, ...] = ()
    """The workflow's `podSpecPatch` and then the template's, parsed."""


class InvalidTemplate(InvalidJob):
    """Its problems' paths start at the template, not at the job."""


def mappings(owner: Any, *keys: str) -> list[Json]:
    """The mappings in the list under nested keys, or none if no list is there."""
    value = dig(owner, *keys)
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def calls_of(template: Any) -> list[Json]:
    """The steps or the tasks of a template."""
    groups = dig(template, "steps")
    listed = {"steps": [s for g in groups if isinstance(g, list) for s in g]} if groups else {}
    return [*mappings(listed, "steps"), *mappings(template, "dag", "tasks")]
