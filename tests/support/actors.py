"""The test moves objects' status itself, in place of a kubelet and of Kubeflow's operator."""

import hashlib
import time

from torchstep.job.spec.units import format_time


def stamp(ago=0):
    return format_time(time.time() - ago)


def pod_address(name):
    return "127.{}.{}.{}".format(*hashlib.sha256(name.encode()).digest())


class Kubelet:
    def __init__(self, api):
        self.api = api

    def bind(self, pod):
        if not self.api.get(f"pods/{pod}")["spec"].get("nodeName"):
            binding = {"metadata": {"name": pod}, "target": {"name": "node"}}
            self.api.call("POST", self.api.path(f"pods/{pod}/binding"), binding)

    def report(self, pod, phase, state, **container):
        self.bind(pod)
        status = {"name": "pytorch", "image": "", "imageID": "", "ready": "running" in state}
        status |= {"restartCount": 0, "state": state, **container}
        address = {"podIP": pod_address(pod), "podIPs": [{"ip": pod_address(pod)}]}
        body = {"status": {"phase": phase, "containerStatuses": [status], **address}}
        self.api.patch(f"pods/{pod}/status", body)

    def run(self, *pods):
        for pod in pods:
            self.report(pod, "Running", {"running": {"startedAt": stamp()}})

    def exit(self, pod, code, message="", *, phase=None, ago=0, **ending):
        state = {"terminated": terminated(code, message, ago=ago, **ending)}
        self.report(pod, phase or ("Failed" if code else "Succeeded"), state)

    def wait(self, pod, reason, message=""):
        self.report(pod, "Pending", {"waiting": {"reason": reason, "message": message}})

    def condition(self, pod, kind, status, reason, message=""):
        condition = {"type": kind, "status": status, "reason": reason, "message": message}
        conditions = [{**condition, "lastTransitionTime": stamp()}]
        self.api.patch(f"pods/{pod}/status", {"status": {"conditions": conditions}})

    def reap(self):
        """Let the pods that are being deleted go."""
        for pod in self.api.list("pods"):
            if "deletionTimestamp" in (metadata := pod["metadata"]):
                options = {"gracePeriodSeconds": 0, "preconditions": {"uid": metadata["uid"]}}
                self.api.send("DELETE", self.api.path(f"pods/{metadata['name']}"), options)


def terminated(code, message="", *, ago=0, ran=5, **more):
    times = {"startedAt": stamp(ago + ran), "finishedAt": stamp(ago)}
    return {"exitCode": code, "message": message, **times, **more}


class Kubeflow:
    """Writes what Kubeflow's operator would."""

    def __init__(self, api):
        self.api = api

    def set_condition(self, job, kind, message="", **status):
        def condition(kind, message):
            fields = {"type": kind, "status": "True", "reason": f"PyTorchJob{kind}"}
            return {**fields, "message": message, "lastTransitionTime": stamp()}

        conditions = [condition("Created", f"PyTorchJob {job} is created.")]
        conditions += [condition(kind, message)] if kind != "Created" else []
        status = {"conditions": conditions, "startTime": stamp(), **status}
        self.api.patch(f"pytorchjobs/{job}/status", {"status": status})

    def create_pods(self, name):
        job, created = self.api.get(f"pytorchjobs/{name}"), []
        owner = {key: job[key] for key in ("apiVersion", "kind")}
        owner |= {"name": name, "uid": job["metadata"]["uid"], "controller": True}
        for role, spec in job["spec"]["pytorchReplicaSpecs"].items():
            for index in range(spec.get("replicas", 1)):
                ours = {"job-name": name, "replica-type": role.lower(), "replica-index": str(index)}
                labels = {f"training.kubeflow.org/{key}": value for key, value in ours.items()}
                labels |= spec["template"].get("metadata", {}).get("labels", {})
                created.append(f"{name}-{role.lower()}-{index}")
                metadata = {"name": created[-1], "labels": labels, "ownerReferences": [owner]}
                policy = spec.get("restartPolicy", "OnFailure").replace("ExitCode", "Never")
                pod = {**spec["template"]["spec"], "restartPolicy": policy}
                self.api.create(
                    {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": pod}
                )
        self.set_condition(name, "Created")
        return created

    def warn(self, subject, reason, message):
        involved = {"kind": subject["kind"]}
        involved |= {key: subject["metadata"][key] for key in ("name", "namespace", "uid")}
        event = {
            "involvedObject": involved,
            "type": "Warning",
            "reason": reason,
            "message": message,
        }
        metadata = {"generateName": "event-"}
        self.api.create({"apiVersion": "v1", "kind": "Event", "metadata": metadata, **event})
