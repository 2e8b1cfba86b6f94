"""Builders, so that a test states only what differs from a valid job."""

import sys

from torchstep.job.diagnosis.replica import Exit, Replica
from torchstep.job.validation.checks import load_job

PEER_ERROR = "RuntimeError: [gloo/transport/tcp/pair.cc:561] Connection closed by peer"


def role(replicas, policy=None, container=None, pod=None):
    main = {"name": "pytorch", "image": "example.com/train:1", **(container or {})}
    spec = {"replicas": replicas, "template": {"spec": {"containers": [main], **(pod or {})}}}
    return spec | ({"restartPolicy": policy} if policy else {})


def manifest(
    name="fit",
    *,
    master=True,
    workers=2,
    policy=None,
    script=None,
    container=None,
    pod=None,
    settings=None,
    spec=None,
    namespace=None,
    **run_policy,
):
    """`script` is Python for every replica to run. Other keywords go under `runPolicy`."""
    container = ({"command": [sys.executable, "-c", script]} if script else {}) | (container or {})
    roles = {"Master": role(1, policy, container, pod)} if master else {}
    if workers is not None:
        roles["Worker"] = role(workers, policy, container, pod)
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    if settings:
        metadata["annotations"] = {f"torchstep/{key}": value for key, value in settings.items()}
    spec = {"pytorchReplicaSpecs": roles, **(spec or {})}
    spec |= {"runPolicy": run_policy} if run_policy else {}
    return {
        "apiVersion": "kubeflow.org/v1",
        "kind": "PyTorchJob",
        "metadata": metadata,
        "spec": spec,
    }


def job(*args, **kwargs):
    return load_job(manifest(*args, **kwargs))


def workflow(body, kind="Workflow", template=None, **spec):
    train = {"name": "train", "plugin": {"pytorch": body}, **(template or {})}
    spec = {"entrypoint": "train", "templates": [train], **spec}
    return {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": kind,
        "metadata": {"name": "flow"},
        "spec": {"workflowSpec": spec} if kind == "CronWorkflow" else spec,
    }


def exited(name, code, at=100, message="", started_at=0, **exit):
    ending = Exit(code, started_at, at, message, **exit)
    return Replica(name, name, attempt=0, alive=False, exit=ending, failures=int(bool(code)))
