"""Whatever Kubeflow's CRD, its webhook or the pod API would refuse, found before submission."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from torchstep.job.conform import UNRECOGNISED, choose_from, closest, conform
from torchstep.job.kinds import ALL_KINDS, KINDS, PYTORCH, Kind, kind_of
from torchstep.job.model import Job, pod_suffix, replica_name, role_sizes
from torchstep.job.pod_checks import (
    DNS_LABEL,
    NAME_LIMIT,
    check_env,
    check_image,
    check_labels,
    check_resources,
    check_template,
)
from torchstep.job.problems import InvalidJob, Json, Path, Problem, dig, is_within
from torchstep.job.schema import manifest_schema
from torchstep.job.settings import check_settings

MAX_REPLICAS = 4096
_REFUSALS = ("wrong-type", "invalid-value", "quantity")


def load_job(manifest: Any, *, in_step: bool = False, cluster_judges: bool = False) -> Job:
    """The job that a manifest describes, or `InvalidJob` with all of its faults.

    `in_step` is for a workflow step, whose text is converted and whose job will be renamed.
    `cluster_judges` lets fields pass that may be newer than our schema.
    """
    clean, problems = check_job(manifest, in_step=in_step)
    if cluster_judges:  # It sees only the spec as it was written.
        problems = [p for p in problems if (p.rule, p.path[:1]) != (UNRECOGNISED, ("spec",))]
    if problems:
        raise InvalidJob(problems)
    return Job(kind_of(clean) or PYTORCH, clean)


def check_job(
    manifest: Any,
    *,
    in_step: bool = False,
    as_written: bool = False,
    unknown: Collection[Path] = (),
) -> tuple[Json, list[Problem]]:
    """A clean copy of a manifest, and its faults.

    `as_written` is for a manifest that reaches the cluster without `for_submission`'s repairs.
    `unknown` are the places that someone else will fill in: nothing is held against them.
    """
    kind = kind_of(manifest)
    if kind is None:
        return {}, [p for p in [_check_kind(manifest)] if not is_within(p.path, unknown)]
    clean, faults = conform(manifest, manifest_schema(kind.spec_schema), convert=in_step)
    # A part that the schema refused is gone from the copy: do not call it missing as well.
    gone = [*unknown, *(p.path for p in faults if p.rule in _REFUSALS)]
    rules = list(_check_rules(kind, clean, in_step))
    if as_written:
        rules += _check_counts(kind, clean)
    faults += [p for p in rules if not any(_rests_on(p, path) for path in gone)]
    if kind.any_role and (specs := dig(clean, "spec", kind.replicas_field)):
        clean["spec"][kind.replicas_field] = {kind.role_named(k): v for k, v in specs.items()}
    return clean, [p for p in faults if not is_within(p.path, unknown)]


def _rests_on(problem: Problem, gone: Path) -> bool:
    """Whether a problem may be due only to our not knowing the value at `gone`."""
    path = problem.path
    if gone[: len(path)] == path:
        below = gone[len(path) :]
        return len(below) < 2 or below[1:] in (("name",), ("replicas",))
    if problem.rule == "resources":
        return is_within((*path[:-2], "limits", path[-1]), [gone])
    if problem.rule == "mount" and path[-1] == "name":
        volumes = (*path[:-5], "volumes")
        return is_within(gone, [volumes]) and gone[len(volumes) + 1 :] in ((), ("name",))
    return False


def _check_kind(manifest: Any) -> Problem:
    if not isinstance(manifest, dict):
        return Problem((), "wrong-type", "a job must be a mapping", "Write its metadata and spec")
    name = manifest.get("kind")
    if not isinstance(name, str) or name not in KINDS:
        message = f"{name} is not a training job" if name else "is missing"
        return Problem(("kind",), "kind", message, choose_from(str(name), KINDS))
    version = manifest.get("apiVersion")
    wanted = " or ".join(kind.api_version for kind in ALL_KINDS if kind.name == name)
    message = f"Kubeflow serves no {name} as {version}" if version else "is missing"
    return Problem(("apiVersion",), "api-version", message, f"Write apiVersion: {wanted}")


def _check_rules(kind: Kind, manifest: Json, in_step: bool) -> Iterator[Problem]:
    metadata, spec = manifest.get("metadata", {}), manifest.get("spec", {})
    annotations = metadata.get("annotations", {})
    yield from check_settings(annotations)
    yield from check_labels(metadata, ("metadata",))
    sizes = role_sizes(kind, spec)
    renamed = in_step and annotations.get("torchstep/keep-name") != "true"
    limit = None if renamed else longest_name(sizes, kind)
    yield from _check_name(metadata, limit, in_step=in_step)
    if not kind.replicas_field:
        yield from _check_trainer(spec)
        return
    if kind.replicas_field not in spec:
        return
    path: Path = ("spec", kind.replicas_field)
    yield from _check_roles(kind, sizes, path)
    if kind is PYTORCH:
        yield from _check_launch(spec, sizes)
    has_chief = any(size and kind.role_named(role) in kind.chiefs for role, size in sizes.items())
    if annotations.get("torchstep/success") == "master" and not has_chief:
        where = ("metadata", "annotations", "torchstep/success")
        yield Problem(where, "setting", "the job has no Master", "Add one, or remove the setting")
    for role, replica in spec[kind.replicas_field].items():
        if "template" in replica and sizes[role]:
            yield from check_template(replica["template"], kind, (*path, role, "template"))
            if annotations.get("torchstep/restart") == "in-place":
                yield from _check_in_place(kind, replica["template"], (*path, role, "template"))


def _check_in_place(kind: Kind, template: Json, path: Path) -> Iterator[Problem]:
    pod = template.get("spec", {})
    if (index := kind.main_container(pod)) is not None and not pod["containers"][index].get(
        "command"
    ):
        message = (
            "torchstep/restart: in-place has to start the command, and only the image knows it"
        )
        where = (*path, "spec", "containers", index, "command")
        yield Problem(where, "setting", message, "Add the image's entry point as command")


def longest_name(sizes: dict[str, int], kind: Kind = PYTORCH) -> int:
    """How long a job's name may be for all of its replicas' Services to be legal."""
    if not kind.services:
        return NAME_LIMIT
    last = (pod_suffix(kind, replica_name(role, size - 1)) for role, size in sizes.items() if size)
    return NAME_LIMIT - 1 - max(map(len, last), default=0)


def _check_name(metadata: Json, limit: int | None, *, in_step: bool) -> Iterator[Problem]:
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
    elif limit is not None and len(name) > limit:
        message = f"the name is too long: its replicas' Services would pass {NAME_LIMIT} characters"
        fix = f"Shorten it by {len(name) - limit}"
        yield Problem(("metadata", field), "name-too-long", message, fix)


def _check_roles(kind: Kind, sizes: dict[str, int], path: Path) -> Iterator[Problem]:
    for role, size in sizes.items():
        name = kind.role_named(role)
        is_own = kind.any_role and re.fullmatch(DNS_LABEL, role.lower())
        if name not in kind.roles and (not is_own or closest(role, kind.roles)):
            yield Problem((*path, role), "role", "unknown role", choose_from(role, kind.roles))
        elif name in kind.single and size != 1:
            message = f"a job has one {role}, not {size}"
            yield Problem((*path, role, "replicas"), "replicas", message, "Write replicas: 1")
    names = [kind.role_named(role) for role in sizes]
    for role in kind.needs:
        if role not in names and not closest(role, names):
            yield Problem(path, "role", f"every {kind.name} needs a {role}", "Add that role")
    if len(chiefs := [name for name in names if name in kind.chiefs]) > 1:
        yield Problem(path, "role", f"has both {' and '.join(chiefs)}", "Keep one")
    elif len(set(names)) < len(names):
        yield Problem(path, "role", "two roles differ only in case", "Keep one")
    yield from _check_total(sizes, path)


def _check_total(sizes: dict[str, int], path: Path) -> Iterator[Problem]:
    total = sum(sizes.values())
    if not total:
        yield Problem(path, "replicas", "the job has no replicas", "Give a role at least one")
    elif total > MAX_REPLICAS:
        message = f"{total} replicas are too many"
        yield Problem(path, "replicas", message, f"Use at most {MAX_REPLICAS}")


def _check_counts(kind: Kind, manifest: Json) -> Iterator[Problem]:
    """What Kubeflow refuses, and `for_submission` therefore repairs."""
    for role, spec in (dig(manifest, "spec", kind.replicas_field) or {}).items():
        path = ("spec", kind.replicas_field, role, "replicas")
        if role in kind.counted and "replicas" not in spec:
            fix = "Write replicas: 1" if role in kind.single else "Write how many"
            yield Problem(path, "replicas", f"Kubeflow refuses a {role} without a count", fix)
        elif kind.refuses_zero and role not in kind.single and spec.get("replicas") == 0:
            fix = f"Remove the {role} role, or give it at least one"
            yield Problem(path, "replicas", "Kubeflow refuses a role of zero replicas", fix)


def _check_trainer(spec: Json) -> Iterator[Problem]:
    trainer, path = spec.get("trainer", {}), ("spec", "trainer")
    yield from _check_total({"node": trainer.get("numNodes", 1)}, (*path, "numNodes"))
    if trainer.get("image"):  # Otherwise the runtime's applies.
        yield from check_image(trainer["image"], (*path, "image"))
    yield from check_resources(trainer.get("resourcesPerNode", {}), (*path, "resourcesPerNode"))
    yield from check_env(trainer, path)
    for part in ("dataset", "model"):
        uri = dig(spec, "initializer", part, "storageUri")
        if uri and not re.fullmatch(r"[A-Za-z][-+.A-Za-z0-9]*://.+", uri):
            where = ("spec", "initializer", part, "storageUri")
            yield Problem(where, "invalid-value", "has no scheme", "Start it with hf:// or s3://")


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
