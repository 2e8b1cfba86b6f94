"""Runs Argo's own executor, which has a driver for every store, in pods that Argo did not make.

`argoexec init` and `argoexec wait` are internal to Argo, so each supported release is tested.
"""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from torchstep.job.spec.problems import Json

TOKEN_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount"
ARGO_FOLDER, MAIN_FILES = "/var/run/argo", "/mainctrfs"
_NO_DEADLINE = "0001-01-01T00:00:00Z"


class Agent(NamedTuple):
    """The pod that we run in. It shows which images, and which place, suit the workflow."""

    metadata: Json
    spec: Json

    @property
    def plugin(self) -> Json:
        containers = self.spec["containers"]
        words = ((c, [*c.get("command", ()), *c.get("args", ())]) for c in containers)
        return dict(next((c for c, said in words if "argo-plugin" in said), containers[0]))

    @property
    def executor(self) -> Json:
        """Argo runs its agent, the last container, from the executor's image."""
        return dict(next(c for c in self.spec["containers"] if c["name"] == "main"))

    @property
    def token_volume(self) -> Json:
        """The plugin's credentials."""
        name = next(
            m["name"] for m in self.plugin["volumeMounts"] if m["mountPath"] == TOKEN_FOLDER
        )
        return dict(next(volume for volume in self.spec["volumes"] if volume["name"] == name))


def image_of(container: Json) -> Json:
    return {key: container[key] for key in ("image", "imagePullPolicy") if key in container}


def executor_container(
    agent: Agent, name: str, words: list[str], template: Json, variables: dict[str, str]
) -> tuple[Json, list[Json]]:
    """The container that acts on a template's artifacts, and the volumes of their Secrets."""
    secrets: dict[str, set[str]] = {}
    for secret, key in _secrets_in(template):
        secrets.setdefault(secret, set()).add(key)
    volumes, mounts = [], []
    for number, (secret, keys) in enumerate(secrets.items()):
        volume, items = f"torchstep-secret-{number}", [{"key": k, "path": k} for k in sorted(keys)]
        volumes.append({"name": volume, "secret": {"secretName": secret, "items": items}})
        mounts.append({"name": volume, "mountPath": f"/argo/secret/{secret}", "readOnly": True})
    variables = {"ARGO_TEMPLATE": as_variable(template), "ARGO_DEADLINE": _NO_DEADLINE, **variables}
    own_name = {"name": "ARGO_POD_NAME", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}
    container = {
        "name": name,
        **image_of(agent.executor),
        "command": ["argoexec", *words, "--loglevel=warn"],
        "env": [own_name, *({"name": key, "value": value} for key, value in variables.items())],
        "volumeMounts": mounts,
        "terminationMessagePolicy": "FallbackToLogsOnError",
    }
    return container, volumes


def as_variable(value: object) -> str:
    """JSON in which Kubernetes finds no `$(NAME)` to expand."""
    return json.dumps(value, ensure_ascii=False).replace("$", "\\u0024")


def _secrets_in(value: Any) -> Iterator[tuple[str, str]]:
    for field, part in value.items() if isinstance(value, dict) else ():
        if field.endswith("Secret") and isinstance(part, dict):
            yield from [(part["name"], part["key"])] if part.get("name") and part.get("key") else ()
        else:
            for item in part if isinstance(part, list) else [part]:
                yield from _secrets_in(item)
