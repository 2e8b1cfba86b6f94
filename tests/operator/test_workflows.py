"""What the operator does for Argo's steps when their plugin cannot."""

import pytest

from tests.support.actors import stamp, terminated
from tests.support.argo import ARGO
from tests.support.jobs import manifest
from tests.support.waiting import consistently, eventually
from torchstep.job.spec import keys

BLANK = {"image": "", "imageID": "", "ready": False, "restartCount": 0}
HAS_RUN = [{**BLANK, "name": "main", "state": {"terminated": terminated(255)}}]
INIT_FAILS = [{**BLANK, "name": "init", "restartCount": 2, "state": {"terminated": terminated(64)}}]
CUT_OFF = [
    {"type": kind, "status": status, "lastTransitionTime": stamp()}
    for kind, status in (("Ready", "False"), ("ContainersReady", "True"))
]


@pytest.mark.parametrize(
    ("variable", "status", "is_deleted"),
    [
        ("TORCHSTEP_WORKFLOW", {"conditions": CUT_OFF}, True),
        (
            "TORCHSTEP_WORKFLOW",
            {"initContainerStatuses": INIT_FAILS, "containerStatuses": HAS_RUN},
            True,
        ),
        ("TORCHSTEP_WORKFLOW", {"phase": "Failed", "containerStatuses": HAS_RUN}, True),
        ("TORCHSTEP_WORKFLOW", {"initContainerStatuses": INIT_FAILS}, False),
        ("TORCHSTEP_WORKFLOW", {"phase": "Failed", "reason": "OutOfcpu"}, False),
        ("ANOTHER_PLUGINS", {"conditions": CUT_OFF}, False),
    ],
)
def test_an_agent_that_can_never_work_again_is_deleted(variable, status, is_deleted, operator, api):
    main = {"name": "main", "image": "a:1", "env": [{"name": variable, "value": "flow"}]}
    spec = {
        "nodeName": "n",
        "containers": [main],
        "initContainers": [{"name": "init", "image": "a:1"}],
    }
    metadata = {"name": "agent", "labels": {"workflows.argoproj.io/component": "agent"}}
    api.create({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
    eventually(lambda: operator.leads)
    api.patch("pods/agent/status", {"status": status})
    if is_deleted:
        eventually(lambda: not api.names("pods"))
    else:
        consistently(lambda: api.names("pods"), 1)


def test_a_job_goes_with_its_owner_unless_it_has_ended(api, train, kubelet):
    result = api.create(
        {"apiVersion": ARGO, "kind": "WorkflowTaskResult", "metadata": {"name": "node"}}
    )
    owner = {keys.REMOTE_OWNER: f"{api.namespace}/node/{result['metadata']['uid']}"}
    for name in ("running", "done"):
        body = manifest(name, workers=None)
        body["metadata"]["annotations"] = owner
        job, pods = train(body)
    kubelet.exit(*pods, 0)
    job.reaches("Succeeded")
    api.delete("workflowtaskresults/node")
    eventually(lambda: api.names("pytorchjobs") == ["done"])
    consistently(lambda: api.names("pytorchjobs") == ["done"], 1)
