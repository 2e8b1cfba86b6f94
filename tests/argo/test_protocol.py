"""What the agent is told."""

import contextlib
import json
import socket

import requests
from hypothesis import given, settings

from tests.support.argo import TOKEN, Flow, Plugin
from tests.support.damage import damaged
from tests.support.jobs import manifest
from tests.support.server import peak_memory
from tests.support.waiting import eventually


def test_other_plugins_templates_pass_by(flow, api):
    reply = flow.call({"name": "chat", "plugin": {"slack": {"text": "hello"}}})
    assert (reply.status_code, reply.json()) == (200, {})
    assert api.names("pytorchjobs") == []


def test_bad_requests_are_refused(plugin):
    ours = {"template": {"plugin": {"pytorch": manifest()}}}
    assert plugin.post(token="wrong", json=ours).status_code == 403
    assert plugin.post(token="", json=ours).status_code == 403
    for body in (b"{", b"[]", b"\xff", b"[" * 100_000, b'{"template": 3}'):
        assert plugin.post(data=body).status_code == 400
    assert plugin.post(json=ours).status_code == 400
    assert plugin.post(data=b" " * 5_000_000).status_code == 413


def test_an_endless_request_takes_bounded_memory(plugin):
    with contextlib.suppress(requests.ConnectionError):  # It may hang up before we have finished.
        assert plugin.post(data=iter([b" " * 2**20] * 400)).status_code == 413
    assert peak_memory(plugin.process) < 200


def test_malformed_http_logs_no_token(plugin):
    start = f"POST /api/v1/template.execute HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {TOKEN}"
    for rest in (
        "\0\r\n\r\n",
        "\r\nContent-Encoding: gzip\r\nContent-Length: 4\r\n\r\njunk",
        "\r\nContent-Length: 40\r\n\r\nshort",
    ):
        with socket.create_connection(("127.0.0.1", plugin.port), timeout=20) as connection:
            connection.sendall((start + rest).encode())
            if "short" not in rest:
                assert b" 400 " in connection.recv(100)
    assert plugin.post(json={"template": {}}).ok
    assert TOKEN not in plugin.log


def test_a_request_alone_creates_nothing(flow, api):
    assert flow.call({"plugin": {"pytorch": manifest("uninvited")}}).json() == {"node": {}}
    job = flow.launch(manifest("invited"))
    assert api.names("pytorchjobs") == [job]


def test_missing_rights_are_answered_since_they_cannot_be_written(api, flow):
    role = api.get("roles/torchstep-workflows")
    rules = [rule for rule in role["rules"] if rule["resources"] != ["workflowtasksets/status"]]
    api.patch("roles/torchstep-workflows", {"rules": rules})
    node = flow.call({"plugin": {"pytorch": manifest()}}).json()["node"]
    assert node["phase"] == "Error"
    assert (
        'pytorch-executor-plugin" cannot patch resource "workflowtasksets/status"'
        in node["message"]
    )


def test_missing_credentials_are_answered(api, tmp_path):
    plugin = Plugin(tmp_path / "absent").start()
    try:
        node = Flow(api, plugin).call({"plugin": {"pytorch": manifest()}}).json()["node"]
    finally:
        plugin.kill()
    assert node["phase"] == "Error"
    assert "Set KUBECONFIG" in node["message"]


def test_damaged_requests_and_tasks_get_an_answer_and_no_traceback(flow):
    metadata = {"name": flow.name, "namespace": flow.api.namespace}
    template = {"plugin": {"pytorch": manifest(workers=None, settings={"start-timeout": "0s"})}}

    @settings(max_examples=200)
    @given(damaged({"workflow": {"metadata": metadata}, "template": template}))
    def ask(request):
        assert flow.plugin.post(json=request).status_code in (200, 400)

    bodies = []

    @settings(max_examples=100)
    @given(damaged(template["plugin"]["pytorch"]["spec"]))
    def collect(spec):
        bodies.append({**template["plugin"]["pytorch"], "spec": spec})

    ask()
    collect()
    flow.schedule({f"node-{n}": {"plugin": {"pytorch": body}} for n, body in enumerate(bodies)})
    flow.call(template)
    eventually(
        lambda: (
            sum(e["phase"] in ("Failed", "Error") for e in flow.entries().values()) == len(bodies)
        )
    )


def test_control_codes_reach_no_message(flow, kubeflow, kubelet):
    (pod,) = kubeflow.create_pods(flow.launch(manifest(workers=None)))
    kubelet.wait(pod, "ErrImagePull", "no \x1b[2J\x07such image")
    flow.reaches("Pending", "no such image")


def test_env_values_and_tokens_reach_no_message_or_log(flow, plugin):
    env = [{"name": "KEY", "value": "hush-hush"}, {"name": "PIN", "value": ["hush-hush"]}]
    flow.add(manifest(container={"env": env}))
    flow.add(manifest(container={"env": env[:1], "flavour": "x"}), "refused")
    said = [flow.reaches("Error", node_id=node)["message"] for node in ("step", "refused")]
    token = json.loads(plugin.kubeconfig.read_text())["users"][0]["user"]["token"]
    assert not any(
        secret in text for secret in ("hush", token, TOKEN) for text in (*said, plugin.log)
    )
