import itertools
import signal

import pytest
from hypothesis import settings

from tests.support.actors import Kubeflow, Kubelet
from tests.support.cli import Cli
from tests.support.control_plane import ControlPlane, Unavailable

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A background job or `nohup` ignores these, and the commands under test would inherit that.
signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)

_namespaces = (f"test-{number}" for number in itertools.count())


@pytest.fixture(scope="session")
def control_plane(tmp_path_factory):
    try:
        plane = ControlPlane(tmp_path_factory.mktemp("control-plane"))
    except Unavailable as error:
        pytest.skip(f"conda-forge has no kube-apiserver or etcd for this platform: {error}")
    try:
        plane.start()
        yield plane
    finally:
        plane.stop()


@pytest.fixture
def new_namespace(control_plane):
    def create():
        api = control_plane.api(next(_namespaces))
        api.create_namespace(api.namespace)
        return api

    return create


@pytest.fixture
def api(new_namespace):
    """A client for a namespace of the test's own."""
    return new_namespace()


@pytest.fixture
def kubelet(api):
    return Kubelet(api)


@pytest.fixture
def kubeflow(api):
    return Kubeflow(api)


@pytest.fixture
def cli(control_plane, api):
    """torchstep as an administrator whose context names the test's namespace."""
    name = f"{api.namespace}-user"
    cli = Cli(control_plane.write_kubeconfig(name, control_plane.token, namespace=api.namespace))
    yield cli
    for process in cli.started:
        process.kill()
