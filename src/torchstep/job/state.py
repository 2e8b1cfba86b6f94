"""What a step needs to know of a job that lives on a cluster."""

import json
from typing import NamedTuple

from torchstep.job import marks
from torchstep.job.history import History
from torchstep.job.kinds import Kind
from torchstep.job.problems import Json, dig
from torchstep.job.units import parse_time


class Condition(NamedTuple):
    message: str
    at: float


class JobState(NamedTuple):
    namespace: str
    name: str
    uid: str
    created_at: float
    deleting: bool
    step: str | None
    run: str | None
    keeps_name: bool
    suspended: bool
    clean_pod_policy: str
    held_policy: Json
    sizes: dict[str, int]
    started_at: float | None
    conditions: dict[str, Condition]
    """Those that are true, the latest last."""
    history: History | None
    """Our operator's. Kubeflow's keeps none."""

    @classmethod
    def of(cls, kind: Kind, job: Json) -> "JobState":
        metadata, status = job["metadata"], job.get("status") or {}
        labels, annotations = metadata.get("labels") or {}, metadata.get("annotations") or {}
        created_at = parse_time(metadata["creationTimestamp"]) or 0
        roles = dig(job, "spec", kind.replicas_field) or {}
        return cls(
            namespace=metadata["namespace"],
            name=metadata["name"],
            uid=metadata["uid"],
            created_at=created_at,
            deleting="deletionTimestamp" in metadata,
            step=labels.get(marks.STEP_ID),
            run=labels.get(marks.RUN_ID),
            keeps_name=annotations.get("torchstep/keep-name") == "true",
            suspended=bool(dig(job, "spec", "runPolicy", "suspend")),
            clean_pod_policy=dig(job, "spec", "runPolicy", "cleanPodPolicy") or "None",
            held_policy=json.loads(annotations.get(marks.HELD_POLICY, "{}")),
            sizes={name: role.get("replicas", 1) for name, role in roles.items()},
            started_at=parse_time(status.get("startTime")),
            conditions={
                c["type"]: Condition(
                    c.get("message", ""), parse_time(c.get("lastTransitionTime")) or created_at
                )
                for c in status.get("conditions") or ()
                if c.get("status") == "True"
            },
            history=stored_history(metadata),
        )

    @property
    def finished(self) -> bool:
        return "Succeeded" in self.conditions or "Failed" in self.conditions


def stored_history(metadata: Json) -> History | None:
    """The annotation starts with the job's UID, so a copy of a job does not inherit its past."""
    uid, _, text = (dig(metadata, "annotations", marks.HISTORY) or "").partition(" ")
    try:
        return History.from_json(text) if uid == metadata["uid"] else None
    except ValueError:
        return None
