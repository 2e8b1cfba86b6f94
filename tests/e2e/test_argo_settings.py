"""What a template and its workflow say, under the real Argo."""

import json
import os
import shlex
import subprocess

import pytest

from tests.e2e.cluster import Namespace
from tests.e2e.runs import Run, flow, script

UNTIL_GO = "until test -e /tmp/go; do sleep 1; done"


def test_a_replica_gets_what_an_ordinary_pod_gets(argo):
    def tolerating(key):
        return {"tolerations": [{"key": key, "operator": "Exists"}]}

    mount = {"volumeMounts": [{"name": "work", "mountPath": "/work-area"}]}
    helper = {"image": argo.image, "mirrorVolumeMounts": True}
    settings = {
        "metadata": {"labels": {"team": "b"}},
        "hostAliases": [{"ip": "192.0.2.1", "hostnames": ["one"]}],
        "securityContext": {"runAsUser": 1234},
        "volumes": [{"name": "work", "emptyDir": {}}],
        "podSpecPatch": "containers: [{name: main, env: [{name: A, value: template}]}]",
        "initContainers": [{"name": "first", "command": ["touch", "/work-area/a"], **helper}],
        "sidecars": [
            {"name": "side", "command": ["sh", "-c", "touch /work-area/b; sleep 600"], **helper}
        ],
    }
    check = """until test -e /work-area/b; do sleep 1; done
test -e /work-area/a && test "$A $B" = "template {{workflow.name}}" """
    patch = {
        "containers": [
            {"name": "main", "env": [{"name": n, "value": "{{workflow.name}}"} for n in "AB"]}
        ]
    }
    body = flow(
        argo.job(check, workers=None, policy="Never", container=mount),
        template=settings,
        **tolerating("workflow"),
        nodeSelector={"kubernetes.io/os": "linux"},
        podMetadata={"labels": {"team": "a", "cost": "{{workflow.name}}"}},
        hostAliases=[{"ip": "192.0.2.2", "hostnames": ["two"]}],
        imagePullSecrets=[{"name": "registry"}],
        dnsConfig={"searches": ["example.invalid"]},
        podSpecPatch=json.dumps(patch),
    )
    plain = script("plain", argo.image, check, **settings)
    plain["script"] |= mount
    calls = [[{"name": name, "template": name} for name in ("train", "plain")]]
    body["spec"]["templates"] += [plain, {"name": "main", "steps": calls, **tolerating("caller")}]
    body["spec"]["entrypoint"] = "main"
    run = Run(argo, body).ends("Succeeded")

    def seen(pod):
        fields = ("nodeSelector", "tolerations", "imagePullSecrets", "dnsConfig", "securityContext")
        labels = [pod["metadata"]["labels"][key] for key in ("team", "cost")]
        return (
            labels,
            [pod["spec"][f] for f in fields],
            sorted(map(str, pod["spec"]["hostAliases"])),
        )

    ours, argos = argo.pods("team=b").values()
    assert seen(ours) == seen(argos)
    assert seen(ours)[0] == ["b", run.name]


@pytest.mark.parametrize("where", ["workflow", "caller"])
def test_parallelism_limits_jobs(where, argo):
    body = flow(argo.job(UNTIL_GO, workers=None), template={"timeout": "2m"})
    loop = {"name": "each", "template": "train", "withSequence": {"count": "3"}}
    body["spec"]["templates"].append(main := {"name": "main", "dag": {"tasks": [loop]}})
    (body["spec"] if where == "workflow" else main)["parallelism"] = 2
    body["spec"] |= {"entrypoint": "main", "podGC": {"strategy": "OnPodSuccess"}}
    run = Run(argo, body)
    argo.until(lambda: "parallelism is 2" in run.nodes().get("each(2:2)", {}).get("message", ""))
    run.trains(2)
    first = argo.pods(run.selector)
    assert len(first) == 2
    for pod in first:
        argo.kubectl("exec", pod, "--", "touch", "/tmp/go")
    (last,) = argo.until(lambda: argo.pods(run.selector).keys() - first)
    argo.kubectl("wait", f"pod/{last}", "--for=condition=Ready")
    argo.kubectl("exec", last, "--", "touch", "/tmp/go")
    run.ends("Succeeded")
    argo.until(lambda: not argo.pods(run.selector))


def test_a_job_in_another_namespace_stops_without_its_plugin(argo, ours):
    with Namespace(argo.image).created() as other:
        other.install_operator()
        argo.install("argo", "--job-namespace", other.name)
        run = Run(argo, flow(argo.job("sleep 600", workers=None, namespace=other.name)))
        other.until(other.running)
        # Suspended, the workflow gets no new agent.
        argo.argo("suspend", run.name)
        argo.until(lambda: argo.get("workflow", run.name)["spec"].get("suspend"))
        argo.kubectl("delete", "pods", "-l", run.agent)
        assert other.running()
        argo.argo("delete", run.name)
        other.until(lambda: not other.pods())


@pytest.fixture
def power(argo, ours):
    if len(argo.nodes) < 2 or not (command := os.environ.get("TORCHSTEP_E2E_NODE_COMMAND")):
        pytest.skip("this needs two nodes, and TORCHSTEP_E2E_NODE_COMMAND to turn one off and on")

    def switch(verb):
        subprocess.run([*shlex.split(command), verb, argo.nodes[-1]], check=True)

    yield switch
    if "Ready" not in argo.kubectl("get", "node", argo.nodes[-1]).split():
        switch("start")


@pytest.mark.parametrize("fault", ["reboot", "power loss"])
def test_a_step_outlives_its_agents_node(fault, argo, power):
    hosts = {"key": "kubernetes.io/hostname", "operator": "In", "values": argo.nodes[-1:]}
    liking = [{"weight": 100, "preference": {"matchExpressions": [hosts]}}]
    affinity = {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": liking}}
    job = argo.job(
        f"{UNTIL_GO}; echo '{{\"a\": 1}}' > $TORCHSTEP_OUTPUTS", workers=None, pod=argo.steady_node
    )
    run = Run(argo, flow(job, affinity=affinity))
    run.trains(1)
    (agent,) = argo.pods(run.agent).values()
    assert agent["spec"]["nodeName"] == argo.nodes[-1]
    power("kill")
    if fault == "reboot":
        power("start")
    argo.kubectl("exec", *argo.pods(run.selector), "--", "touch", "/tmp/go")
    assert json.loads(run.ends("Succeeded").node["outputs"]["result"]) == {"a": 1}
