"""The API resources that we use."""

from typing import NamedTuple

from torchstep.job.kinds import Kind
from torchstep.job.problems import Json


class Resource(NamedTuple):
    api_version: str
    plural: str
    kind: str

    @classmethod
    def of(cls, kind: Kind) -> "Resource":
        return cls(kind.api_version, kind.plural, kind.name)

    def path(self, namespace: str | None, *rest: str) -> str:
        root = "/apis" if "/" in self.api_version else "/api"
        scope = ("namespaces", namespace) if namespace else ()
        return "/".join((root, self.api_version, *scope, self.plural, *rest))

    def new(self, metadata: Json, **fields: object) -> Json:
        return {"apiVersion": self.api_version, "kind": self.kind, "metadata": metadata, **fields}

    def reference(self, name: str, uid: str) -> Json:
        return {"apiVersion": self.api_version, "kind": self.kind, "name": name, "uid": uid}


PODS = Resource("v1", "pods", "Pod")
SERVICES = Resource("v1", "services", "Service")
EVENTS = Resource("v1", "events", "Event")
