"""The files that a template declares: where they are in a job's pods, and their faults."""

import json
import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from torchstep.job.kinds import PYTORCH
from torchstep.job.spec.model import Job, Role
from torchstep.job.spec.problems import Json, Path, Problem, dig
from torchstep.job.template.context import mappings

KEY_FIELDS = {
    **dict.fromkeys(("s3", "gcs", "oss"), "key"),
    "azure": "blob",
    "artifactory": "url",
    "http": "url",
    "hdfs": "path",
}
"""The stores that can be written to, each with its field for an object's place."""
STORES = (*KEY_FIELDS, "git", "raw")
_LARGEST_INPUTS = 100 * 1024
"""They reach Argo's executor in one variable, and Linux allows 128 KiB for that."""
_SHARED_VOLUMES = ("persistentVolumeClaim", "nfs", "cephfs", "glusterfs", "azureFile")
_PARAMETER_SOURCES = ("supplied", "path", "default")


class Output(NamedTuple):
    """An output artifact, or an output parameter that is read from a file."""

    name: str
    path: str
    optional: bool = False
    is_parameter: bool = False
    is_shared: bool = False
    """Whether all replicas see the same files there."""

    @property
    def title(self) -> str:
        return f"output {'parameter' if self.is_parameter else 'artifact'} {self.name}"


def inputs(template: Json) -> list[Json]:
    return mappings(template, "inputs", "artifacts")


def outputs(template: Json, job: Job | None = None) -> list[Output]:
    """The artifacts in their order, then the parameters. These may come from elsewhere too."""
    found = [
        Output(str(each.get("name")), str(each.get("path")), bool(each.get("optional")))
        for each in mappings(template, "outputs", "artifacts")
    ]
    found += [
        Output(str(each.get("name")), str(path), optional=True, is_parameter=True)
        for each in mappings(template, "outputs", "parameters")
        if (path := dig(each, "valueFrom", "path"))
    ]
    return [
        each._replace(
            path=posixpath.normpath(each.path),
            is_shared=bool(job and _is_shared(job, template, each.path)),
        )
        for each in found
    ]


def store_of(location: Json) -> str | None:
    return next((store for store in STORES if isinstance(location.get(store), dict)), None)


def is_within_folder(path: str, folder: str) -> bool:
    return f"{posixpath.normpath(path)}/".startswith(f"{posixpath.normpath(folder).rstrip('/')}/")


def mount_holding(role: Role, path: str) -> tuple[Json, Json]:
    """The main container's innermost mount that holds a path, and its volume. Or two blanks."""
    mounts = (
        m for m in role.container.get("volumeMounts", ()) if is_within_folder(path, m["mountPath"])
    )
    mount: Json = max(mounts, key=lambda each: len(each["mountPath"]), default={})
    volumes = (v for v in role.pod.get("volumes", ()) if v["name"] == mount.get("name"))
    return mount, next(volumes, {})


def _is_shared(job: Job, template: Json, path: str) -> bool:
    mounts = (m for role in job.roles.values() for m in role.container.get("volumeMounts", ()))
    points = (*(m["mountPath"] for m in mounts), *(str(a.get("path")) for a in inputs(template)))
    # A mount or an input further in may be each replica's own.
    if any(is_within_folder(p, path) and not is_within_folder(path, p) for p in points):
        return False
    if any(is_within_folder(path, str(each.get("path"))) for each in inputs(template)):
        return False
    (mount, volume), *others = (mount_holding(role, path) for role in job.roles.values())
    is_same = all(other == (mount, volume) for other in others) and "subPathExpr" not in mount
    return is_same and any(source in volume for source in _SHARED_VOLUMES)


def check_declarations(template: Json) -> Iterator[Problem]:
    for side in ("inputs", "outputs"):
        for index, artifact in enumerate(mappings(template, side, "artifacts")):
            yield from _check_artifact(artifact, (side, "artifacts", index))
    if len(json.dumps(inputs(template))) > _LARGEST_INPUTS:
        message = f"the input artifacts take over {_LARGEST_INPUTS >> 10} KiB to write down"
        fix = "Put large raw data in a store, or in a ConfigMap"
        yield Problem(("inputs", "artifacts"), "artifact", message, fix)
    for index, parameter in enumerate(mappings(template, "outputs", "parameters")):
        sources = parameter.get("valueFrom")
        for source in sources.keys() - _PARAMETER_SOURCES if isinstance(sources, dict) else ():
            where = ("outputs", "parameters", index, "valueFrom", source)
            fix = "Write supplied: {} to take the value from the job's results, or give a path"
            yield Problem(where, "template-field", "cannot supply a training step's output", fix)


def _check_artifact(artifact: Json, where: Path) -> Iterator[Problem]:
    path, is_input = artifact.get("path"), where[0] == "inputs"
    if not isinstance(path, str) or not posixpath.normpath(path).strip("/."):
        yield Problem((*where, "path"), "artifact", "names no file or folder", "Give it a path")
    elif is_input and not path.startswith(("/", "{{")):
        yield Problem((*where, "path"), "artifact", "is not absolute", "Start it with /")
    if not isinstance(artifact.get("name"), str):
        yield Problem((*where, "name"), "artifact", "is missing", "Give the artifact a name")
    if "plugin" in artifact:
        message = "Argo's artifact plugins do not run beside a training job"
        yield Problem((*where, "plugin"), "artifact", message, "Move the file in a step of its own")
    if not is_input and store_of(artifact) in ("git", "raw"):
        message = f"Argo cannot write to {store_of(artifact)}"
        yield Problem(where, "artifact", message, "Use a store such as s3")


def check_against_job(template: Json, job: Job) -> Iterator[Problem]:
    for index, artifact in enumerate(inputs(template)):
        where, path = ("inputs", "artifacts", index), str(artifact.get("path"))
        points = (mount_holding(role, path)[0].get("mountPath") for role in job.roles.values())
        if not job.kind.has_pod_templates():
            message = f"a {job.kind.name} has no pod template in which to load it"
            yield Problem(where, "artifact", message, "Use a PyTorchJob, or an initializer")
        elif any(point and is_within_folder(point, posixpath.normpath(path)) for point in points):
            fix = "Choose a path inside the volume, or outside it"
            yield Problem((*where, "path"), "artifact", "a volume is mounted there", fix)
    if outputs(template) and (obstacle := _why_no_supervisor(job)):
        message = f"files leave a replica through its supervisor, but {obstacle[0]}"
        yield Problem(("outputs",), "artifact", message, obstacle[1])


def _why_no_supervisor(job: Job) -> tuple[str, str] | None:
    if job.kind is not PYTORCH:
        return "only a PyTorchJob has one", "Write to a volume, and upload it in a later step"
    if job.settings.supervise is False:
        return "torchstep/supervise turns it off", "Remove that setting"
    if not all(role.container.get("command") for role in job.roles.values()):
        return "only the image knows what it should start", "Add the image's entry point as command"
    return None


def describe_missing(output: Output) -> str:
    or_folder = "" if output.is_parameter else ", and no replica wrote a folder there"
    return f"The {output.title} is missing: the lead wrote no file at {output.path}{or_folder}."
