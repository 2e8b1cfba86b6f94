"""Errors and warnings about a manifest, each with its fix."""
