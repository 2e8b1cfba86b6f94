"""Print the shapes of the Kubernetes types that a job embeds, as KUBECONFIG's cluster serves them.

python scripts/kubernetes_schema.py > src/torchstep/job/spec/kubernetes.json
"""

import json
import subprocess

ROOTS = {"api/v1": "PodTemplateSpec", "apis/autoscaling/v2": "MetricSpec"}
SCALARS = {
    "Quantity": {"type": "quantity"},
    "IntOrString": {"type": "int-or-string"},
    "Time": {"type": "string"},
    "FieldsV1": {"type": "object"},
}


def served(path):
    return json.loads(subprocess.check_output(["kubectl", "get", "--raw", path]))


def shape(node, known, found):
    """Keep what validation needs, and add every type referred to to `found`."""
    if reference := node.get("allOf", [node])[0].get("$ref"):
        name = reference.rpartition(".")[2]
        if name in SCALARS:
            return SCALARS[name]
        if name not in found:
            found[name] = shape(known[name], known, found)
        return {"$ref": name}
    kept = {key: node[key] for key in ("type", "enum", "required") if key in node}
    if node.get("format") == "int32":
        kept["format"] = "int32"
    for key in ("items", "additionalProperties"):
        if key in node:
            kept[key] = shape(node[key], known, found)
    if "properties" in node:
        kept["properties"] = {k: shape(v, known, found) for k, v in node["properties"].items()}
    return kept


def main():
    version = served("/version")["gitVersion"]
    found = {"$comment": f"From the OpenAPI document of Kubernetes {version} (Apache-2.0)."}
    for group, root in ROOTS.items():
        schemas = served(f"/openapi/v3/{group}")["components"]["schemas"]
        shape({"$ref": root}, {k.rpartition(".")[2]: v for k, v in schemas.items()}, found)
    rows = (f"{json.dumps(k)}:{json.dumps(found[k], separators=(',', ':'))}" for k in sorted(found))
    print("{\n" + ",\n".join(rows) + "\n}")


if __name__ == "__main__":
    main()
