"""The labels and annotations that torchstep keeps on live objects. Never rename one."""

STEP_ID = "step.torchstep/id"
"""Label on a job: the hash of the identity of the step that it belongs to."""
RUN_ID = "step.torchstep/run"
"""Label on a job: the UID of the workflow that its step is part of."""
TASK_ID = "step.torchstep/task"
"""Label on a job and its pods: the hash of what all attempts of a pipeline's task share."""
HELD_POLICY = "step.torchstep/held-policy"
"""Annotation on a job: the `runPolicy` fields to restore once its result is recorded."""
HISTORY = "operator.torchstep/history"
"""Annotation on a job: what our operator remembers of it."""
ATTEMPT = "operator.torchstep/attempt"
"""Label on a pod: the attempt that our operator made it for."""
SCOPE = "operator.torchstep/namespace"
"""Annotation on the operator's lease: the namespace that it serves, or empty for all."""
INTERRUPTED = "pod.torchstep/interrupted"
"""Annotation on a pod: it was stopped before its program had ended."""
LOCK = "supervisor.torchstep/lock"
"""Annotation on a supervised pod: the hash of the key that its supervisor obeys."""
IN_PLACE = "supervisor.torchstep/in-place"
"""Annotation on a supervised pod: its supervisor outlives the command, and waits for orders."""
SOURCE_PREFIX = "supervisor.torchstep/"
"""Annotations on a supervised pod: the supervisor's files."""


def is_mark(key: str) -> bool:
    return ".torchstep/" in key
