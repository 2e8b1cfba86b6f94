"""The connector over its gRPC server, with real pods. The test stands in for Flyte's backend."""

import base64
import importlib
import os

import pytest

pytest.importorskip("flytekit", reason="flytekit needs a Python below 3.13")

from flyteidl.core.literals_pb2 import LiteralMap

from tests.e2e.cluster import EXAMPLES, PATIENCE
from tests.support.flyte import Connector, registered

# There is no object store, so each replica shows the outputs that it wrote.
SHOW_OUTPUTS = '"$@"; echo; echo outputs: $(cat /tmp/out/outputs.pb 2> /dev/null | base64)'


@pytest.fixture(scope="module")
def connector(image):
    with Connector(os.environ["KUBECONFIG"]) as running:
        yield running


@pytest.fixture
def template(cluster, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    train = importlib.import_module("digits_flyte").train
    return registered(train, cluster.image, inputs="/code/inputs.pb")


def test_the_demo_trains(connector, cluster, template, tmp_path):
    inputs = LiteralMap(literals={"epochs": {"scalar": {"primitive": {"integer": 10}}}})
    (tmp_path / "inputs.pb").write_bytes(inputs.SerializeToString())
    files = [tmp_path / "inputs.pb", EXAMPLES / "digits.py", EXAMPLES / "digits_flyte.py"]
    cluster.kubectl("create", "configmap", "flyte-code", *(f"--from-file={file}" for file in files))
    template.custom["options"]["mounts"] = {"/code": {"configMap": {"name": "flyte-code"}}}
    template.custom["options"]["container"] = {"workingDir": "/code"}
    template.custom["options"]["replicas"] = 2
    template.container.command[:] = ["sh", "-ec", SHOW_OUTPUTS, "sh"]
    task = connector.create(template, cluster.name, node="demo")
    job = connector.reaches(task, "SUCCEEDED", timeout=PATIENCE).split()[1].rstrip(":")
    lead, worker = (
        cluster.kubectl("logs", f"{job}-{replica}").rpartition("outputs:")[2].strip()
        for replica in ("master-0", "worker-0")
    )
    outputs = LiteralMap.FromString(base64.b64decode(lead))
    assert outputs.literals["o0"].scalar.primitive.float_value > 0.9 and not worker


def start_script(connector, cluster, template, node, script):
    template.container.args[:] = ["sh", "-c", f"trap exit TERM; {script}; sleep 600 & wait"]
    template.custom["options"]["labels"] = {"test": node}
    return connector.create(template, cluster.name, node=node)


def test_a_failed_rank_fails_the_task_and_stops_the_others(connector, cluster, template):
    script = 'test $RANK = 2 && sleep 3 && echo "KeyError: 3" && exit 3'
    task = start_script(connector, cluster, template, "failure", script)
    assert "KeyError: 3" in connector.reaches(task, "FAILED", "worker-1 failed first", PATIENCE)
    cluster.until(lambda: not cluster.running("test=failure"))


def test_an_abort_deletes_the_job(connector, cluster, template):
    task = start_script(connector, cluster, template, "abort", "true")
    connector.reaches(task, "RUNNING", timeout=PATIENCE)
    assert cluster.running("test=abort")
    connector.delete(task)
    cluster.until(lambda: not cluster.pods("test=abort"))
