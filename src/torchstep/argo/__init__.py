"""The Argo Workflows executor plugin."""
