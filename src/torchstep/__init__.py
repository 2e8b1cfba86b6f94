"""Distributed PyTorch training as a workflow step."""
