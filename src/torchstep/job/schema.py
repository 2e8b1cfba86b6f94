"""The shape of a PyTorchJob, in the OpenAPI subset that Kubernetes uses.

It is the one source for validation, for converting a workflow's text, and for the CRD. Two types
are ours: `quantity` and `int-or-string`.
"""

import json
import pkgutil
from functools import cache

from torchstep.job.problems import Json

KUBEFLOW_OPERATOR = "kubeflow.org/training-operator"

TEXT: Json = {"type": "string"}
BOOLEAN: Json = {"type": "boolean"}


def record(*required: str, **properties: Json) -> Json:
    return {"type": "object", "properties": properties} | (
        {"required": list(required)} if required else {}
    )


def list_of(items: Json) -> Json:
    return {"type": "array", "items": items}


def map_of(values: Json) -> Json:
    return {"type": "object", "additionalProperties": values}


def one_of(*choices: str) -> Json:
    return {"type": "string", "enum": list(choices)}


def count(minimum: int = 0) -> Json:
    return {"type": "integer", "format": "int32", "minimum": minimum}


REPLICA_SPEC = record(
    "template",
    replicas=count(),
    restartPolicy=one_of("Always", "OnFailure", "Never", "ExitCode"),
    template={"$ref": "PodTemplateSpec"},
)

RUN_POLICY = record(
    activeDeadlineSeconds={"type": "integer", "minimum": 0},
    backoffLimit=count(),
    cleanPodPolicy=one_of("None", "Running", "All"),
    managedBy=one_of(KUBEFLOW_OPERATOR, "kueue.x-k8s.io/multikueue"),
    schedulingPolicy=record(
        minAvailable=count(),
        minResources=map_of({"type": "quantity"}),
        priorityClass=TEXT,
        queue=TEXT,
        scheduleTimeoutSeconds=count(),
    ),
    suspend=BOOLEAN,
    ttlSecondsAfterFinished=count(),
)

ELASTIC_POLICY = record(
    maxReplicas=count(1),
    maxRestarts=count(),
    metrics=list_of({"$ref": "MetricSpec"}),
    minReplicas=count(1),
    nProcPerNode=count(1),
    rdzvBackend=TEXT,
    rdzvConf=list_of(record(key=TEXT, value=TEXT)),
    rdzvHost=TEXT,
    rdzvId=TEXT,
    rdzvPort=count(),
    standalone=BOOLEAN,
)

PYTORCH_SPEC = record(
    "pytorchReplicaSpecs",
    elasticPolicy=ELASTIC_POLICY,
    nprocPerNode=TEXT,
    pytorchReplicaSpecs=map_of(REPLICA_SPEC),
    runPolicy=RUN_POLICY,
)


def manifest_schema(spec: Json) -> Json:
    return record(
        "spec",
        apiVersion=TEXT,
        kind=TEXT,
        metadata={"$ref": "ObjectMeta"},
        spec=spec,
        status={"type": "object"},
    )


@cache
def kubernetes_types() -> Json:
    types: Json = json.loads(pkgutil.get_data("torchstep.job", "kubernetes.json") or b"")
    return types


def resolve(schema: Json) -> Json:
    return kubernetes_types()[schema["$ref"]] if "$ref" in schema else schema
