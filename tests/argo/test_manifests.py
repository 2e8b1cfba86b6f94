"""What a step may write, and what is refused."""

import pytest

from tests.support.argo import Flow, Plugin, install_plugin
from tests.support.jobs import manifest
from tests.support.waiting import eventually


def roles(api, job):
    return api.get(f"pytorchjobs/{job}")["spec"]["pytorchReplicaSpecs"]


def test_counts_may_be_omitted_text_or_zero(flow, api):
    bare = manifest()
    for role in bare["spec"]["pytorchReplicaSpecs"].values():
        del role["replicas"]
    cases = {
        "omitted": ({"spec": bare["spec"]}, {"Master": 1, "Worker": 1}),
        "text": (manifest(workers="3"), {"Master": 1, "Worker": 3}),
        "zero": (manifest(workers="0"), {"Master": 1}),
        "workers": (manifest(master=False), {"Worker": 2}),
    }
    for node_id, (body, expected) in cases.items():
        submitted = roles(api, flow.launch(body, node_id))
        assert {name: role["replicas"] for name, role in submitted.items()} == expected


def test_mounts_get_the_templates_and_the_workflows_volumes(api, plugin):
    def claim(name, source):
        return {"name": name, "persistentVolumeClaim": {"claimName": source}}

    flow = Flow(
        api,
        plugin,
        arguments={"parameters": [{"name": "set", "value": "birds"}]},
        volumes=[claim("code", "loses"), claim("data", "{{workflow.parameters.set}}")],
        status={"persistentVolumeClaims": [claim("scratch", "flow-scratch"), claim("spare", "x")]},
    )
    mounts = [{"name": name, "mountPath": f"/{name}"} for name in ("code", "data", "scratch")]
    job = flow.launch(manifest(container={"volumeMounts": mounts}), volumes=[claim("code", "wins")])
    volumes = roles(api, job)["Worker"]["template"]["spec"]["volumes"]
    assert volumes[:-1] == [
        claim("code", "wins"),
        claim("data", "birds"),
        claim("scratch", "flow-scratch"),
    ]


def test_another_namespace_works_where_the_rights_allow(control_plane, api, new_namespace):
    allowed, forbidden = new_namespace(), new_namespace()
    plugin = Plugin(install_plugin(control_plane, api, [allowed.namespace])).start()
    try:
        flow = Flow(api, plugin)
        job = flow.launch(manifest(namespace=allowed.namespace))
        assert "ownerReferences" not in allowed.get(f"pytorchjobs/{job}")["metadata"]
        flow.add(manifest(namespace=forbidden.namespace), "refused")
        flow.reaches("Error", 'executor-plugin" cannot list resource "pytorchjobs"', "refused")
        api.delete("workflows/flow")
        eventually(lambda: not allowed.names("pytorchjobs"))
    finally:
        plugin.kill()


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (manifest(workers="many"), "Worker.replicas: expected a whole number, found text. Write"),
        (manifest(container={"comand": ["x"]}), "comand: unknown field. Write command"),
        (manifest(container={"name": "main"}), "none is named pytorch"),
        (manifest(pod={"args": ["x"]}), "Move it under containers[]"),
        (manifest(container={"flavour": "x"}), 'unknown field "spec.pytorchReplicaSpecs.Master'),
        ({"apiVersion": "v1", "kind": "Pod", "spec": {}}, "Pod is not a training job"),
        ("", "a job must be a mapping"),
    ],
)
def test_a_bad_manifest_ends_the_node_at_once(body, expected, flow, api):
    flow.add(body)
    flow.reaches("Error", expected)
    assert api.names("pytorchjobs") == api.names("pods") == []
