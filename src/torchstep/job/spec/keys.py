"""The labels and annotations that torchstep keeps on live objects. Never rename one."""

STEP_ID = "step.torchstep/id"
"""Label on a job: the hash of the identity of the step that it belongs to."""
RUN_ID = "step.torchstep/run"
"""Label on a job: the UID of the workflow that its step is part of."""
TASK_ID = "step.torchstep/task"
"""Label on a job and its pods: the hash of what all attempts of a pipeline's task share."""
HELD_POLICY = "step.torchstep/held-policy"
"""Annotation on a job: the `runPolicy` fields to restore once its result is recorded."""
RESIZING = "step.torchstep/resizing"
"""Annotation on a job: its step has suspended it, and resumes it once the old pods are gone."""
PROBE = "step.torchstep/probe"
"""Annotation on a job: its step asks whether our operator is alive, which then removes it."""
HISTORY = "operator.torchstep/history"
"""Annotation on a job: what our operator remembers of it."""
ATTEMPT = "operator.torchstep/attempt"
"""Label on a pod: the attempt that our operator made it for, or last started in it."""
SCOPE = "operator.torchstep/namespace"
"""Annotation on the operator's lease: the namespace that it serves, or empty for all."""
INTERRUPTED = "pod.torchstep/interrupted"
"""Annotation on a pod: it was stopped before its program had ended."""
WORLD_SIZE = "pod.torchstep/world-size"
"""Annotation on a pod of a step's job without a Master: the value of its WORLD_SIZE."""
LOCK = "supervisor.torchstep/lock"
"""Annotation on a supervised pod: the hash of the key that its supervisor obeys.

Until it is set, the supervisor opens no port.
"""
IN_PLACE = "supervisor.torchstep/in-place"
"""Annotation on a supervised pod: its supervisor outlives the command, and waits for orders."""
PAST_FAILURES = "supervisor.torchstep/past-failures"
"""Annotation on a supervised pod: how often its container died in earlier attempts."""
PROGRAM = "supervisor.torchstep/program"
"""Annotation on a supervised pod: the supervisor, as one file of Python."""
STARTER = "supervisor.torchstep/starter"
"""Annotation on a supervised pod: the shell script that finds a Python for the supervisor."""


def is_torchstep_key(key: str) -> bool:
    return ".torchstep/" in key
