"""Distributed PyTorch training as a workflow step."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from torchstep.api import run, submit
    from torchstep.job.diagnosis.results import Outcome
    from torchstep.job.diagnosis.verdict import Ending
    from torchstep.job.lifecycle.phase import Phase
    from torchstep.kube.errors import ClusterError
    from torchstep.manifest.documents import BadInput
    from torchstep.step.observer import Observer

__all__ = ["BadInput", "ClusterError", "Ending", "Observer", "Outcome", "Phase", "run", "submit"]

_HOMES = {
    "BadInput": "manifest.documents",
    "ClusterError": "kube.errors",
    "Ending": "job.diagnosis.verdict",
    "Observer": "step.observer",
    "Outcome": "job.diagnosis.results",
    "Phase": "job.lifecycle.phase",
    "run": "api",
    "submit": "api",
}


def __getattr__(name: str) -> object:
    """Imports a name on first use, which keeps every command's start quick."""
    if name not in _HOMES:
        raise AttributeError(f"module 'torchstep' has no attribute {name!r}")
    return getattr(import_module(f"torchstep.{_HOMES[name]}"), name)
