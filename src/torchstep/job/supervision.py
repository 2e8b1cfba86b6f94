"""Puts the supervisor around a pod's command, and reads its reports as a replica."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from torchstep.job import marks
from torchstep.job.history import History
from torchstep.job.model import Job, Role, is_python
from torchstep.job.problems import Json
from torchstep.job.replica import Exit, Replica

PORT = 23457
_STATES = {"running": 0, "stopping": 1, "exited": 1, "idle": 2}
_CODE, _SCRATCH = "/torchstep/supervisor", "/torchstep/scratch"


class Report(NamedTuple):
    attempt: int
    state: str
    code: int
    started_at: float
    ended_at: float
    silent_for: float
    failures: int
    """In this attempt. There are several only where a replica restarts alone."""
    tail: str

    @property
    def progress(self) -> tuple[int, float, int]:
        """Rises with every change. A supervisor that was restarted has a later `started_at`."""
        return self.attempt, self.started_at, _STATES.get(self.state, 0)

    @property
    def has_succeeded(self) -> bool:
        return self.state == "exited" and self.code == 0


def is_supervised(job: Job, role: Role) -> bool:
    wanted = job.keeps_pods or job.settings.stall_timeout is not None
    return wanted and bool(role.container.get("command"))


def supervised_pod(
    job: Job, role: Role, pod: Json, sources: Mapping[str, str], key_hash: str
) -> Json:
    """A pod from `pod_manifest` with the supervisor, whose files it carries as annotations."""
    metadata, spec = pod["metadata"], pod["spec"]
    names = {path: marks.SOURCE_PREFIX + path.rpartition("/")[2] for path in sources}
    annotations = {names[path]: text for path, text in sources.items()} | {marks.LOCK: key_hash}
    annotations |= {marks.IN_PLACE: "true"} if job.keeps_pods else {}
    files = [
        {"path": path, "fieldRef": {"fieldPath": f"metadata.annotations['{name}']"}}
        for path, name in {**names, "lock": marks.LOCK}.items()
    ]
    volumes = [
        {"name": "torchstep-supervisor", "downwardAPI": {"items": files}},
        {"name": "torchstep-scratch", "emptyDir": {"medium": "Memory"}},
    ]
    settings = {
        "attempt": int(metadata["labels"][marks.ATTEMPT]),
        "in_place": job.keeps_pods,
        "stacks": job.settings.stall_timeout is not None,
        "grace": role.grace,
        "port": PORT,
        "lock": f"{_CODE}/lock",
        "scratch": _SCRATCH,
    }

    def wrapped(container: Json) -> Json:
        if container["name"] != role.container["name"]:
            return container
        python = _interpreter(container["command"][0])
        mounts = [
            {"name": "torchstep-supervisor", "mountPath": _CODE, "readOnly": True},
            {"name": "torchstep-scratch", "mountPath": _SCRATCH},
        ]
        return {
            **container,
            # -E and -S: the user's PYTHONPATH and site hooks are for the user's processes.
            "command": [
                python,
                "-E",
                "-S",
                f"{_CODE}/main.py",
                json.dumps(settings),
                *container["command"],
            ],
            "volumeMounts": [*container.get("volumeMounts", ()), *mounts],
        }

    spec = {
        **spec,
        "containers": list(map(wrapped, spec["containers"])),
        "volumes": [*spec.get("volumes", ()), *volumes],
        # A container that dies whole, as by an out-of-memory kill, must not take its pod along.
        **({"restartPolicy": "OnFailure"} if job.keeps_pods else {}),
    }
    annotated = {**metadata, "annotations": metadata["annotations"] | annotations}
    return {**pod, "metadata": annotated, "spec": spec}


def _interpreter(program: str) -> str:
    return program if is_python(program) else "python3"


def as_reported(replica: Replica, report: Report) -> Replica | None:
    """A pod's replica as its supervisor tells it. None while it is idle: it then counts as gone."""
    replica = replica._replace(attempt=report.attempt, failures=report.failures)
    if replica.loss or replica.unreachable or not replica.running:
        return replica
    if report.state == "idle":
        return None
    if report.state != "exited" or report.has_succeeded:  # Success is the container's to show.
        return replica._replace(running_since=report.started_at, exit=None)
    exit = Exit(report.code, report.started_at, report.ended_at, report.tail)
    # A supervisor without a run has been restarted, and the kubelet knows why.
    has_died = replica.exit and report.started_at == report.ended_at
    return replica._replace(running_since=None, exit=replica.exit if has_died else exit)


def out_of_reach(replica: Replica, attempt: int, past_failures: int) -> Replica:
    """A supervisor that hears nothing leaves restarts to the kubelet, as in an adopted pod."""
    is_current = replica.started and not replica.loss and replica.attempt == attempt
    failures = replica.failures - past_failures
    return replica._replace(attempt=None, failures=failures) if is_current else replica


def with_finished(job: Job, history: History, finished: set[str], present: set[str]) -> History:
    """A Worker that has finished waits in its pod. To lose that pod then is to lose nothing."""
    held = history.held.union(name for name in finished if job.slots[name].rank)
    return history._replace(held=held, done=history.done | (held - present))
