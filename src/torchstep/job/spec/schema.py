"""The shape of each kind of job, in the OpenAPI subset that Kubernetes uses.

It is the one source for validation, for converting a workflow's text, and for the CRD. Two types
are ours: `quantity` and `int-or-string`.
"""

import json
import pkgutil
from functools import cache

from torchstep.job.spec.problems import Json

KUBEFLOW_OPERATOR = "kubeflow.org/training-operator"
MPI_OPERATOR = "kubeflow.org/mpi-operator"
TRAINER = "trainer.kubeflow.org/trainjob-controller"
MULTIKUEUE = "kueue.x-k8s.io/multikueue"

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
    managedBy=one_of(KUBEFLOW_OPERATOR, MULTIKUEUE),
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


def _spec(replicas_field: str, **fields: Json) -> Json:
    roles = {replicas_field: map_of(REPLICA_SPEC)}
    return record(replicas_field, **({"runPolicy": RUN_POLICY} | roles | fields))


def _changed(schema: Json, **fields: Json) -> Json:
    return schema | {"properties": schema["properties"] | fields}


TF_SPEC = _spec("tfReplicaSpecs", enableDynamicWorker=BOOLEAN, successPolicy=one_of("AllWorkers"))
XGBOOST_SPEC = _spec("xgbReplicaSpecs")
JAX_SPEC = _spec("jaxReplicaSpecs")
MX_SPEC = _spec("mxReplicaSpecs", jobMode=one_of("MXTrain", "MXTune"))
MX_SPEC["required"].append("jobMode")
PADDLE_SPEC = _spec(
    "paddleReplicaSpecs",
    elasticPolicy=record(
        **{
            field: ELASTIC_POLICY["properties"][field]
            for field in ("maxReplicas", "maxRestarts", "metrics", "minReplicas")
        }
    ),
)
MPI_V1_SPEC = _spec(
    "mpiReplicaSpecs",
    cleanPodPolicy=RUN_POLICY["properties"]["cleanPodPolicy"],
    mainContainer=TEXT,
    slotsPerWorker=count(),
)
MPI_V2_SPEC = _spec(
    "mpiReplicaSpecs",
    launcherCreationPolicy=one_of("AtStartup", "WaitForWorkersReady"),
    mpiImplementation=one_of("OpenMPI", "Intel", "MPICH"),
    mpiReplicaSpecs=map_of(_changed(REPLICA_SPEC, restartPolicy=one_of("Never", "OnFailure"))),
    runLauncherAsWorker=BOOLEAN,
    runPolicy=_changed(RUN_POLICY, managedBy=one_of(MPI_OPERATOR, MULTIKUEUE)),
    slotsPerWorker=count(),
    sshAuthMountPath=TEXT,
)

_ENV = list_of({"$ref": "EnvVar"})
_METADATA: Json = {"$ref": "ObjectMeta"}
_INITIALIZER = record(env=_ENV, secretRef=record(name=TEXT), storageUri=TEXT)
_CONTAINER_PATCH = record(
    "name",
    env=_ENV,
    name=TEXT,
    securityContext={"$ref": "SecurityContext"},
    volumeMounts=list_of({"$ref": "VolumeMount"}),
)
_POD_PATCH = record(
    affinity={"$ref": "Affinity"},
    containers=list_of(_CONTAINER_PATCH),
    imagePullSecrets=list_of({"$ref": "LocalObjectReference"}),
    initContainers=list_of(_CONTAINER_PATCH),
    nodeSelector=map_of(TEXT),
    schedulingGates=list_of({"$ref": "PodSchedulingGate"}),
    securityContext={"$ref": "PodSecurityContext"},
    serviceAccountName=TEXT,
    terminationGracePeriodSeconds={"type": "integer", "minimum": 0},
    tolerations=list_of({"$ref": "Toleration"}),
    volumes=list_of({"$ref": "Volume"}),
)


def _templated(spec: Json) -> Json:
    return record(template=record(metadata=_METADATA, spec=spec))


_JOB_PATCH = _changed(_templated(_templated(_POD_PATCH)), name=TEXT) | {"required": ["name"]}
TRAIN_SPEC = record(
    "runtimeRef",
    activeDeadlineSeconds={"type": "integer", "minimum": 1},
    # These three are Trainer 2.1's, under the same apiVersion.
    annotations=map_of(TEXT),
    labels=map_of(TEXT),
    podTemplateOverrides=list_of({"type": "object"}),
    initializer=record(dataset=_INITIALIZER, model=_INITIALIZER),
    managedBy=one_of(TRAINER, MULTIKUEUE),
    runtimePatches=list_of(
        record(
            "manager",
            manager=TEXT,
            time=TEXT,
            trainingRuntimeSpec=_templated(record(replicatedJobs=list_of(_JOB_PATCH))),
        )
    ),
    runtimeRef=record("name", apiGroup=TEXT, kind=TEXT, name=TEXT),
    suspend=BOOLEAN,
    trainer=record(
        args=list_of(TEXT),
        command=list_of(TEXT),
        env=_ENV,
        image=TEXT,
        numNodes=count(),
        numProcPerNode={"type": "int-or-string"},
        resourcesPerNode={"$ref": "ResourceRequirements"},
    ),
)


def manifest_schema(spec: Json) -> Json:
    return record(
        "spec",
        apiVersion=TEXT,
        kind=TEXT,
        metadata=_METADATA,
        spec=spec,
        status={"type": "object"},
    )


@cache
def kubernetes_types() -> Json:
    types: Json = json.loads(pkgutil.get_data("torchstep.job.spec", "kubernetes.json") or b"")
    return types


def resolve(schema: Json) -> Json:
    return kubernetes_types()[schema["$ref"]] if "$ref" in schema else schema
