import pytest

from tests.support.proxy import Proxy


@pytest.fixture(autouse=True)
def kubeconfig(monkeypatch, tmp_path):
    """Where `connect` looks. A test reaches no server but the one that it writes there."""
    monkeypatch.setenv("KUBECONFIG", str(path := tmp_path / "kubeconfig"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return path


@pytest.fixture
def proxy(control_plane, api, kubeconfig):
    """Makes `connect` reach the real API server as an administrator, through this proxy."""
    with Proxy(control_plane) as proxy:
        written = control_plane.write_kubeconfig(
            f"{api.namespace}-proxied", control_plane.token, proxy.url, api.namespace
        )
        kubeconfig.write_text(written.read_text())
        yield proxy


@pytest.fixture
def log_in(control_plane, api, kubeconfig):
    """Makes `connect` reach the real API server with a token."""

    def write(token=control_plane.token):
        written = control_plane.write_kubeconfig(f"{api.namespace}-direct", token)
        kubeconfig.write_text(written.read_text())

    return write
