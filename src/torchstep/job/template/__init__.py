"""What an Argo template, and the workflow around it, mean for the job under `plugin.pytorch`."""
