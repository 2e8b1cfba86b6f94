"""Finds the training jobs in the files that people write."""
