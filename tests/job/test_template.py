"""What an Argo template and its workflow mean for the job."""

import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.damage import damaged
from tests.support.jobs import manifest, workflow
from torchstep.job.template.artifacts import outputs
from torchstep.job.template.fields import TEMPLATE_FIELDS
from torchstep.job.template.merging import merged
from torchstep.job.template.pod_settings import WORKFLOW_SETTINGS
from torchstep.manifest.documents import BadInput
from torchstep.manifest.find import read_job
from torchstep.manifest.lint import lint

PYTHON = {"command": ["python", "train.py"]}
TRAIN_JOB = {"kind": "TrainJob", "spec": {"runtimeRef": {"name": "torch"}}}


def read(*documents, **options):
    return read_job([(json.dumps(each).encode(), "f") for each in documents], **options)


def pod_of(body=None, caller=None, **options):
    flow = workflow(body or manifest(), **options)
    if caller:
        steps = [[{"name": "it", "template": "train"}]]
        flow["spec"]["templates"].append({"name": "main", "steps": steps, **caller})
    return read(flow).job.lead.role.pod


def errors(flow):
    findings = lint(json.dumps(flow).encode(), "f")
    return [str(f.problem) for f in findings if f.problem.rule in ("template-field", "artifact")]


def test_placement_comes_whole_from_the_nearest_that_has_it():
    own, template, caller, flow = ({"nodeSelector": {name: "1"}} for name in "abcd")
    assert pod_of(manifest(pod=own), caller, template=template, **flow)["nodeSelector"] == {
        "a": "1"
    }
    assert pod_of(None, caller, template=template, **flow)["nodeSelector"] == {"b": "1"}
    assert pod_of(None, caller, **flow)["nodeSelector"] == {"c": "1"}
    assert pod_of(**flow)["nodeSelector"] == {"d": "1"}
    assert pod_of(templateDefaults=template, **flow)["nodeSelector"] == {"b": "1"}


def test_a_patch_wins_over_settings_and_the_manifest_over_both():
    def patch(memory, **fields):
        main = {"name": "main", "resources": {"limits": {"memory": memory, "cpu": "3"}}}
        return json.dumps({"containers": [main, {"name": "wait"}], **fields})

    own = manifest(container={"resources": {"limits": {"cpu": "1"}}})
    template = {"podSpecPatch": patch("2Gi", schedulerName="patched"), "schedulerName": "set"}
    pod = pod_of(
        own, template=template, podSpecPatch=patch("1Gi", dnsPolicy=None), dnsPolicy="None"
    )
    (main,) = pod["containers"]
    assert main["resources"] == {"limits": {"cpu": "1", "memory": "2Gi"}}
    assert (pod["schedulerName"], pod.get("dnsPolicy")) == ("patched", None)


def test_aliases_and_pull_secrets_add_up():
    def alias(*names):
        return {"hostAliases": [{"ip": "192.0.2.1", "hostnames": list(names)}]}

    own = manifest(pod={**alias("a"), "imagePullSecrets": [{"name": "own"}]})
    pod = pod_of(own, template=alias("b"), **alias("c", "a"), imagePullSecrets=[{"name": "flow"}])
    assert pod["hostAliases"] == alias("a", "b", "c")["hostAliases"]
    assert pod["imagePullSecrets"] == [{"name": "own"}, {"name": "flow"}]


def test_a_queues_label_and_our_settings_go_on_the_job():
    labels = {"kueue.x-k8s.io/queue-name": "gpus", "team": "vision"}
    template = {"metadata": {"annotations": {"torchstep/stall-timeout": "1m"}}}
    job = read(workflow(manifest(), template=template, podMetadata={"labels": labels})).job
    assert job.metadata["labels"] == {"kueue.x-k8s.io/queue-name": "gpus"}
    assert job.lead.role.template["metadata"] == {"labels": {"team": "vision"}}
    assert job.settings.stall_timeout == 60


def test_the_workflows_account_stays_in_its_namespace():
    assert pod_of(serviceAccountName="flow")["serviceAccountName"] == "flow"
    assert "serviceAccountName" not in pod_of(
        manifest(namespace="other"), serviceAccountName="flow"
    )


def test_ranks_on_the_hosts_network_still_find_each_other():
    assert pod_of(hostNetwork=True)["dnsPolicy"] == "ClusterFirstWithHostNet"


