"""Failures in the shapes of public reports. The logs and their labels are model-written."""

import re
from pathlib import Path

import pytest
import yaml

from tests.support.jobs import exited, job
from torchstep.job.diagnosis.failures import explain, first_failure
from torchstep.job.diagnosis.replica import Replica
from torchstep.job.diagnosis.verdict import Ending, Verdict

SHAPES = sorted((Path(__file__).parent / "failures").glob("*.yaml"))


def diagnosed(shape):
    built = job(workers=len(shape["replicas"]) - 1)
    replicas = [
        exited(name, each["code"], each["at"], each["log"])
        if "code" in each
        else Replica(name, name, running_since=0, output=each["log"])
        for name, each in zip(built.slots, shape["replicas"], strict=True)
    ]
    return explain(built, first_failure(replicas), replicas)


@pytest.mark.parametrize("file", SHAPES, ids=lambda file: file.stem)
def test_the_culprit_its_class_and_its_error_are_named(file):
    shape = yaml.safe_load(file.read_text())
    cause = diagnosed(shape)
    report = Verdict(Ending.REPLICA_FAILED, cause=cause).report()
    assert (None if cause.is_undecided else cause.replica) == shape["names"], report
    assert cause.fault_class.value == shape["class"], report
    assert [text for text in shape.get("says", ()) if not re.search(text, report)] == [], report
    assert [text for text in shape.get("never", ()) if re.search(text, report)] == [], report
