import pytest

from tests.support.argo import Flow, Plugin, install_plugin


@pytest.fixture
def plugin(control_plane, api):
    plugin = Plugin(install_plugin(control_plane, api)).start()
    yield plugin
    plugin.kill()
    assert "Traceback" not in plugin.log, plugin.log


@pytest.fixture
def flow(api, plugin):
    return Flow(api, plugin)
