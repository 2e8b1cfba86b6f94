"""A kubelet for pods that act out the fate in their `env`."""

import contextlib
import time
from collections import defaultdict

import requests

from tests.support.actors import Kubelet
from tests.support.containers import Container
from tests.support.jobs import PEER_ERROR


class Node:
    def __init__(self, api, proxy):
        self.proxy, self.containers = proxy, {}
        self.api, self.kubelet = api, Kubelet(api)
        self.jobs, self.pods = defaultdict(set), defaultdict(set)
        """By step: the UIDs of all the jobs and the pods that it has had."""
        self._gangs = defaultdict(dict)

    def close(self):
        for container in self.containers.values():
            container.stop()

    def tick(self):
        pods = self.api.list("pods", fieldSelector="status.phase!=Succeeded,status.phase!=Failed")
        for pod in pods:
            # A pod may go, or the API server restart, between the list and the write.
            with contextlib.suppress(AssertionError, TypeError, requests.RequestException):
                self._advance(pod)
        return pods

    def _advance(self, pod):
        metadata, spec = pod["metadata"], pod["spec"]
        name, uid = metadata["name"], metadata["uid"]
        env = {entry["name"]: entry.get("value") for entry in spec["containers"][0]["env"]}
        self.jobs[env["STEP"]].update(
            owner["uid"] for owner in metadata["ownerReferences"] if owner["kind"] == "PyTorchJob"
        )
        self.pods[env["STEP"]].add(uid)
        container = self.containers.get(uid)
        if container and ("deletionTimestamp" in metadata or spec.get("activeDeadlineSeconds")):
            container.stop()
        if "deletionTimestamp" in metadata:
            self.api.delete(f"pods/{name}", gracePeriodSeconds=0, preconditions={"uid": uid})
        elif spec.get("activeDeadlineSeconds"):
            self.kubelet.exit(name, 143)
        elif pod["status"]["phase"] == "Pending":
            if env["FATE"] == "flaky in place" and not container:
                container = self.containers[uid] = Container(pod, env, self.proxy.plane.folder)
                self.proxy.pod_ports[name] = container.port
            self.kubelet.run(name)
        elif container:
            container.project(pod)
            if code := container.process.poll():
                container.start()
            elif code == 0:
                self.kubelet.exit(name, 0, container.message)
        else:  # Like real ranks, the two get going only once both run.
            attempt = metadata["labels"]["operator.torchstep/attempt"]
            gang = self._gangs[env["STEP"], attempt]
            gang.setdefault(name, time.monotonic())
            if len(gang) == 2 and time.monotonic() > max(gang.values()) + 1:
                self._end(name, env, is_first=attempt == "0")

    def _end(self, name, env, is_first):
        fate, is_lead = env["FATE"], env["RANK"] == "0"
        if fate == "fails alone" and is_lead:
            return
        if fate.startswith("fails") or (fate == "flaky" and is_first):
            self.kubelet.exit(name, *((1, PEER_ERROR) if is_lead else (7, "ValueError: fate")))
        elif fate != "endless":
            self.kubelet.exit(name, 0, f'{{"step": "{env["STEP"]}"}}' if is_lead else "")
