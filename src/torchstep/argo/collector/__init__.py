"""The pod that stores a step's output files and its log. A step that has neither gets none.

In it, our process gathers the files and follows the logs, and Argo's own executor uploads them.
"""
