"""A flytekit task type and its connector. flytekit imports this package as a plugin."""

from flytekit.extend import TaskPlugins
from flytekit.extend.backend.base_connector import ConnectorRegistry

from torchstep.flyte.connector import PyTorchConnector
from torchstep.flyte.task import PyTorch, PyTorchTask

__all__ = ["PyTorch"]

TaskPlugins.register_pythontask_plugin(PyTorch, PyTorchTask)
ConnectorRegistry.register(PyTorchConnector())
