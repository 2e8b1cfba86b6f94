"""A real API server refuses each pod that we refuse, and takes each that we take."""

import pytest

from tests.support.jobs import manifest
from torchstep.job.validation.checks import check_job


def field(path):
    return {"env": [{"name": "A", "valueFrom": {"fieldRef": {"fieldPath": path}}}]}


PORTS = [{"name": "a", "containerPort": number} for number in (80, 81)]
CASES = [
    ({}, {}, None),
    (field("status.podIP"), {"tolerations": [{"operator": "Exists"}]}, None),
    (field("metadata.labels"), {}, "env"),
    ({"env": [{"name": "A", "valueFrom": {}}]}, {}, "env"),
    ({"ports": PORTS}, {}, "port"),
    ({"ports": [{"containerPort": 80, "hostPort": 81}]}, {"hostNetwork": True}, "port"),
    ({"livenessProbe": {"periodSeconds": 1}}, {}, "probe"),
    ({"resources": {"requests": {"cpu": 1, "hugepages-2Mi": "2Mi"}}}, {}, "resources"),
    ({}, {"volumes": [{"name": "v", "emptyDir": {}, "hostPath": {"path": "/a"}}]}, "volume"),
    ({}, {"volumes": [{"name": "v", "secret": {}}]}, "volume"),
    ({}, {"volumes": [{"name": "v", "configMap": {}}]}, "volume"),
    ({}, {"nodeSelector": {"a": "b c"}}, "label"),
    ({}, {"serviceAccountName": "My_Account"}, "name"),
    ({}, {"tolerations": [{"key": "a", "operator": "Exists", "value": "b"}]}, "toleration"),
    ({}, {"tolerations": [{"effect": "NoSchedule"}]}, "toleration"),
]


@pytest.mark.parametrize(("container", "pod", "rule"), CASES)
def test_the_pod_api_agrees(api, container, pod, rule):
    body = manifest(workers=None, container=container, pod=pod)
    assert {problem.rule for problem in check_job(body)[1]} == {rule} - {None}
    template = body["spec"]["pytorchReplicaSpecs"]["Master"]["template"]
    created = {"metadata": {"name": "a"}, **template}
    answer = api.send("POST", api.path("pods"), created, dryRun="All")
    assert answer.status_code == (422 if rule else 201), answer.text
