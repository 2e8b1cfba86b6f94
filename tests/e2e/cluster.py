"""Drives a cluster the way a user does: with kubectl, argo and torchstep."""

import contextlib
import json
import secrets
import subprocess
import sys
from pathlib import Path

from tests.support.jobs import manifest
from tests.support.waiting import eventually

EXAMPLES = Path(__file__).parents[2] / "examples"
PATIENCE = 240


class Namespace:
    def __init__(self, image, name=None):
        self.image, self.name = image, name or f"torchstep-e2e-{secrets.token_hex(3)}"

    @contextlib.contextmanager
    def created(self):
        self.kubectl("create", "namespace", self.name)
        try:
            yield self
        finally:
            self.kubectl("delete", "namespace", self.name, "--wait=false")

    @property
    def nodes(self):
        return sorted(node["metadata"]["name"] for node in self.get("nodes")["items"])

    @property
    def steady_node(self):
        """Part of a pod spec. The tests never fail the first node."""
        return {"nodeSelector": {"kubernetes.io/hostname": self.nodes[0]}}

    def has_crd(self, name):
        return bool(self.kubectl("get", "crd", name, "--ignore-not-found"))

    def install_operator(self):
        self.install(
            "operator", "--namespaced", *["--no-crd"] * self.has_crd("pytorchjobs.kubeflow.org")
        )
        patch = json.dumps({"spec": {"template": {"spec": self.steady_node}}})
        if len(self.nodes) > 1:
            self.kubectl("patch", "deployment/torchstep-operator", "-p", patch)
        self.kubectl("rollout", "status", "deployment/torchstep-operator", "--timeout=120s")

    def _call(self, command, given=None, status=0):
        text = given if isinstance(given, str | None) else json.dumps(given)
        end = command.index("--") if "--" in command else len(command)
        command = [*command[:end], "--namespace", self.name, *command[end:]]
        done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode == status, done.stdout[-3000:] + done.stderr
        return done

    def kubectl(self, *words, given=None):
        return self._call(["kubectl", *words], given).stdout

    def argo(self, *words, given=None):
        return self._call(["argo", *words], given).stdout

    def torchstep(self, *words, given=None, status=0):
        return self._call([sys.executable, "-m", "torchstep", *words], given, status)

    def install(self, *words):
        printed = self.torchstep("install", *words, "--image", self.image).stdout
        subprocess.check_output(["kubectl", "apply", "-f", "-"], input=printed, text=True)

    def apply(self, body):
        self.kubectl("apply", "-f", "-", given=body)

    def get(self, *words):
        return json.loads(self.kubectl("get", *words, "-o", "json"))

    def until(self, check):
        return eventually(check, PATIENCE, pause=0.5)

    def demo_job(self):
        words = ("create", "--dry-run=client", "-o", "json", "-f", "-")
        return json.loads(self.kubectl(*words, given=self.example("digits-job.yaml")))

    def example(self, name):
        return (EXAMPLES / name).read_text().replace("example.com/digits:1", self.image)

    def job(self, script, *args, container=None, pod=None, **options):
        """A job whose replicas run a shell script."""
        container = {"image": self.image, "command": ["sh", "-c", script], **(container or {})}
        pod = {"terminationGracePeriodSeconds": 2, **(pod or {})}
        return manifest(*args, container=container, pod=pod, **options)

    def pods(self, selector="training.kubeflow.org/job-name"):
        return {pod["metadata"]["name"]: pod for pod in self.get("pods", "-l", selector)["items"]}

    def running(self, selector="training.kubeflow.org/job-name"):
        """The UIDs of the training pods in which something runs."""
        return {
            pod["metadata"]["uid"]
            for pod in self.pods(selector).values()
            if any("running" in c["state"] for c in pod["status"].get("containerStatuses", ()))
        }

    def ending(self, job):
        def check():
            conditions = self.get("pytorchjob", job).get("status", {}).get("conditions", ())
            return next((c for c in conditions if c["type"] in ("Succeeded", "Failed")), None)

        return self.until(check)


def kubeflow_runs(space):
    deployments = space.get("deployments", "-A", "-l", "control-plane=kubeflow-training-operator")
    return any(each["status"].get("readyReplicas") for each in deployments["items"])
