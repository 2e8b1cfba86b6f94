"""Where a step's artifacts are kept, by Argo's rules for an ordinary step."""

import posixpath
from collections.abc import Mapping

from torchstep.argo.tags import fill, unfilled
from torchstep.job.spec.problems import Json, Problem, dig
from torchstep.job.template.artifacts import KEY_FIELDS, STORES, store_of
from torchstep.job.template.context import InvalidTemplate, StepContext, mappings

_DEFAULT_KEY = "{{workflow.name}}/{{pod.name}}"
_FORMAT_FIELDS = ("keyFormat", "blobNameFormat", "pathFormat")
_ADDRESS = {
    **dict.fromkeys(("s3", "oss"), ("endpoint", "bucket", "key")),
    "gcs": ("bucket", "key"),
    "azure": ("endpoint", "container", "blob"),
    "artifactory": ("url", "usernameSecret"),
    "hdfs": ("addresses",),
    "http": ("url",),
    "git": ("repo",),
    "raw": (),
}
"""With these fields, a location is complete. With fewer it is a key in the archive location."""
LOG_ARTIFACT = "main-logs"


def is_complete(location: Json) -> bool:
    store = store_of(location)
    return bool(store) and all(location[store or ""].get(field) for field in _ADDRESS[store or ""])


def keeps_log(context: StepContext, repository: Json) -> bool:
    own = context.template.get("archiveLocation") or {}
    if is_complete(own):
        return bool(own.get("archiveLogs"))
    return bool(
        repository.get("archiveLogs") or own.get("archiveLogs", context.spec.get("archiveLogs"))
    )


def archive_location(context: StepContext, repository: Json, variables: Mapping[str, str]) -> Json:
    """The template's own, or else the repository's. Empty if there is neither."""
    own = context.template.get("archiveLocation") or {}
    if not (store := store_of(own if is_complete(own) else repository)):
        return {}
    if is_complete(own):
        return {store: fill(own[store], variables)}
    fields = dict(repository[store])
    default = posixpath.join(fields.pop("keyPrefix", ""), _DEFAULT_KEY)
    key = next(filter(None, [fields.pop(field, "") for field in _FORMAT_FIELDS]), default)
    if store == "artifactory":
        key = posixpath.join(fields.pop("repoURL", ""), key)
    return {store: {**fields, KEY_FIELDS[store]: fill(key, variables)}}


def check_location(template: Json, location: Json, *, with_log: bool) -> None:
    """Refuse, before any training, what could not be loaded or stored."""
    given = [each for each in mappings(template, "inputs", "artifacts") if store_of(each)]
    written = mappings(template, "outputs", "artifacts")
    names = [each["name"] for each in (*given, *written) if not is_complete(each)]
    names += [LOG_ARTIFACT] if with_log else []
    if names and not location:
        message = (
            f"{', '.join(names)} cannot be placed: there is no repository that torchstep can use"
        )
        fix = "Configure Argo's artifact repository, other than a plugin, or give a full location"
        raise InvalidTemplate([Problem((), "artifact", message, fix)])
    if (written or with_log) and names and (tag := unfilled(location)):
        message = f"the artifact repository's key has {tag}, which only Argo can evaluate"
        raise InvalidTemplate(
            [Problem((), "artifact", message, "Give the template an archiveLocation")]
        )


def log_reference(location: Json) -> Json:
    """The artifact that the executor is going to make of the log."""
    store = store_of(location) or ""
    key = posixpath.join(location[store][KEY_FIELDS[store]], "main.log")
    # Argo's CRD requires these, and its executor leaves them blank too.
    blanks = {"container": "", "endpoint": ""} if store == "azure" else {}
    return {"name": LOG_ARTIFACT, store: {KEY_FIELDS[store]: key, **blanks}}


def completed(artifact: Json, location: Json) -> Json:
    """An artifact with its store's whole address, if it had only a key."""
    own, store = store_of(artifact), store_of(location)
    if is_complete(artifact) or not (own and store):
        return artifact
    rest = {field: value for field, value in artifact.items() if field not in STORES}
    return {
        **rest,
        store: {**location[store], KEY_FIELDS[store]: dig(artifact, own, KEY_FIELDS[own])},
    }
