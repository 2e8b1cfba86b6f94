"""Tests against the cluster that KUBECONFIG names, in namespaces of their own."""

import os
import shutil

import pytest

from tests.e2e.cluster import EXAMPLES, Namespace, kubeflow_runs
from tests.e2e.store import Store


@pytest.fixture(scope="session")
def image():
    if not (os.environ.get("KUBECONFIG") and os.environ.get("TORCHSTEP_E2E_IMAGE")):
        pytest.skip("set KUBECONFIG, and TORCHSTEP_E2E_IMAGE to an image with torchstep[demo]")
    return os.environ["TORCHSTEP_E2E_IMAGE"]


@pytest.fixture(scope="session")
def shared(image):
    """A namespace with an operator: Kubeflow's if the cluster runs it, or else ours."""
    with Namespace(image).created() as space:
        if not kubeflow_runs(space):
            space.install_operator()
        space.kubectl("create", "configmap", "digits-code", "--from-file", EXAMPLES / "digits.py")
        yield space


@pytest.fixture
def cluster(shared):
    yield shared
    shared.kubectl("delete", "pytorchjobs", "--all", "--wait=false")


@pytest.fixture
def ours(cluster):
    if kubeflow_runs(cluster):
        pytest.skip("this is about our operator, and the cluster runs Kubeflow's")
    return cluster


@pytest.fixture(scope="session")
def with_plugin(shared):
    if not shared.has_crd("workflows.argoproj.io"):
        pytest.skip("the cluster has no Argo Workflows")
    if not shutil.which("argo"):
        pytest.skip("the argo command is not on PATH")
    shared.install("argo")


@pytest.fixture
def argo(with_plugin, cluster):
    yield cluster
    cluster.kubectl("delete", "workflows", "--all", "--wait=false")


@pytest.fixture(scope="session")
def with_store(with_plugin, shared):
    return Store(shared).deployed()


@pytest.fixture
def store(with_store, argo):
    return with_store


@pytest.fixture
def no_operator(argo, ours):
    with Namespace(argo.image).created() as space:
        space.install("argo")
        yield space
