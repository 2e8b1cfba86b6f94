"""The shapes that we check against, as a JSON Schema for editors."""

from collections.abc import Sequence

from torchstep.job.spec.kind import Kind
from torchstep.job.spec.problems import Json
from torchstep.job.spec.schema import manifest_schema, resolve


def editor_schema(kinds: Sequence[Kind]) -> Json:
    """Documents of other kinds pass, so that it can be applied to a whole folder."""
    found: Json = {}
    cases = []
    for kind in kinds:
        header = {"kind": {"const": kind.name}, "apiVersion": {"const": kind.api_version}}
        shape = _translated(manifest_schema(kind.spec_schema), found)
        cases.append({"if": {"properties": header, "required": list(header)}, "then": shape})
    dialect = "http://json-schema.org/draft-07/schema#"
    return {"$schema": dialect, "allOf": cases, "definitions": found}


def _translated(schema: Json, found: Json) -> Json:
    if name := schema.get("$ref"):
        if name not in found:
            found[name] = _translated(resolve(schema), found)
        return {"$ref": f"#/definitions/{name}"}
    either = schema["type"] in ("quantity", "int-or-string")
    shape: Json = {key: schema[key] for key in ("required", "minimum") if key in schema}
    # Kubernetes reads null, and an empty choice, as an omitted field.
    shape["type"] = ["integer", "string", "null"] if either else [schema["type"], "null"]
    if "enum" in schema:
        shape["enum"] = [*schema["enum"], *([] if "" in schema["enum"] else [""]), None]
    for key in ("items", "additionalProperties"):
        if key in schema:
            shape[key] = _translated(schema[key], found)
    if "properties" in schema:
        shape["properties"] = {k: _translated(v, found) for k, v in schema["properties"].items()}
        shape["additionalProperties"] = False
    return shape
