"""What a step does with its job once it has a verdict. Every part may be repeated."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from torchstep.job import marks
from torchstep.job.lifecycle import wind_down
from torchstep.job.problems import Json
from torchstep.job.state import JobState
from torchstep.kube.errors import ApiError, persistently
from torchstep.step.watch import JobWatch


async def halt(watch: JobWatch, job: JobState, keeper: Json | None) -> None:
    """Free a job's GPUs, and hand what is worth reading over to `keeper`, a lasting owner.

    A job that its operator has not ended is deleted, since the operator would start it again.
    """
    pods = {pod.replica: pod for pod in watch.pods.of(job.uid)}
    completed = sum(replica.succeeded and not replica.alive for replica in pods)
    if job.finished or (watch.kind.all_finish and completed == sum(job.sizes.values())):
        stop, remove = wind_down(pods, job.clean_pod_policy)
        await _all(partial(watch.pods.stop, pods[replica]) for replica in stop)
        await _all(partial(watch.pods.remove, pods[replica]) for replica in remove)
        if keeper:
            await _patch(watch, job, {"ownerReferences": [keeper]})
        return
    _, remove = wind_down(pods, job.held_policy.get("cleanPodPolicy", job.clean_pod_policy))
    kept = [pods[r] for r in pods.keys() - remove if r.started and not r.leaving]
    try:
        # Pods kept under a fixed name would block its next use.
        if keeper and not job.keeps_name and watch.jobs.get(job.namespace, job.name):
            await _all(partial(watch.pods.stop, pod, keeper) for pod in kept)
    finally:
        await persistently(partial(watch.client.delete, watch.path(job.name), job.uid))


async def _all(requests: Iterable[Callable[[], Awaitable[object]]]) -> None:
    await asyncio.gather(*map(persistently, requests))


async def release(watch: JobWatch, job: JobState) -> None:
    """Let the TTL and the `cleanPodPolicy` that were held back take effect."""
    if job.held_policy:
        annotations = {marks.HELD_POLICY: None}
        await _patch(watch, job, {"annotations": annotations}, spec={"runPolicy": job.held_policy})


async def _patch(watch: JobWatch, job: JobState, metadata: Json, **fields: Json) -> None:
    body = {"metadata": {"uid": job.uid, **metadata}, **fields}
    try:
        await persistently(partial(watch.client.patch, watch.path(job.name), body))
    except ApiError as error:
        if error.status not in (404, 409):
            raise
