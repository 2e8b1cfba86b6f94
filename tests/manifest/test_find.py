import json

import pytest
import yaml
from hypothesis import given, settings

from tests.support.damage import damaged
from tests.support.jobs import manifest, workflow
from torchstep.manifest.documents import BadInput
from torchstep.manifest.find import read_job

BODY = manifest(container={"args": ["naïve 🙂"]})
TEXT = yaml.safe_dump(BODY, allow_unicode=True)
LISTED = {**BODY, "status": {"conditions": [{"type": "Succeeded"}]}}


def read(source, **options):
    data = source if isinstance(source, bytes) else yaml.safe_dump(source).encode()
    return read_job([(data, "f.yaml")], **options).job


def args(source, **options):
    return read(source, **options).lead.role.container["args"]


def using(*words):
    return manifest(container={"args": list(words)})


def parameters(**values):
    return {"parameters": [{"name": name, "value": value} for name, value in values.items()]}


FORMS = {
    "anchors": TEXT.encode(),
    "json": json.dumps(BODY).encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 json": json.dumps(BODY, ensure_ascii=False).encode("utf-16"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "documents": f"---\nkind: Secret\n---\n{TEXT}---\n# nothing\n".encode(),
    "list": {"apiVersion": "v1", "kind": "List", "items": [{"kind": "Pod"}, LISTED]},
    "workflow": workflow(BODY),
    "workflow template": workflow(BODY, "WorkflowTemplate"),
    "cron workflow": workflow(BODY, "CronWorkflow"),
    "no header": workflow({"spec": BODY["spec"]}),
    "resource": workflow(None, templates=[{"name": "a", "resource": {"manifest": TEXT}}]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_job(form):
    assert read(FORMS[form]).spec == BODY["spec"]


def test_one_of_several_is_picked_by_name():
    templates = [{"name": name, "plugin": {"pytorch": using(name)}} for name in ("one", "two")]
    flow = workflow(None, templates=[*templates, {"name": "other", "plugin": {"slack": {}}}])
    assert args(flow, template="two") == ["two"]
    with pytest.raises(BadInput, match="--template: one, two"):
        read(flow)
    with pytest.raises(BadInput, match="Write two"):
        read(flow, template="twoo")


def test_where_a_parameter_comes_from():
    body = using("{{inputs.parameters.a}}", "{{ inputs.parameters.b }}", "{{workflow.name}} {{x}}")
    flow = workflow(body, template={"inputs": parameters(a=1, b=2)}, arguments=parameters(a="3"))
    assert args(flow) == ["3", "2", "flow {{x}}"]
    assert args(flow, parameters={"b": 'say: "hi"\n'})[1] == 'say: "hi"\n'
    with pytest.raises(BadInput, match="there is no parameter c"):
        read(flow, parameters={"c": "1"})


def called_with(value):
    flow = workflow(
        using("{{=inputs.parameters['lr']}}"),
        template={"inputs": parameters(lr="default")},
        arguments=parameters(rate="0.1"),
        entrypoint="main",
    )
    step = {"name": "step", "template": "train", "arguments": parameters(lr=value)}
    flow["spec"]["templates"].append({"name": "main", "steps": [[step]]})
    return flow


def test_a_callers_argument_is_followed():
    flow = called_with("{{workflow.parameters.rate}}")
    assert (args(flow), args(flow, parameters={"rate": "5"})) == (["0.1"], ["5"])


@pytest.mark.parametrize("value", ["{{item}}", "{{steps.a.outputs.result}}"])
def test_what_only_the_graph_knows_must_be_given(value):
    with pytest.raises(BadInput, match=r"args\[0\].* Pass -p lr=VALUE"):
        read(called_with(value))
    assert args(called_with(value), parameters={"lr": "7"}) == ["7"]


def test_a_long_chain_of_parameters_is_refused():
    chain = {f"p{n}": f"{{{{workflow.parameters.p{n + 1}}}}}" for n in range(500)}
    with pytest.raises(BadInput, match="defined by one another"):
        read(workflow(using(chain["p0"]), arguments=parameters(**chain)))


def test_an_expression_in_a_variable_is_not_quoted():
    body = manifest(container={"env": [{"name": "KEY", "value": "{{=lower('hush')}}"}]})
    with pytest.raises(BadInput, match="only Argo can evaluate its expression"):
        read(workflow(body))


def test_a_fault_inside_a_resource_manifest_has_the_files_line():
    lines = ["kind: Workflow", "spec:", "  templates:", "  - resource:", "      manifest: |"]
    lines += [f"        {line}" for line in TEXT.replace("replicas: 2", "replica: 2").splitlines()]
    number = next(n for n, line in enumerate(lines, 1) if "replica: 2" in line)
    with pytest.raises(BadInput, match=f"f.yaml:{number}: .*Write replicas"):
        read("\n".join(lines).encode())


RICH = called_with("{{workflow.parameters.rate}}")
RICH["spec"] |= {"volumes": [{"name": "v"}], "volumeClaimTemplates": [{"metadata": {}}]}


@settings(max_examples=1000)
@given(damaged(RICH))
def test_any_damage_to_a_workflow_is_refused_or_harmless(flow):
    try:
        assert read(json.dumps(flow).encode()).slots
    except BadInput as error:
        assert error.findings


def test_an_inline_template_is_found_under_its_steps_name():
    inline = {"inputs": parameters(k=1e5), "plugin": {"pytorch": using("{{inputs.parameters.k}}")}}
    flow = workflow(None, templates=[{"name": "a", "steps": [[{"name": "b", "inline": inline}]]}])
    assert args(flow, template="b") == ["100000"]
