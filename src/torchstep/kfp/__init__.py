"""Components for Kubeflow Pipelines. Defining a pipeline needs the SDK; running one does not."""

from torchstep.kfp.components import distributed, launcher

__all__ = ["distributed", "launcher"]
