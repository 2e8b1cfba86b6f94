"""Applies a workflow's `podGC` to a job's pods. Argo collects only the pods that it has made."""

import math
from collections.abc import Mapping
from functools import partial

from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import Json, dig
from torchstep.job.spec.units import parse_duration
from torchstep.kube.errors import persistently
from torchstep.kube.resources import PODS
from torchstep.step.state import JobState
from torchstep.step.watch import JobWatch


def strategy_for(pod_gc: Json, job: Job) -> str:
    """Empty if `podGC` does not select the job's pods, or the job has a TTL of its own."""
    labels = dig(job.lead.role.template, "metadata", "labels") or {}
    is_selected = _selects(pod_gc.get("labelSelector") or {}, labels)
    return str(pod_gc.get("strategy", "")) if is_selected and job.ttl is None else ""


async def collect_pods(watch: JobWatch, job: JobState, pod_gc: Json) -> None:
    live = watch.jobs.get(job.namespace, job.name)
    if not live or live.uid != job.uid or live.deleting:  # A cancelled job has left its pods.
        path, selector = PODS.path(job.namespace), f"{watch.kind.labels.job}={job.name}"
        left = await persistently(partial(watch.client.get, path, labelSelector=selector))
        for metadata in (pod["metadata"] for pod in left["items"] if not job.keeps_name):
            await watch.client.delete(f"{path}/{metadata['name']}", metadata["uid"])
    elif (delay := pod_gc.get("deleteDelayDuration")) and watch.kind.has_pod_templates():
        # The operator does the waiting, since we may be gone by then.
        ended_at = max((each.at for each in live.conditions.values()), default=watch.clock.now())
        ttl = math.ceil(watch.clock.now() - ended_at + parse_duration(delay))
        await watch.patch(job, {}, spec={"runPolicy": {"ttlSecondsAfterFinished": max(ttl, 0)}})
    else:
        await persistently(partial(watch.client.delete, watch.path(job.name), job.uid))


def _selects(selector: Json, labels: Mapping[str, str]) -> bool:
    for rule in selector.get("matchExpressions", ()):
        if rule["operator"] in ("In", "NotIn"):
            holds = labels.get(rule["key"]) in rule.get("values", ())
        else:
            holds = rule["key"] in labels
        if holds != (rule["operator"] in ("In", "Exists")):
            return False
    return bool(selector.get("matchLabels", {}).items() <= labels.items())
