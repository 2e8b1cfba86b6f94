"""The manifests that install torchstep on a cluster."""
