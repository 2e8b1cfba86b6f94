"""What KFP's backend gives a task: its rights, and its command with the placeholder filled in."""

import json

from google.protobuf import json_format

ACCOUNT = "pipeline-runner"
OUTPUT_FILE = "/tmp/kfp_outputs/output_metadata.json"


def runner_rights():
    """Those of `pipeline-runner`'s that could matter. It has none on events or leases."""
    header = {"apiVersion": "rbac.authorization.k8s.io/v1", "metadata": {"name": ACCOUNT}}
    granted = {"": ["pods", "pods/log"], "batch": ["jobs"], "kubeflow.org": ["*"]}
    rules = [{"apiGroups": [g], "resources": r, "verbs": ["*"]} for g, r in granted.items()]
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": ACCOUNT}
    subjects = [{"kind": "ServiceAccount", "name": ACCOUNT}]
    return [
        {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": ACCOUNT}},
        {**header, "kind": "Role", "rules": rules},
        {**header, "kind": "RoleBinding", "roleRef": role, "subjects": subjects},
    ]


def artifacts(**uris):
    def artifact(name):
        kind = {"schemaTitle": "system.Metrics" if name == "metrics" else "system.Artifact"}
        return {"name": name, "type": kind, "uri": uris[name]}

    return {name: {"artifacts": [artifact(name)]} for name in uris}


def compiled_command(component, parameters, outputs, inputs=None, output_file=OUTPUT_FILE):
    """`outputs` and `inputs` are the URIs of artifacts, by name."""
    (executor,) = json_format.MessageToDict(component.pipeline_spec.deployment_spec)[
        "executors"
    ].values()
    executor_input = {
        "inputs": {"parameterValues": parameters, "artifacts": artifacts(**inputs or {})},
        "outputs": {"artifacts": artifacts(**outputs), "outputFile": str(output_file)},
    }
    words = [*executor["container"]["command"], *executor["container"].get("args", ())]
    return [json.dumps(executor_input) if word == "{{$}}" else word for word in words]
