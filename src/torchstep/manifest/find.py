"""Picks the training job out of a file, and makes it ready to run."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from torchstep.job.kinds import ALL_KINDS, KINDS
from torchstep.job.kinds.replica_specs import ReplicaSpecsKind
from torchstep.job.render.templates import PLUGIN_KEY, step_manifest
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import InvalidJob, Json, Problem, dig
from torchstep.job.spec.spelling import choose_from
from torchstep.job.validation.checks import load_job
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
    wrapped: bool = False
    """Whether it is inside another object, such as an AppWrapper."""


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
    namespace: str | None = None,
    default_namespace: str | None = None,
) -> FoundJob:
    """As with kubectl, the file may not contradict `namespace`, but wins over the default."""
    documents = read_documents(data, file)
    site = _choose(documents, template, file)
    if site.workflow:
        site.workflow.namespace = namespace or site.workflow.namespace or default_namespace
    source, manifest = _manifest(site, parameters or {})
    try:
        job = load_job(manifest, in_step=site.workflow is not None, cluster_judges=cluster_judges)
    except InvalidJob as error:
        raise _located(source, error.problems) from None
    if namespace and job.namespace not in (None, namespace):
        message = f"is {job.namespace}, but the job is sent to {namespace}"
        source.refuse(("metadata", "namespace"), "name", message, "Leave one of the two out")
    metadata = {**job.metadata, "namespace": job.namespace or namespace or default_namespace}
    return FoundJob(Job(job.kind, {**job.manifest, "metadata": metadata}), source)


def sites(document: Document, wrapped: bool = False) -> Iterator[Site]:
    value = document.value
    kind = str(dig(value, "kind"))
    if isinstance(value, list):
        for item in document.items():
            yield from sites(item, wrapped)
    elif kind.endswith("List"):
        yield from sites(document.at("items"), wrapped)
    elif kind in _WORKFLOW_SPECS:
        workflow = Workflow(document, document.at(*_WORKFLOW_SPECS[kind]))
        for template in workflow.templates:
            if _holds_job(template.value):
                yield Site(workflow.name_of(template), template, workflow)
    elif _is_job(value, wrapped):
        name = dig(value, "metadata", "name") or dig(value, "metadata", "generateName")
        yield Site(str(name), document, wrapped=wrapped)
    elif isinstance(value, dict):
        for key, part in value.items():
            if isinstance(part, dict | list):
                yield from sites(document.at(key), wrapped=True)


def _is_job(value: Any, wrapped: bool) -> bool:
    if str(dig(value, "kind")) in KINDS:
        # Inside another object, a kind without a spec only refers to a job.
        return not wrapped or isinstance(value.get("spec"), dict)
    is_kubeflows = "kubeflow" in str(dig(value, "apiVersion") or "kubeflow")
    fields = (kind.replicas_field for kind in ALL_KINDS if isinstance(kind, ReplicaSpecsKind))
    has_roles = any(dig(value, "spec", field) for field in fields)
    return not wrapped and is_kubeflows and has_roles


def offered_volumes(scope: Scope) -> list[Json]:
    """The volumes that a plugin step's job may mount without declaring them."""
    workflow = scope.workflow
    owners = (scope.template, workflow.spec)
    volumes = [scope.fill(item.value) for owner in owners for item in owner.items("volumes")]
    for claim in workflow.spec.items("volumeClaimTemplates"):
        name = dig(claim.value, "metadata", "name")
        claimed = {"claimName": f"{workflow.name}-{name}"}
        volumes.append({"name": name, "persistentVolumeClaim": claimed})
    return volumes


def embedded_documents(
    source: Document, text: str, repeats: list[Finding] | None = None
) -> list[Document]:
    # A block of text begins on the line after its key.
    return read_documents(
        text.encode(errors="replace"), source.file, source.line + 1, repeats=repeats
    )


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
        volumes = offered_volumes(scope)
    else:
        source = template.at("resource", "manifest")
        text, volumes = scope.fill(source.value), []
        unknown = scope.unknown
    _check_given(template, given, scope.used | scope.inputs.keys() | workflow.arguments.keys())
    if unknown:
        raise _located(source, list({problem.message: problem for problem in unknown}.values()))
    if "plugin" not in template.value:
        source = _choose(embedded_documents(source, str(text)), None, source.file).document
        body = source.value
    return source, step_manifest(body, workflow.name, workflow.namespace, volumes)


def _check_given(template: Document, given: Mapping[str, str], known: set[str]) -> None:
    for name in sorted(given.keys() - known):
        declared = sorted(n for n in known if "." not in n)
        fix = choose_from(name, declared) if declared else "Leave out -p: this job takes none"
        template.refuse((), "parameter", f"there is no parameter {name}", fix)


def _located(source: Document, problems: list[Problem]) -> BadInput:
    return BadInput(*sorted(map(source.locate, problems), key=lambda finding: finding.line))
