"""The executor plugin. Every workflow author can use its rights, so none is cluster-wide."""

from collections.abc import Sequence

import yaml

from torchstep.install.access import SECURITY_CONTEXT, Right, grant, manifest
from torchstep.install.operator import NAME as OPERATOR
from torchstep.install.operator import OWNER_RIGHT
from torchstep.job.spec.kind import Kind
from torchstep.job.spec.problems import Json
from torchstep.kube.resources import INTERMEDIATE_OWNERS, Resource

NAME = "pytorch-executor-plugin"
"""Of the ConfigMap and the account. The Go plugin's are the same, and so are replaced."""
PLUGIN_LABEL = "workflows.argoproj.io/configmap-type"

WORKFLOW_RIGHTS = (
    Right("argoproj.io", "workflows", "get list patch watch"),
    Right("argoproj.io", "workflowtasksets", "list watch"),
    Right("argoproj.io", "workflowtasksets/status", "patch"),
    Right("argoproj.io", "workflowtaskresults", "create delete get list patch watch"),
    # For collectors.
    Right("", "pods", "create get"),
    Right("", "services", "create get"),
)
AGENT_RIGHTS = (
    Right("argoproj.io", "workflowtasksets", "list watch"),
    Right("argoproj.io", "workflowtasksets/status", "patch"),
    Right("argoproj.io", "workflowtaskresults", "create patch"),
)


def job_rights(kinds: Sequence[Kind]) -> list[Right]:
    verbs = "create delete get list patch watch"
    intermediate_owners = (INTERMEDIATE_OWNERS[name] for kind in kinds for name in kind.pod_owners)
    return [
        *dict.fromkeys(Right(Resource.of(kind).group, kind.plural, verbs) for kind in kinds),
        *dict.fromkeys(
            Right(each.group, each.plural, "list watch") for each in intermediate_owners
        ),
        Right("", "pods", "delete list patch watch"),
        Right("", "pods/log", "get"),
        Right("", "events", "list watch"),
    ]


def argo_manifests(
    namespace: str,
    image: str,
    workflow_accounts: Sequence[str],
    job_namespaces: Sequence[str],
    kinds: Sequence[Kind],
) -> list[Json]:
    settings = {
        "sidecar.automountServiceAccountToken": "true",
        "sidecar.container": yaml.safe_dump(_sidecar(image), sort_keys=False),
    }
    plugin = manifest("v1", "ConfigMap", NAME, namespace, data=settings)
    plugin["metadata"]["labels"][PLUGIN_LABEL] = "ExecutorPlugin"
    objects = [manifest("v1", "ServiceAccount", NAME, namespace), _token(NAME, namespace)]
    objects += grant("torchstep-workflows", namespace, WORKFLOW_RIGHTS, NAME, namespace)
    # Named after the plugin's namespace, since plugins from several may share a job namespace.
    for scope in dict.fromkeys([namespace, *job_namespaces]):
        objects += grant(f"torchstep-jobs-{namespace}", scope, job_rights(kinds), NAME, namespace)
    # An operator that serves only its own namespace has to see when a step's workflow is gone.
    for scope in dict.fromkeys(each for each in job_namespaces if each != namespace):
        objects += grant(f"torchstep-owners-{scope}", namespace, [OWNER_RIGHT], OPERATOR, scope)
    for account in dict.fromkeys(workflow_accounts):
        objects.append(_token(account, namespace))
        objects += grant(f"torchstep-agent-{account}", namespace, AGENT_RIGHTS, account, namespace)
    return [*objects, plugin]


def controller_grant(namespace: str, controller_namespace: str, controller: str) -> list[Json]:
    """Argo's own role lacks this, so finished tasks pile up until the task set is too large."""
    rights = [Right("argoproj.io", "workflowtasksets/status", "patch")]
    return grant("torchstep-controller", namespace, rights, controller, controller_namespace)


def _token(account: str, namespace: str) -> Json:
    """Argo mounts this Secret into the agent pod, which hangs without it."""
    name, kind = f"{account}.service-account-token", "kubernetes.io/service-account-token"
    secret = manifest("v1", "Secret", name, namespace, type=kind)
    secret["metadata"]["annotations"] = {"kubernetes.io/service-account.name": account}
    return secret


def _sidecar(image: str) -> Json:
    workflow = {"fieldRef": {"fieldPath": "metadata.labels['workflows.argoproj.io/workflow']"}}
    return {
        "name": NAME,
        "image": image,
        "command": ["torchstep", "argo-plugin"],
        "env": [{"name": "TORCHSTEP_WORKFLOW", "valueFrom": workflow}],
        "ports": [{"containerPort": 3008}],
        # The plugin listens on loopback, where the kubelet's own HTTP probe cannot reach it.
        "livenessProbe": {
            "exec": {"command": ["torchstep", "check-plugin"]},
            "periodSeconds": 20,
            "timeoutSeconds": 15,
            "failureThreshold": 3,
            "terminationGracePeriodSeconds": 5,  # One that is stuck does not answer SIGTERM.
        },
        "resources": {
            # Under pressure, a node evicts last the pods that use no more than they request.
            "requests": {"cpu": "50m", "memory": "384Mi", "ephemeral-storage": "256Mi"},
            "limits": {"cpu": "1", "memory": "384Mi"},
        },
        "securityContext": SECURITY_CONTEXT,
    }
