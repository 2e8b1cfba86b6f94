"""The CustomResourceDefinition for PyTorchJob, made from the schema that we check against."""

from torchstep.job.kinds import PYTORCH
from torchstep.job.spec.kind import NAME_LIMIT
from torchstep.job.spec.problems import Json
from torchstep.job.spec.schema import TEXT, count, list_of, map_of, record, resolve

_TIME: Json = {"type": "string", "format": "date-time"}
_INT_OR_STRING: Json = {
    "anyOf": [{"type": "integer"}, {"type": "string"}],
    "x-kubernetes-int-or-string": True,
}
_QUANTITY = r"^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$"
_STATUS = record(
    completionTime=_TIME,
    conditions=list_of(
        record(
            "type",
            "status",
            lastTransitionTime=_TIME,
            lastUpdateTime=_TIME,
            message=TEXT,
            reason=TEXT,
            status=TEXT,
            type=TEXT,
        )
    ),
    lastReconcileTime=_TIME,
    replicaStatuses=map_of(
        record(active=count(), failed=count(), selector=TEXT, succeeded=count())
    ),
    startTime=_TIME,
)
_EMBEDDED_METADATA = record(
    annotations=map_of(TEXT),
    finalizers=list_of(TEXT),
    labels=map_of(TEXT),
    name=TEXT,
    namespace=TEXT,
)


def pytorchjob_crd() -> Json:
    group, version = PYTORCH.api_version.split("/")
    schema = record("spec", apiVersion=TEXT, kind=TEXT, metadata={"type": "object"})
    schema["properties"] |= {"spec": _spec(), "status": _STATUS}
    name = "self.metadata.name"
    schema["x-kubernetes-validations"] = [
        _rule(
            f"size({name}) <= {NAME_LIMIT} && {name}.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')",
            f"the name must be a DNS-1035 label of at most {NAME_LIMIT} characters",
        )
    ]
    worker = ".spec.pytorchReplicaSpecs.Worker"
    served = {
        "name": version,
        "served": True,
        "storage": True,
        "schema": {"openAPIV3Schema": schema},
        "subresources": {
            "status": {},
            "scale": {
                "specReplicasPath": f"{worker}.replicas",
                "statusReplicasPath": ".status.replicaStatuses.Worker.active",
                "labelSelectorPath": ".status.replicaStatuses.Worker.selector",
            },
        },
        "additionalPrinterColumns": [
            {"name": "State", "type": "string", "jsonPath": ".status.conditions[-1:].type"},
            {"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"},
        ],
    }
    names = {"kind": PYTORCH.name, "plural": PYTORCH.plural, "singular": PYTORCH.name.lower()}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{PYTORCH.plural}.{group}"},
        "spec": {"group": group, "scope": "Namespaced", "names": names, "versions": [served]},
    }


def _spec() -> Json:
    """The rules of Kubeflow's webhook, in CEL."""
    spec = _structural(PYTORCH.spec_schema)
    fields = spec["properties"]
    roles = fields[PYTORCH.replicas_field]
    roles["maxProperties"] = len(PYTORCH.roles)
    roles["x-kubernetes-validations"] = [
        _rule("self.all(r, r in ['Master', 'Worker'])", "the roles are Master and Worker"),
        _rule("size(self) > 0", "a job needs a Master or a Worker"),
        _rule(
            "!('Master' in self) || !has(self.Master.replicas) || self.Master.replicas == 1",
            "a job has one Master",
        ),
    ]
    role = roles["additionalProperties"]["properties"]
    role["replicas"]["minimum"] = 1
    role["template"]["required"] = ["spec"]
    containers = role["template"]["properties"]["spec"]["properties"]["containers"]
    containers["maxItems"] = 100  # CEL refuses rules over lists without a bound.
    containers["items"]["required"] = ["name", "image"]
    containers["x-kubernetes-validations"] = [
        _rule("self.exists(c, c.name == 'pytorch')", "one container must be named pytorch")
    ]
    policy = fields["runPolicy"]["properties"]
    policy["suspend"]["default"] = False
    queue = policy["schedulingPolicy"]["properties"]["queue"]
    queue["x-kubernetes-validations"] = [_rule("self == oldSelf", "queue is immutable")]
    manager = "(has({0}.runPolicy) && has({0}.runPolicy.managedBy) ? {0}.runPolicy.managedBy : '')"
    spec["x-kubernetes-validations"] = [
        _rule(f"{manager.format('self')} == {manager.format('oldSelf')}", "managedBy is immutable"),
        _rule(
            "!has(self.elasticPolicy) || 'Worker' in self.pytorchReplicaSpecs",
            "an elastic job needs Workers",
        ),
        _rule(
            "!has(self.nprocPerNode) || !has(self.elasticPolicy)"
            " || !has(self.elasticPolicy.nProcPerNode)",
            "elasticPolicy.nProcPerNode cannot accompany nprocPerNode",
        ),
    ]
    return spec


def _rule(rule: str, message: str) -> Json:
    return {"rule": rule, "message": message}


def _structural(schema: Json) -> Json:
    """A copy with references written out, which is the only form a CRD takes."""
    is_kubernetes = "$ref" in schema
    schema = dict(_EMBEDDED_METADATA if schema.get("$ref") == "ObjectMeta" else resolve(schema))
    if schema["type"] in ("quantity", "int-or-string"):
        return _INT_OR_STRING | ({"pattern": _QUANTITY} if schema["type"] == "quantity" else {})
    for key in schema.keys() & {"items", "additionalProperties"}:
        schema[key] = _structural(schema[key])
    if "properties" in schema:
        schema["properties"] = {k: _structural(v) for k, v in schema["properties"].items()}
        if is_kubernetes:  # The pod API judges its own choices, and may know newer ones.
            for field in schema["properties"].values():
                field.pop("enum", None)
    return schema
