"""What a step needs to know of a job that lives on a cluster."""

import json
from typing import NamedTuple

from torchstep.job import marks
from torchstep.job.history import History
from torchstep.job.kinds import Kind
from torchstep.job.model import role_sizes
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
    """Those that are true, the latest last. Every kind's word for success is Succeeded here."""
    history: History | None
    """Our operator's. Kubeflow's keeps none."""

    @classmethod
    def of(cls, kind: Kind, job: Json) -> "JobState":
        metadata, status = job["metadata"], job.get("status") or {}
        labels, annotations = metadata.get("labels") or {}, metadata.get("annotations") or {}
        created_at = parse_time(metadata["creationTimestamp"]) or 0
        policy = dig(job, *kind.policy_path) or {}
        return cls(
            namespace=metadata["namespace"],
            name=metadata["name"],
            uid=metadata["uid"],
            created_at=created_at,
            deleting="deletionTimestamp" in metadata,
            step=labels.get(marks.STEP_ID),
            run=labels.get(marks.RUN_ID),
            keeps_name=annotations.get("torchstep/keep-name") == "true",
            suspended=bool(policy.get("suspend")),
            clean_pod_policy=policy.get("cleanPodPolicy") or "None",
            held_policy=json.loads(annotations.get(marks.HELD_POLICY, "{}")),
            sizes=role_sizes(kind, job.get("spec") or {}),
            started_at=parse_time(status.get("startTime")),
            conditions={
                ("Succeeded" if c["type"] == kind.succeeded else c["type"]): Condition(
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
