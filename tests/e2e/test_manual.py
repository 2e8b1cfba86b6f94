"""The manual's lines that change a whole cluster, run as they are written."""

import os
import re
import subprocess

import pytest

from tests.e2e.cluster import EXAMPLES, PATIENCE, Namespace, kubeflow_runs
from tests.support.waiting import consistently

pytestmark = pytest.mark.skipif(
    not os.environ.get("TORCHSTEP_E2E_DISPOSABLE"),
    reason="set TORCHSTEP_E2E_DISPOSABLE=1 if the cluster's operator may be replaced",
)

# tests/test_docs.py refuses a kubectl line in any other `sh` block of the manual.
SCRIPTS = {
    "install": ("tasks/install.md", 0),
    "take over": ("tasks/migrating.md", 0),
    "go back": ("tasks/migrating.md", 1),
}


def script_of(name):
    page, number = SCRIPTS[name]
    text = (EXAMPLES.parent / "docs" / page).read_text()
    return re.findall(r"```sh\n(.*?)```", text, re.DOTALL)[number]


@pytest.fixture
def follow(image, tmp_path):
    def run(name):
        command = ["bash", "-e", "-o", "pipefail", "-c", script_of(name).replace("IMAGE", image)]
        subprocess.run(command, cwd=tmp_path, check=True, timeout=PATIENCE)

    return run


def test_installing(follow, image, request):
    team, home = Namespace(image, "team"), Namespace(image, "torchstep")
    if kubeflow_runs(team) or not team.has_crd("workflows.argoproj.io"):
        pytest.skip("this needs a cluster with Argo Workflows and without Kubeflow's operator")
    operator = home.torchstep("install", "operator", "--no-crd", "--image", image).stdout
    request.addfinalizer(lambda: home.kubectl("delete", "namespace", home.name))
    request.addfinalizer(lambda: home.kubectl("delete", "-f", "-", given=operator))
    with team.created():
        follow("install")
        team.kubectl("create", "configmap", "digits-code", "--from-file", EXAMPLES / "digits.py")
        team.argo("submit", "--wait", "-", given=team.example("digits-workflow.yaml"))


def test_taking_over_from_kubeflow_and_the_way_back_restart_nothing(follow, image):
    with Namespace(image).created() as space:
        if not kubeflow_runs(space):
            pytest.skip("the cluster does not run Kubeflow's operator")
        script = "until test -e /tmp/go; do sleep 0.2; done"

        def start(name):
            space.apply(space.job(script, name, workers=1))
            selector = f"training.kubeflow.org/job-name={name}"
            return space.until(lambda: len(uids := space.running(selector)) == 2 and uids)

        def finish(name):
            for pod in ("worker-0", "master-0"):
                space.kubectl("exec", f"{name}-{pod}", "-c", "pytorch", "--", "touch", "/tmp/go")
            assert space.ending(name)["type"] == "Succeeded"

        theirs = start("old") | start("lasting")
        follow("take over")
        uids = theirs | start("new")
        consistently(lambda: space.running() == uids, 3)
        finish("old")
        follow("go back")
        uids |= start("newest")
        for name in ("lasting", "new", "newest"):
            finish(name)
        pods = space.pods().values()
        assert {pod["metadata"]["uid"] for pod in pods} == uids
        assert not any(pod["status"]["containerStatuses"][0]["restartCount"] for pod in pods)
