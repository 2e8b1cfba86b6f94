"""The plugin as a process, and the writes that Argo's controller and agent would make."""

import requests

from tests.support.actors import stamp
from tests.support.server import Server
from tests.support.waiting import eventually
from torchstep.install.argo import NAME, argo_manifests
from torchstep.job.kinds import PYTORCH

TOKEN = "the-agents-token"
ARGO = "argoproj.io/v1alpha1"


def install_plugin(control_plane, api, job_namespaces=(), kinds=(PYTORCH,)):
    """Apply the printed manifests. Returns a kubeconfig with only the rights that they give."""
    for item in argo_manifests(api.namespace, "example.com/torchstep:1", [], job_namespaces, kinds):
        api.create(item)
    token = api.token_of(NAME)
    return control_plane.write_kubeconfig(api.namespace, token, namespace=api.namespace)


class Plugin(Server):
    def start(self, *arguments):
        (token := self.folder / "token").write_text(TOKEN)
        return super().start("argo-plugin", "--token-file", token, *arguments)

    def post(self, token=TOKEN, **request):
        url = f"http://127.0.0.1:{self.port}/api/v1/template.execute"
        return requests.post(
            url, headers={"Authorization": f"Bearer {token}"}, timeout=30, **request
        )


class Flow:
    """A running Workflow and its task set."""

    def __init__(self, api, plugin, name="flow", status=None, **spec):
        self.api, self.plugin, self.name = api, plugin, name
        status = {"phase": "Running", "startedAt": stamp(), **(status or {})}
        body = {"metadata": {"name": name}, "spec": spec, "status": status}
        self.uid = api.create({"apiVersion": ARGO, "kind": "Workflow", **body})["metadata"]["uid"]
        owner = {"apiVersion": ARGO, "kind": "Workflow", "name": name, "uid": self.uid}
        metadata = {"name": name, "ownerReferences": [owner]}
        api.create(
            {"apiVersion": ARGO, "kind": "WorkflowTaskSet", "metadata": metadata, "spec": {}}
        )

    def schedule(self, tasks, **node):
        self.api.patch(f"workflowtasksets/{self.name}", {"spec": {"tasks": tasks}})
        record = {"type": "Plugin", "phase": "Pending", "startedAt": stamp(), **node}
        self.update(status={"nodes": {key: {"id": key, **record} for key in tasks}})

    def call(self, template):
        metadata = {"name": self.name, "namespace": self.api.namespace, "uid": self.uid}
        return self.plugin.post(json={"workflow": {"metadata": metadata}, "template": template})

    def add(self, body, node_id="step", node=None, **template):
        template = {"name": "train", "plugin": {"pytorch": body}, **template}
        self.schedule({node_id: template}, **(node or {}))
        assert self.call(template).json() == {"node": {}}
        return template

    def launch(self, body, node_id="step", **options):
        """Add a step and return the name of its job."""
        self.add(body, node_id, **options)
        return self.job_of(node_id)

    def job_of(self, node_id):
        message = eventually(lambda: self.entry(node_id).get("message"))
        assert message.split()[1].endswith(":"), message
        return message.split()[1].rstrip(":").rpartition("/")[2]

    def update(self, **fields):
        self.api.patch(f"workflows/{self.name}", fields)

    def entries(self):
        return self.api.get(f"workflowtasksets/{self.name}").get("status", {}).get("nodes", {})

    def entry(self, node_id="step"):
        return self.entries().get(node_id, {})

    def reaches(self, phase, text="", node_id="step", timeout=20):
        def check():
            entry = self.entry(node_id)
            assert entry.get("phase") == phase and text in entry["message"], entry
            return entry

        return eventually(check, timeout)

    def record(self, node_id="step"):
        """Take a result in, as a controller with Argo's stock role does: the task set stays."""
        self.update(status={"nodes": {node_id: self.entry(node_id)}})

    def retire(self, entries):
        """Take results in, as a controller that may also remove their tasks does."""
        gone = dict.fromkeys(entries)
        self.api.patch(f"workflowtasksets/{self.name}/status", {"status": {"nodes": gone}})
        self.api.patch(f"workflowtasksets/{self.name}", {"spec": {"tasks": gone}})
        self.update(status={"nodes": entries})

    def complete(self, phase="Succeeded"):
        self.update(status={"phase": phase})
        selector = f"workflows.argoproj.io/workflow={self.name}"
        self.api.call("DELETE", self.api.path("workflowtaskresults"), labelSelector=selector)
