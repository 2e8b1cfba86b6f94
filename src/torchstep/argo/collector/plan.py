"""What the plugin tells a collector, and what the collector reports back."""

import posixpath
from typing import NamedTuple

from torchstep.job.template.artifacts import Output

PORT = 23458
PLAN_VARIABLE = "TORCHSTEP_COLLECTOR"
RECEIVED, UNITED, ARGO = "received", "united", "argo"
"""The folders in the collector's volume: each replica's files, the outputs, and Argo's own."""


class Plan(NamedTuple):
    kind: str
    api_version: str
    job_namespace: str
    job_name: str
    step_id: str
    node_id: str
    outputs: tuple[Output, ...] = ()
    keeps_log: bool = False
    pod_name: str = ""
    token: str = ""
    is_replacement: bool = False


class Report(NamedTuple):
    """The collector's termination message."""

    found: tuple[int, ...] = ()
    """The numbers of the outputs that exist."""
    faults: tuple[str, ...] = ()
    """Why the outputs are not whole."""
    notes: tuple[str, ...] = ()


def place_of(number: int, output: Output) -> str:
    """Where an output is put for upload. Argo names the stored object after the last part."""
    return f"/{number}/{posixpath.basename(output.path)}"
