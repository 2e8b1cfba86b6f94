"""The PyTorchJob operator: it carries out the lifecycle's decisions with pods."""
