"""What has been stored of a step, worked out from its collector's and its uploader's reports."""

from collections.abc import Mapping
from typing import NamedTuple

from torchstep.argo.collector.plan import Plan, Report
from torchstep.argo.locations import LOG_ARTIFACT
from torchstep.job.spec.problems import Json
from torchstep.job.template.artifacts import describe_missing
from torchstep.job.template.context import mappings


class Stored(NamedTuple):
    artifacts: tuple[Json, ...] = ()
    parameters: Mapping[str, str] = {}
    """The values that were read from files."""
    missing: tuple[str, ...] = ()
    """About outputs that were not written, which a failed job need not excuse."""
    faults: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def read_stored(plan: Plan, report: Report, uploaded: Json, upload_error: str) -> Stored:
    """`uploaded` is the `outputs` of the uploader's task result."""
    saved = {each["name"]: each for each in mappings(uploaded, "artifacts")}
    values = {each["name"]: each.get("value", "") for each in mappings(uploaded, "parameters")}
    artifacts, parameters, missing, unsaved = [], {}, [], []
    for number, output in enumerate(plan.outputs):
        if number not in report.found:
            missing += [] if output.optional else [describe_missing(output)]
        elif output.name not in (values if output.is_parameter else saved):
            unsaved.append(f"the {output.title}")
        elif output.is_parameter:
            parameters[output.name] = values[output.name]
        else:
            as_declared = {"path": output.path, "optional": output.optional}
            artifacts.append(saved[output.name] | as_declared)
    if LOG_ARTIFACT in saved:
        artifacts.append(saved[LOG_ARTIFACT])
    elif plan.keeps_log:
        unsaved.append("the log")
    faults = list(report.faults)
    if unsaved or upload_error:
        what = " and ".join(unsaved) or "the outputs"
        faults.append(f"Could not store {what}: {upload_error or 'the executor has left it out'}.")
    shown = () if report.faults else tuple(missing)  # They may be among what did not arrive.
    return Stored(tuple(artifacts), parameters, shown, tuple(faults), report.notes)