def test_a_sidecar_ends_with_the_training_and_may_mirror_its_mounts():
    mounts = [{"name": "work", "mountPath": "/work"}]
    template = {"sidecars": [{"name": "board", "image": "b:1", "mirrorVolumeMounts": True}]}
    volumes = [{"name": "work", "emptyDir": {}}]
    pod = pod_of(manifest(container={"volumeMounts": mounts}), template=template, volumes=volumes)
    sidecar = {"name": "board", "image": "b:1", "restartPolicy": "Always", "volumeMounts": mounts}
    assert (pod["initContainers"], pod["volumes"]) == ([sidecar], volumes)


def artifact(side, **fields):
    return {side: {"artifacts": [{"name": "a", "path": "/a", **fields}]}}


@pytest.mark.parametrize(
    ("body", "template", "words"),
    [
        (None, {"daemon": True}, "daemon: a training job cannot"),
        (None, {"nodeSelecter": {"a": "b"}}, "nodeSelector"),
        (None, {"container": {"image": "a"}}, "one body"),
        (None, {"retryStrategy": {"affinity": {"nodeAntiAffinity": {}}}}, "which nodes"),
        (None, {"podSpecPatch": "a: [b"}, "patch cannot be read"),
        (None, {"podSpecPatch": "volumes: [{name: a, $patch: delete}]"}, "$patch"),
        (None, artifact("inputs", path=None), "names no file"),
        (None, artifact("inputs", path="data"), "not absolute"),
        (None, artifact("outputs", git={"repo": "r"}), "cannot write to git"),
        (None, artifact("outputs", plugin={"name": "p"}), "artifact plugins"),
        (
            None,
            {"outputs": {"parameters": [{"name": "a", "valueFrom": {"jsonPath": "x"}}]}},
            "jsonPath",
        ),
        (manifest(), artifact("outputs"), "entry point as command"),
        (
            manifest(container=PYTHON, settings={"supervise": "false"}),
            artifact("outputs"),
            "turns it off",
        ),
        (TRAIN_JOB, artifact("inputs"), "no pod template"),
        (TRAIN_JOB, {"tolerations": [{"operator": "Exists"}]}, "no pod template"),
    ],
)
def test_what_cannot_take_effect_is_refused_by_lint_and_by_run(body, template, words):
    flow = workflow(body or manifest(container=PYTHON), template=template)
    (found,) = errors(flow)
    assert words in found
    with pytest.raises(BadInput) as refusal:
        read(flow)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("source", "mount", "is_shared"),
    [
        ({"persistentVolumeClaim": {"claimName": "c"}}, {}, True),
        ({"persistentVolumeClaim": {"claimName": "c"}}, {"subPathExpr": "$(RANK)"}, False),
        ({"hostPath": {"path": "/scratch"}}, {}, False),
        ({"emptyDir": {}}, {}, False),
    ],
)
def test_which_outputs_are_on_a_shared_volume(source, mount, is_shared):
    container = {**PYTHON, "volumeMounts": [{"name": "v", "mountPath": "/v", **mount}]}
    body = manifest(container=container, pod={"volumes": [{"name": "v", **source}]})
    declared = [{"name": "in", "path": "/v/out"}, {"name": "beside", "path": "/v2"}]
    found = read(workflow(body, template={"outputs": {"artifacts": declared}}))
    assert [each.is_shared for each in outputs(found.template, found.job)] == [is_shared, False]


def test_a_template_ref_is_followed_with_the_callers_arguments_and_volumes():
    mounts = [{"name": "data", "mountPath": "/data"}]
    body = manifest(container={"args": ["{{inputs.parameters.rate}}"], "volumeMounts": mounts})
    given = {"parameters": [{"name": "rate"}], "artifacts": [{"name": "code", "path": "/code"}]}
    library = workflow(body, "WorkflowTemplate", {"inputs": given})
    arguments = {
        "parameters": [{"name": "rate", "value": "0.1"}],
        "artifacts": [{"name": "code", "raw": {"data": "{{workflow.name}}"}}],
    }
    call = {
        "name": "it",
        "templateRef": {"name": "flow", "template": "train"},
        "arguments": arguments,
    }
    caller = workflow(None, volumes=[{"name": "data", "emptyDir": {}}], entrypoint="main")
    caller["spec"]["templates"] = [{"name": "main", "dag": {"tasks": [call]}}]
    caller["metadata"]["name"] = "caller"
    for found in (read(caller, library), read(library, caller)):
        assert found.job.lead.role.container["args"] == ["0.1"]
        assert found.template["inputs"]["artifacts"][0]["raw"] == {"data": "caller"}
    with pytest.raises(BadInput, match="Also give the file that has the WorkflowTemplate flow"):
        read(caller)
    alone = read(library, parameters={"rate": "1"}, local_volumes=["data"])
    assert [volume["name"] for volume in alone.job.lead.role.pod["volumes"]] == ["data"]


