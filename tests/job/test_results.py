import json

import pytest

from tests.support.jobs import exited, job
from torchstep.argo.collector.stored import Stored
from torchstep.argo.rules import final_entry
from torchstep.job.diagnosis.results import conclude
from torchstep.job.diagnosis.verdict import Ending, Verdict

SUCCESS = Verdict(Ending.SUCCEEDED, "Done.")


def outcome(text, writer="master-0", **options):
    return conclude(job(**options), SUCCESS, [exited(writer, 0, message=text)])


@pytest.mark.parametrize(
    ("text", "results"),
    [("", {}), ('{"a": [1, "é"]}\n', {"a": [1, "é"]}), ('{"loss": NaN}', {"loss": "NaN"})],
)
def test_results(text, results):
    assert outcome(text) == ("fit", SUCCESS, results)


def test_only_the_lead_is_heard_unless_the_job_is_elastic():
    assert outcome('{"a": 1}', "worker-1").results == {}
    assert outcome('{"a": 1}', "worker-1", spec={"elasticPolicy": {}}).results == {"a": 1}


@pytest.mark.parametrize(
    ("text", "words"),
    [("0.97", "not a JSON object"), ("{'a': 1}", "not JSON"), ("{}".rjust(4096), "cut off")],
)
def test_unreadable_results_fail_the_step(text, words):
    verdict = outcome(text).verdict
    assert verdict.ending == Ending.BAD_RESULTS
    assert words in verdict.summary()


def test_the_limit_shrinks_with_many_containers():
    pod = {"initContainers": [{"name": f"i{n}", "image": "i"} for n in range(5)]}
    assert "2048 bytes" in outcome("{}".rjust(2048), pod=pod).verdict.summary()


def test_declared_outputs_take_results_then_defaults():
    declared = [
        {"name": "path", "globalName": "model", "valueFrom": {"supplied": {}}},
        {"name": "shape", "valueFrom": {"default": "unused"}},
        {"name": "absent", "valueFrom": {"default": ""}},
    ]
    entry = final_entry(
        outcome(json.dumps({"path": "/m", "shape": [2, 3]})), declared, "", Stored()
    )
    assert entry.outputs["parameters"] == [
        {"name": "path", "value": "/m", "globalName": "model"},
        {"name": "shape", "value": "[2, 3]"},
        {"name": "absent", "value": ""},
    ]


def test_a_missing_output_fails_clearly():
    entry = final_entry(
        outcome("{}"), [{"name": "accuracy", "valueFrom": {"supplied": {}}}], "", Stored()
    )
    assert (entry.phase, entry.outputs) == ("Failed", None)
    assert "has no accuracy" in entry.message
