"""What the task, the connector and the replicas agree on. Each may be of another release."""

from torchstep.job.render.options import JobOptions
from torchstep.job.spec.problems import InvalidJob, Json, Problem

TASK_TYPE = "torchstep-pytorch"
VERSION = 1
VERSION_VARIABLE = "TORCHSTEP_FLYTE_VERSION"
"""Tells a process that it is a replica, and which version made its job."""
RECOVERABLE = 75
"""A replica's exit code after a `FlyteRecoverableException`: EX_TEMPFAIL."""
REPLICA_VARIABLES = {
    VERSION_VARIABLE: str(VERSION),
    # Without it, a replica that cannot load its task or its inputs exits with 0.
    "FLYTE_FAIL_ON_ERROR": "true",
    # An error.pb from before a restart would fail a task that went on to succeed.
    "_F_DES": "Earliest",
    # As one line of JSON, a traceback is cut off before its error.
    "FLYTE_SDK_LOGGING_FORMAT": "text",
}


def encode(options: JobOptions) -> Json:
    return {"version": VERSION, "options": options.given_options()}


def decode(payload: Json | None) -> JobOptions:
    """Raises `InvalidJob` rather than read anything as a default."""
    payload = payload or {}
    version = payload.get("version", "none")
    if version != VERSION:
        shown = f"{version:g}" if isinstance(version, float) else version
        message = f"the task's payload has version {shown}, and this connector reads {VERSION}"
    elif payload.keys() != {"version", "options"} or not isinstance(payload["options"], dict):
        message = f"the task's payload has the fields {', '.join(sorted(payload))}, not our two"
    else:
        return JobOptions.read(payload["options"])
    fix = "Register the task and run the connector with the same release of torchstep"
    raise InvalidJob([Problem((), "version", message, fix)])
