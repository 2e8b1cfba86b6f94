"""The operator. It has no rights on Secrets, and cannot enter a pod."""

from torchstep.install.access import SECURITY_CONTEXT, Right, grant, manifest
from torchstep.install.crd import pytorchjob_crd
from torchstep.job.render.scheduling import GangScheduler
from torchstep.job.spec.problems import Json

NAME = "torchstep-operator"
METRICS_PORT = 8080
_MANAGE = "create delete get list patch watch"
OWNER_RIGHT = Right("argoproj.io", "workflowtaskresults", "list watch")
"""To stop a job whose workflow, in another namespace, has ended."""
_JOB_RIGHTS = (
    OWNER_RIGHT,
    Right("kubeflow.org", "pytorchjobs", "delete list patch watch"),
    Right("kubeflow.org", "pytorchjobs/status", "patch"),
    Right("kubeflow.org", "pytorchjobs/finalizers", "update"),  # For blockOwnerDeletion.
    Right("", "pods", _MANAGE),
    Right("", "pods/log", "get"),
    Right("", "pods/proxy", "get"),  # To reach the supervisors.
    Right("", "services", "create delete get list watch"),
    Right("", "events", "create list watch"),
    Right("autoscaling", "horizontalpodautoscalers", _MANAGE),
)
_LEASE_RIGHTS = (
    Right("coordination.k8s.io", "leases", "create"),
    Right("coordination.k8s.io", "leases", "get patch", NAME),
)


def operator_manifests(
    namespace: str, image: str, *, namespaced: bool, scheduler: GangScheduler | None, crd: bool
) -> list[Json]:
    rights, arguments = list(_JOB_RIGHTS), ["--address=0.0.0.0", f"--port={METRICS_PORT}"]
    if namespaced:
        arguments.append(f"--namespace={namespace}")
    if scheduler:
        rights.append(Right(scheduler.api_version.partition("/")[0], "podgroups", _MANAGE))
        arguments.append(f"--gang-scheduler-name={scheduler.name}")
    return [
        *([pytorchjob_crd()] if crd else []),
        manifest("v1", "ServiceAccount", NAME, namespace),
        *grant(NAME, namespace if namespaced else None, rights, NAME, namespace),
        *grant(f"{NAME}-lease", namespace, _LEASE_RIGHTS, NAME, namespace),
        manifest("apps/v1", "Deployment", NAME, namespace, spec=_deployment(image, arguments)),
    ]


def _deployment(image: str, arguments: list[str]) -> Json:
    labels = {"app.kubernetes.io/name": NAME}
    container = {
        "name": "operator",
        "image": image,
        "command": ["torchstep", "operator"],
        "args": arguments,
        "ports": [{"name": "metrics", "containerPort": METRICS_PORT}],
        "livenessProbe": {"httpGet": {"path": "/healthz", "port": "metrics"}, "timeoutSeconds": 10},
        "readinessProbe": {"httpGet": {"path": "/readyz", "port": "metrics"}, "timeoutSeconds": 10},
        "resources": {"requests": {"cpu": "100m", "memory": "192Mi"}, "limits": {"memory": "1Gi"}},
        "securityContext": SECURITY_CONTEXT,
    }
    scraping = {"prometheus.io/scrape": "true", "prometheus.io/port": str(METRICS_PORT)}
    return {
        "replicas": 1,
        "selector": {"matchLabels": labels},
        "template": {
            "metadata": {"labels": labels, "annotations": scraping},
            "spec": {"serviceAccountName": NAME, "containers": [container]},
        },
    }
