"""Accounts, rights and the security settings that both installs share."""

from collections.abc import Iterable
from typing import NamedTuple

from torchstep.job.spec.problems import Json

RBAC = "rbac.authorization.k8s.io"
USER_ID = 8737
"""Argo's agent makes the plugin's token readable by this user alone."""

SECURITY_CONTEXT: Json = {
    "allowPrivilegeEscalation": False,
    "capabilities": {"drop": ["ALL"]},
    "readOnlyRootFilesystem": True,
    "runAsNonRoot": True,
    "runAsUser": USER_ID,
    "seccompProfile": {"type": "RuntimeDefault"},
}


class Right(NamedTuple):
    group: str
    resource: str
    verbs: str
    """Separated by spaces."""
    name: str | None = None


def manifest(
    api_version: str, kind: str, name: str, namespace: str | None, **fields: object
) -> Json:
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    labels = {"app.kubernetes.io/part-of": "torchstep"}
    return {
        "apiVersion": api_version,
        "kind": kind,
        "metadata": {**metadata, "labels": labels},
        **fields,
    }


def grant(
    name: str, scope: str | None, rights: Iterable[Right], account: str, account_namespace: str
) -> list[Json]:
    """A role and its binding, in the namespace `scope` or else for the whole cluster."""
    kind = "Role" if scope else "ClusterRole"
    rules = [
        {"apiGroups": [right.group], "resources": [right.resource], "verbs": right.verbs.split()}
        | ({"resourceNames": [right.name]} if right.name else {})
        for right in rights
    ]
    subjects = [{"kind": "ServiceAccount", "name": account, "namespace": account_namespace}]
    role = {"apiGroup": RBAC, "kind": kind, "name": name}
    return [
        manifest(f"{RBAC}/v1", kind, name, scope, rules=rules),
        manifest(f"{RBAC}/v1", f"{kind}Binding", name, scope, roleRef=role, subjects=subjects),
    ]