def test_a_workflow_template_ref_is_followed():
    body = manifest(container={"args": ["{{workflow.parameters.a}}{{workflow.parameters.b}}"]})
    defaults = {"parameters": [{"name": "a", "value": "1"}, {"name": "b", "value": "2"}]}
    library = workflow(body, "ClusterWorkflowTemplate", arguments=defaults)
    reference = {"name": "flow", "clusterScope": True}
    spec = {
        "workflowTemplateRef": reference,
        "arguments": {"parameters": [{"name": "b", "value": "3"}]},
    }
    assert read({**workflow(None), "spec": spec}, library).job.lead.role.container["args"] == ["13"]


parts = st.dictionaries(
    st.sampled_from(["env", "containers", "nodeSelector"]),
    st.lists(st.sampled_from("abc"), unique=True).map(lambda names: [{"name": n} for n in names]),
)


@given(parts, parts)
def test_merging_keeps_the_winners_items_in_their_places_and_repeats_none(winner, other):
    both = merged(winner, other)
    assert all(both[field][: len(items)] == items for field, items in winner.items())
    assert all(len({item["name"] for item in items}) == len(items) for items in both.values())
    assert merged(both, other) == both


RICH = workflow(
    manifest(container=PYTHON, workers=None),
    template={
        "inputs": {"artifacts": [{"name": "a", "path": "/a", "raw": {"data": "x"}}]},
        "outputs": {
            "artifacts": [{"name": "b", "path": "/b"}],
            "parameters": [{"name": "c", "valueFrom": {"path": "/c"}}],
        },
        "metadata": {"labels": {"a": "b"}},
        "sidecars": [{"name": "s", "image": "s:1", "mirrorVolumeMounts": True}],
        "podSpecPatch": "containers: [{name: main}]",
    },
    podMetadata={"annotations": {"a": "b"}},
    hostAliases=[{"ip": "192.0.2.1", "hostnames": ["a"]}],
    templateDefaults={"nodeSelector": {"a": "b"}},
)


@settings(max_examples=300)
@given(damaged(RICH))
def test_a_damaged_template_is_read_or_refused(flow):
    lint(json.dumps(flow).encode(), "f")
    with contextlib.suppress(BadInput):
        assert read(flow).job.roles


def test_the_manual_has_every_field():
    page = (Path(__file__).parents[2] / "docs/reference/argo-fields.md").read_text()
    assert not [f for f in (*TEMPLATE_FIELDS, *WORKFLOW_SETTINGS) if f"`{f}`" not in page]


def test_a_workflow_adds_to_the_settings_of_its_template():
    library = workflow(manifest(), "WorkflowTemplate", nodeSelector={"gpu": "a", "zone": "1"})
    spec = {"workflowTemplateRef": {"name": "flow"}, "nodeSelector": {"zone": "2"}}
    pod = read({**workflow(None), "spec": spec}, library).job.lead.role.pod
    assert pod["nodeSelector"] == {"gpu": "a", "zone": "2"}


def test_a_patch_reaches_a_sidecar_and_defaults_supply_a_volume():
    patch = "containers: [{name: board, volumeMounts: [{name: logs, mountPath: /logs}]}]"
    template = {"sidecars": [{"name": "board", "image": "b:1"}], "podSpecPatch": patch}
    pod = pod_of(
        template=template, templateDefaults={"volumes": [{"name": "logs", "emptyDir": {}}]}
    )
    assert [len(pod[field]) for field in ("containers", "initContainers", "volumes")] == [1, 1, 1]


def test_an_artifact_that_is_handed_round_in_a_circle_is_linted():
    given = {"inputs": {"artifacts": [{"name": "d", "path": "/d"}]}}
    passed = {"artifacts": [{"name": "d", "from": "{{inputs.artifacts.d}}"}]}

    def calling(name, *others):
        steps = [[{"name": each, "template": each, "arguments": passed}] for each in others]
        return {"name": name, "steps": steps, **given}

    flow = workflow(manifest(), template=given, podSpecPatch="priority: {{=1 + 1}}")
    flow["spec"]["templates"] += [calling("round", "train", "decide"), calling("decide", "round")]
    (found,) = errors(flow)
    assert "only Argo can evaluate" in found
