"""The operator as a process, under the rights that `torchstep install` prints."""

import requests

from tests.support.server import Server
from tests.support.waiting import eventually
from torchstep.install.operator import NAME, operator_manifests


def install_operator(control_plane, api, scheduler=None, url=None):
    options = {"namespaced": True, "scheduler": scheduler, "crd": False}
    for item in operator_manifests(api.namespace, "example.com/torchstep:1", **options):
        api.create(item)
    name, token = f"{api.namespace}-operator", api.token_of(NAME)
    return control_plane.write_kubeconfig(name, token, url)


class Operator(Server):
    def __init__(self, kubeconfig, api, *arguments):
        super().__init__(kubeconfig)
        self.api, self.arguments = api, arguments

    def start(self):
        return super().start("operator", "--namespace", self.api.namespace, *self.arguments)

    def restart(self):
        """SIGKILL, without the wait for the lease to lapse."""
        self.kill()
        self.api.send("DELETE", self.api.path(f"leases/{NAME}"))
        return self.start()

    def fetch(self, path):
        return requests.get(f"http://127.0.0.1:{self.port}{path}", timeout=30)

    @property
    def leads(self):
        return "torchstep_operator_leading 1.0" in self.fetch("/metrics").text


class LiveJob:
    def __init__(self, api, body):
        self.api, self.name = api, body["metadata"]["name"]
        self.uid = api.create(body)["metadata"]["uid"]

    @property
    def status(self):
        return self.api.get(f"pytorchjobs/{self.name}").get("status", {})

    @property
    def conditions(self):
        return {condition["type"]: condition for condition in self.status.get("conditions", ())}

    def reaches(self, kind, text="", timeout=20):
        def check():
            conditions = self.conditions
            assert conditions.get(kind, {}).get("status") == "True", conditions
            assert text in conditions[kind]["message"], conditions[kind]["message"]
            return conditions[kind]

        return eventually(check, timeout)

    def pods(self, **labels):
        labels["training.kubeflow.org/job-name"] = self.name
        selector = ",".join(f"{key}={value}" for key, value in labels.items())
        return {
            pod["metadata"]["name"]: pod for pod in self.api.list("pods", labelSelector=selector)
        }

    def has_pods(self, count, attempt=0, timeout=20):
        def check():
            pods = self.pods(**{"operator.torchstep/attempt": attempt})
            assert len(pods) == count
            return sorted(pods)

        return eventually(check, timeout)

    def uids(self):
        return {name: pod["metadata"]["uid"] for name, pod in self.pods().items()}

    def events(self):
        return self.api.list("events", fieldSelector=f"involvedObject.uid={self.uid}")

    def edit(self, **spec):
        self.api.patch(f"pytorchjobs/{self.name}", {"spec": spec})
