"""Picks the training job out of a file, and makes it ready to run."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from torchstep.job.checks import load_job
from torchstep.job.conform import choose_from
from torchstep.job.kinds import KINDS
from torchstep.job.model import Job
from torchstep.job.problems import InvalidJob, Problem, dig
from torchstep.job.templates import PLUGIN_KEY, step_manifest
from torchstep.manifest.documents import BadInput, Document, Finding, read_documents
from torchstep.manifest.parameters import Scope, Workflow

_WORKFLOW_SPECS = {
    "Workflow": ("spec",),
    "WorkflowTemplate": ("spec",),
    "ClusterWorkflowTemplate": ("spec",),
    "CronWorkflow": ("spec", "workflowSpec"),
}


class Site(NamedTuple):
    """A place that holds a job: a document of its own, or a workflow's template."""

    name: str
    document: Document
    workflow: Workflow | None = None


class FoundJob(NamedTuple):
    job: Job
    source: Document

    def locate(self, error: InvalidJob) -> BadInput:
        return _located(self.source, error.problems)


def read_job(
    data: bytes,
    file: str,
    *,
    template: str | None = None,
    parameters: Mapping[str, str] | None = None,
    cluster_judges: bool = False,
) -> FoundJob:
    documents = read_documents(data, file)
    site = _choose(documents, template, file)
    source, manifest = _manifest(site, parameters or {})
    try:
        job = load_job(manifest, in_step=site.workflow is not None, cluster_judges=cluster_judges)
    except InvalidJob as error:
        raise _located(source, error.problems) from None
    return FoundJob(job, source)


def sites(document: Document) -> Iterator[Site]:
    value = document.value
    kind = str(dig(value, "kind"))
    if isinstance(value, list):
        for item in document.items():
            yield from sites(item)
    elif kind.endswith("List"):
        yield from sites(document.at("items"))
    elif kind in _WORKFLOW_SPECS:
        workflow = Workflow(document, document.at(*_WORKFLOW_SPECS[kind]))
        for template in workflow.templates:
            if _holds_job(template.value):
                yield Site(str(template.value.get("name")), template, workflow)
    elif kind in KINDS or any(dig(value, "spec", k.replicas_field) for k in KINDS.values()):
        name = dig(value, "metadata", "name") or dig(value, "metadata", "generateName")
        yield Site(str(name), document)


def _holds_job(template: dict[str, Any]) -> bool:
    if isinstance(plugin := template.get("plugin"), dict):
        return PLUGIN_KEY in plugin
    text = str(dig(template, "resource", "manifest"))
    creates = dig(template, "resource", "action") in (None, "create", "apply", "replace")
    return creates and re.search(rf"""kind["']?:\s*["']?({"|".join(KINDS)})\b""", text) is not None


def _choose(documents: list[Document], name: str | None, file: str) -> Site:
    found = [site for document in documents for site in sites(document)]
    names = [site.name for site in found]
    matches = [site for site in found if name in (None, site.name)]
    if len(matches) == 1:
        return matches[0]
    if not found:
        kinds = {repr(k)[:40] for document in documents if (k := dig(document.value, "kind"))}
        others = f" (its kinds: {', '.join(sorted(kinds)[:10])})" if kinds else ""
        message = f"the file holds no PyTorchJob{others}"
        fix = "Give a PyTorchJob, or a workflow with one under plugin.pytorch or resource.manifest"
    elif not matches:
        message, fix = f"no job or template is named {name}", choose_from(str(name), names)
    elif name:
        message, fix = f"{len(matches)} jobs are named {name}", "Rename one, or split the file"
    else:
        message = f"the file holds {len(found)} jobs"
        fix = f"Pick one with --template: {', '.join(names[:20])}"
    line = (matches or found)[0].document.line if found else 1
    raise BadInput(Finding(file, line, Problem((), "no-job", message, fix)))


def _manifest(site: Site, given: Mapping[str, str]) -> tuple[Document, Any]:
    """Where a site's manifest is written, and what it says once its parameters are filled in."""
    template, workflow = site.document, site.workflow
    if workflow is None:
        _check_given(template, given, set())
        return template, template.value
    scope = Scope(workflow, template, given)
    if "plugin" in template.value:
        source = template.at("plugin", PLUGIN_KEY)
        body = scope.fill(source.value)
        unknown = list(scope.unknown)
        # Only the volumes that get mounted matter, so their unknown tags are not held against us.
        owners = ((template, "volumes"), (workflow.spec, "volumes"))
        volumes = [scope.fill(item.value) for owner, field in owners for item in owner.items(field)]
        for claim in workflow.spec.items("volumeClaimTemplates"):
            name = dig(claim.value, "metadata", "name")
            claimed = {"claimName": f"{workflow.name}-{name}"}
            volumes.append({"name": name, "persistentVolumeClaim": claimed})
    else:
        source = template.at("resource", "manifest")
        text, volumes = scope.fill(source.value), []
        unknown = scope.unknown
    _check_given(template, given, scope.used | scope.inputs.keys() | workflow.arguments.keys())
    if unknown:
        raise _located(source, list({problem.message: problem for problem in unknown}.values()))
    if "plugin" not in template.value:
        # A block of text begins on the line after its key.
        inner = read_documents(text.encode(errors="replace"), source.file, source.line + 1)
        source = _choose(inner, None, source.file).document
        body = source.value
    return source, step_manifest(body, workflow.name, workflow.namespace, volumes)


def _check_given(template: Document, given: Mapping[str, str], known: set[str]) -> None:
    for name in sorted(given.keys() - known):
        declared = sorted(n for n in known if "." not in n)
        fix = choose_from(name, declared) if declared else "Leave out -p: this job takes none"
        template.refuse((), "parameter", f"there is no parameter {name}", fix)


def _located(source: Document, problems: list[Problem]) -> BadInput:
    return BadInput(*sorted(map(source.locate, problems), key=lambda finding: finding.line))
