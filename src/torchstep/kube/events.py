"""What events say of why something has not started. Not everyone may read them."""

from collections.abc import Callable
from typing import NamedTuple

from torchstep.job.spec.problems import Json
from torchstep.kube.cache import Cache
from torchstep.kube.client import Client
from torchstep.kube.resources import EVENTS


class Event(NamedTuple):
    version: int
    subject_uid: str
    subject: tuple[str, str]
    reason: str
    message: str


def _read(event: Json) -> Event:
    subject, is_warning = event["involvedObject"], event.get("type") == "Warning"
    return Event(
        int(event["metadata"]["resourceVersion"]),
        subject.get("uid", ""),
        (subject.get("namespace", ""), subject.get("name", "")),
        event.get("reason", ""),
        event.get("message", "") if is_warning else "",
    )


def watch_events(
    client: Client, namespace: str | None, selector: str, on_change: Callable[[Event], None]
) -> Cache[Event]:
    return Cache(
        client, EVENTS, namespace, _read, on_change, group=_subject_uid, fieldSelector=selector
    )


def _subject_uid(event: Event) -> str:
    return event.subject_uid


def latest(events: Cache[Event], uid: str, reasons: tuple[str, ...]) -> Event | None:
    return max((e for e in events.grouped(uid) if e.reason in reasons), default=None)
