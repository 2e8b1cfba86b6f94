"""Whatever Kubeflow's CRD, its webhook or the pod API would refuse, found before submission."""

import re
from collections.abc import Iterator
from typing import Any

from torchstep.job.conform import UNRECOGNISED, choose_from, conform
from torchstep.job.kinds import KINDS, Kind
from torchstep.job.model import Job, replica_name
from torchstep.job.pod_checks import DNS_LABEL, NAME_LIMIT, check_labels, check_template
from torchstep.job.problems import InvalidJob, Json, Path, Problem, dig
from torchstep.job.schema import manifest_schema
from torchstep.job.settings import check_settings

MAX_REPLICAS = 4096


def load_job(manifest: Any, *, in_step: bool = False, cluster_judges: bool = False) -> Job:
    """The job that a manifest describes, or `InvalidJob` with all of its faults.

    `in_step` is for a workflow step, whose text is converted and whose job will be renamed.
    `cluster_judges` lets fields pass that may be newer than our schema.
    """
    clean, problems = check_job(manifest, in_step=in_step)
    problems = [p for p in problems if not (cluster_judges and p.rule == UNRECOGNISED)]
    if problems:
        raise InvalidJob(problems)
    return Job(KINDS[clean["kind"]], clean)


def check_job(manifest: Any, *, in_step: bool = False) -> tuple[Json, list[Problem]]:
    """A clean copy of a manifest, and its faults."""
    if problem := _check_kind(manifest):
        return {}, [problem]
    kind = KINDS[manifest["kind"]]
    clean, problems = conform(manifest, manifest_schema(kind.spec_schema), convert=in_step)
    # A part that the schema refused is gone from the copy: do not call it missing as well.
    refused = [p.path for p in problems if p.rule in ("wrong-type", "invalid-value")]
    for problem in _check_rules(kind, clean, in_step):
        if not any(path[: len(problem.path)] == problem.path for path in refused):
            problems.append(problem)
    return clean, problems


def _check_kind(manifest: Any) -> Problem | None:
    if not isinstance(manifest, dict):
        return Problem((), "wrong-type", "a job must be a mapping", "Write its metadata and spec")
    name = manifest.get("kind")
    if not isinstance(name, str) or name not in KINDS:
        message = f"{name} is not a training job" if name else "is missing"
        return Problem(("kind",), "kind", message, choose_from(str(name), KINDS))
    version, wanted = manifest.get("apiVersion"), KINDS[name].api_version
    if version != wanted:
        message = f"Kubeflow serves no {name} as {version}" if version else "is missing"
        return Problem(("apiVersion",), "api-version", message, f"Write apiVersion: {wanted}")
    return None


def _check_rules(kind: Kind, manifest: Json, in_step: bool) -> Iterator[Problem]:
    metadata = manifest.get("metadata", {})
    annotations = metadata.get("annotations", {})
    yield from check_settings(annotations)
    yield from check_labels(metadata, ("metadata",))
    specs = dig(manifest, "spec", kind.replicas_field)
    if specs is None:
        return
    sizes = {role: spec.get("replicas", 1) for role, spec in specs.items()}
    renamed = in_step and annotations.get("torchstep/keep-name") != "true"
    yield from _check_name(metadata, sizes, in_step=in_step, renamed=renamed)
    path: Path = ("spec", kind.replicas_field)
    yield from _check_roles(kind, sizes, path)
    yield from _check_launch(manifest["spec"], sizes)
    if annotations.get("torchstep/success") == "master" and not any(map(sizes.get, kind.chiefs)):
        where = ("metadata", "annotations", "torchstep/success")
        yield Problem(where, "setting", "the job has no Master", "Add one, or remove the setting")
    for role, spec in specs.items():
        if "template" in spec and sizes[role]:
            yield from check_template(spec["template"], kind.container, (*path, role, "template"))


def longest_name(sizes: dict[str, int]) -> int:
    """How long a job's name may be for all of its replicas' Services to be legal."""
    last = (replica_name(role, size - 1) for role, size in sizes.items() if size)
    return NAME_LIMIT - 1 - max(map(len, last), default=0)


def _check_name(
    metadata: Json, sizes: dict[str, int], *, in_step: bool, renamed: bool
) -> Iterator[Problem]:
    namespace = metadata.get("namespace")
    if namespace and not re.fullmatch(DNS_LABEL, namespace):
        fix = "Use lower-case letters, digits and dashes"
        yield Problem(("metadata", "namespace"), "name", f"{namespace!r} is no namespace", fix)
    field = "name" if metadata.get("name") else "generateName"
    if not metadata.get(field):
        if not in_step:
            yield Problem(("metadata",), "name", "the job has no name", "Add metadata.name")
        return
    # The API server ends a generated name with five characters.
    name = metadata[field] + ("xxxxx" if field == "generateName" else "")
    if not re.fullmatch(r"[a-z]([-a-z0-9]*[a-z0-9])?", name):
        fix = "Use lower-case letters, digits and dashes, from a letter to a letter or digit"
        yield Problem(("metadata", field), "name", f"{metadata[field]!r} cannot name a job", fix)
    elif not renamed and len(name) > longest_name(sizes):
        message = f"the name is too long: its replicas' Services would pass {NAME_LIMIT} characters"
        fix = f"Shorten it by {len(name) - longest_name(sizes)}"
        yield Problem(("metadata", field), "name-too-long", message, fix)


def _check_roles(kind: Kind, sizes: dict[str, int], path: Path) -> Iterator[Problem]:
    for role, size in sizes.items():
        if role not in kind.roles:
            yield Problem((*path, role), "role", "unknown role", choose_from(role, kind.roles))
        elif role in kind.chiefs and size != 1:
            message = f"a job has one {role}, not {size}"
            yield Problem((*path, role, "replicas"), "replicas", message, "Write replicas: 1")
    total = sum(sizes.values())
    if not total:
        yield Problem(path, "replicas", "the job has no replicas", "Give a role at least one")
    elif total > MAX_REPLICAS:
        message = f"{total} replicas are too many"
        yield Problem(path, "replicas", message, f"Use at most {MAX_REPLICAS}")


def _check_launch(spec: Json, sizes: dict[str, int]) -> Iterator[Problem]:
    processes = spec.get("nprocPerNode")
    if processes is not None and not re.fullmatch(r"[1-9]\d{0,5}|auto|cpu|gpu|xpu", processes):
        fix = "Write a positive number in quotes, auto, cpu or gpu"
        yield Problem(("spec", "nprocPerNode"), "invalid-value", f"{processes!r} is no count", fix)
    elastic = spec.get("elasticPolicy")
    if elastic is None:
        return
    path = ("spec", "elasticPolicy")
    if not sizes.get("Worker"):
        yield Problem(path, "elastic", "an elastic job needs Workers", "Add a Worker role")
    if processes is not None and "nProcPerNode" in elastic:
        message = "cannot accompany spec.nprocPerNode"
        yield Problem((*path, "nProcPerNode"), "elastic", message, "Remove it")
    if elastic.get("minReplicas", 1) > elastic.get("maxReplicas", MAX_REPLICAS):
        yield Problem((*path, "minReplicas"), "elastic", "is above maxReplicas", "Lower it")
