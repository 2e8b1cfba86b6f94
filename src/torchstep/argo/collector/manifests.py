"""A collector's pod and Service."""

from torchstep.argo.collector.plan import ARGO, PLAN_VARIABLE, PORT, UNITED, Plan, place_of
from torchstep.argo.collector.pod_state import COLLECTOR, UPLOADER
from torchstep.argo.executor import (
    ARGO_FOLDER,
    MAIN_FILES,
    TOKEN_FOLDER,
    Agent,
    as_variable,
    executor_container,
    image_of,
)
from torchstep.argo.objects import Workflow
from torchstep.job.spec import keys
from torchstep.job.spec.problems import Json
from torchstep.job.spec.records import encode
from torchstep.job.template.context import StepContext, mappings
from torchstep.job.template.merging import merged
from torchstep.job.template.pod_settings import patch_for, split_metadata
from torchstep.kube.resources import PODS, SERVICES

_FROM_AGENT = (
    *("nodeSelector", "affinity", "tolerations", "schedulerName", "priorityClassName"),
    *("securityContext", "imagePullSecrets", "hostAliases", "dnsPolicy", "dnsConfig"),
)
"""The workflow's settings. The template's would put the pod on a GPU node."""
_RESOURCES = {
    "requests": {"cpu": "50m", "memory": "128Mi"},
    "limits": {"cpu": "2", "memory": "1Gi"},
}
_UPLOAD_MEMORY = {"resources": {"limits": {"memory": "3Gi"}}}
_VOLUME, _FOLDER = "files", "/files"


def service_manifest(step_id: str, anchor: Json) -> Json:
    spec = {"selector": {keys.COLLECTOR: step_id}, "ports": [{"name": "tcp-files", "port": PORT}]}
    return SERVICES.new({"name": anchor["name"], "ownerReferences": [anchor]}, spec=spec)


def pod_manifest(
    plan: Plan, context: StepContext, workflow: Workflow, agent: Agent, anchor: Json, location: Json
) -> Json:
    """`anchor` refers to the task result that owns the pod, and to which the uploader reports."""
    token = agent.token_volume
    common = {
        "resources": _RESOURCES,
        "securityContext": agent.plugin.get("securityContext", {}),
        "terminationMessagePolicy": "FallbackToLogsOnError",
    }
    credentials = {"name": token["name"], "mountPath": TOKEN_FOLDER, "readOnly": True}
    collector = {
        "name": COLLECTOR,
        **image_of(agent.plugin),
        "command": ["torchstep", "argo-collector", _FOLDER],
        "env": [{"name": PLAN_VARIABLE, "value": as_variable(encode(plan))}],
        "volumeMounts": [credentials, {"name": _VOLUME, "mountPath": _FOLDER}],
        **common,
    }
    variables = {
        "ARGO_NODE_ID": anchor["name"],
        "ARGO_WORKFLOW_NAME": workflow.name,
        "ARGO_WORKFLOW_UID": workflow.uid,
        # Argo 4.1 takes 528 MiB for each thread, and twice that between two files. A smaller part
        # size would shrink that, but cut very large files short.
        "ARTIFACT_S3_UPLOAD_THREADS": "2",
        "GOMEMLIMIT": "1200MiB",
    }
    template = _upload_template(plan, context.template, location)
    uploader, secrets = executor_container(agent, UPLOADER, ["wait"], template, variables)
    folders = {ARGO: ARGO_FOLDER, UNITED: MAIN_FILES, "tmp": "/tmp"}
    uploader["volumeMounts"] += [
        credentials,
        *({"name": _VOLUME, "subPath": part, "mountPath": at} for part, at in folders.items()),
    ]
    # A cloud's store may know the step by its account or its metadata.
    account = context.template.get("serviceAccountName") or agent.spec.get("serviceAccountName")
    spec = {
        **{field: agent.spec[field] for field in _FROM_AGENT if field in agent.spec},
        "restartPolicy": "Never",
        "serviceAccountName": account,
        "automountServiceAccountToken": False,
        "enableServiceLinks": False,
        "containers": [
            collector,
            merged(patch_for(context, "wait"), merged(_UPLOAD_MEMORY, uploader | common)),
        ],
        "volumes": [token, {"name": _VOLUME, "emptyDir": {}}, *secrets],
    }
    labels = {keys.COLLECTOR: plan.step_id, keys.RUN_ID: workflow.uid}
    metadata = {"name": plan.pod_name, "labels": labels, "ownerReferences": [anchor]}
    return PODS.new(merged(metadata, split_metadata(context)[1]), spec=spec)


def _upload_template(plan: Plan, template: Json, location: Json) -> Json:
    """All is optional here: the plugin can say better what is missing."""
    declared = {each["name"]: each for each in mappings(template, "outputs", "artifacts")}
    artifacts, parameters, mounts = [], [], []
    for number, output in enumerate(plan.outputs):
        path = place_of(number, output)
        mounts.append({"name": _VOLUME, "mountPath": path})
        if output.is_parameter:
            parameters.append({"name": output.name, "valueFrom": {"path": path, "default": ""}})
        else:
            artifacts.append({**declared[output.name], "path": path, "optional": True})
    return {
        "container": {"volumeMounts": mounts},
        "outputs": {"artifacts": artifacts, "parameters": parameters},
        "archiveLocation": {**location, "archiveLogs": plan.keeps_log},
    }
