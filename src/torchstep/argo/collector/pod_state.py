"""Reads a collector pod."""

import json
from typing import NamedTuple

from torchstep.argo.collector.plan import Report
from torchstep.job.diagnosis.replica import Wait
from torchstep.job.diagnosis.results import Outcome
from torchstep.job.diagnosis.verdict import Verdict
from torchstep.job.spec import keys
from torchstep.job.spec.problems import Json, dig
from torchstep.job.spec.records import decode, encode
from torchstep.kube.pod_status import is_unreachable, wait_of

COLLECTOR, UPLOADER = "collector", "uploader"
_QUOTED = 600


class CollectorPod(NamedTuple):
    name: str
    uid: str
    step: str
    number: int
    """How many pods its step had before this one."""
    is_serving: bool
    wait: Wait | None
    loss: str
    """Why it is of no more use, if it is not."""
    outcome: Outcome | None
    """What it has been told of its job."""
    report: Report | None
    """Set once the upload is over."""
    upload_error: str

    @classmethod
    def of(cls, pod: Json) -> "CollectorPod":
        metadata, status = pod["metadata"], pod.get("status") or {}
        states = {each["name"]: each["state"] for each in status.get("containerStatuses", ())}
        ours, argos = (dig(states, name, "terminated") for name in (COLLECTOR, UPLOADER))
        told = dig(metadata, "annotations", keys.OUTCOME)
        is_done = bool(ours and argos and not ours["exitCode"] and not _is_taken_away(pod, argos))
        return cls(
            name=metadata["name"],
            uid=metadata["uid"],
            step=metadata["labels"][keys.COLLECTOR],
            number=int(metadata["name"].rpartition("-")[2]),
            is_serving=all(dig(states, name, "running") for name in (COLLECTOR, UPLOADER)),
            wait=wait_of(pod),
            loss="" if is_done else _loss(pod, ours, None if told else argos),
            outcome=_read_outcome(told) if told else None,
            report=decode(Report, json.loads(ours["message"])) if is_done else None,
            upload_error=_last_words(argos) if argos and argos["exitCode"] else "",
        )


def outcome_annotation(outcome: Outcome) -> Json:
    return {keys.OUTCOME: json.dumps({**encode(outcome), "results": outcome.results})}


def _read_outcome(text: str) -> Outcome:
    told = json.loads(text)
    return Outcome(told["job_name"], decode(Verdict, told["verdict"]), told["results"])


def _is_taken_away(pod: Json, uploader: Json) -> bool:
    return bool(uploader["exitCode"] and (dig(pod, "status", "reason") or _is_leaving(pod)))


def _is_leaving(pod: Json) -> bool:
    return "deletionTimestamp" in pod["metadata"]


def _loss(pod: Json, ours: Json | None, early_uploader: Json | None) -> str:
    status = pod.get("status") or {}
    if is_unreachable(pod):
        return f"its node {pod['spec']['nodeName']} does not answer"
    if status.get("reason"):
        return f"{status['reason']}: {status.get('message', '')[:_QUOTED]}"
    if _is_leaving(pod):
        return "it was deleted"
    if ours and ours["exitCode"]:
        return _last_words(ours)
    if early_uploader and not ours:
        return _last_words(early_uploader)
    return "it has failed" if status.get("phase") == "Failed" else ""


def _last_words(ended: Json) -> str:
    """A store's error may have several lines, and a traceback has its point at the end."""
    message = ended.get("message", "").strip()
    said = message.rpartition("\n")[2] if "Traceback" in message else " ".join(message.split())
    said = said[:_QUOTED].rstrip(".; ")
    return said or f"{ended.get('reason', 'it ended')} with code {ended['exitCode']}"
