"""What the agent is told."""

from tests.support.argo import Flow, Plugin
from tests.support.jobs import manifest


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
