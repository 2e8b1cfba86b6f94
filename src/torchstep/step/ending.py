"""What a step does with its job once it has a verdict. Every part may be repeated."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from torchstep.job.lifecycle.decision import wind_down
from torchstep.job.spec import keys
from torchstep.job.spec.problems import Json
from torchstep.kube.errors import persistently
from torchstep.step.state import JobState
from torchstep.step.watch import JobWatch


async def stop_job(watch: JobWatch, job: JobState, lasting_owner: Json | None) -> None:
    """Free a job's GPUs, and hand what is worth reading over to `lasting_owner`.

    A job that its operator has not ended is deleted, since the operator would start it again.
    """
    pods = {pod.replica: pod for pod in watch.pods.of(job.uid)}
    completed = sum(replica.succeeded and not replica.alive for replica in pods)
    if job.finished or (watch.kind.all_replicas_exit and completed == sum(job.sizes.values())):
        stop, remove = wind_down(pods, job.clean_pod_policy)
        await _all(partial(watch.pods.stop, pods[replica]) for replica in stop)
        await _all(partial(watch.pods.remove, pods[replica]) for replica in remove)
        if lasting_owner:
            await watch.patch(job, {"ownerReferences": [lasting_owner]})
        return
    _, remove = wind_down(pods, job.held_policy.get("cleanPodPolicy", job.clean_pod_policy))
    kept = [pods[r] for r in pods.keys() - remove if r.started and not r.leaving]
    try:
        # Pods kept under a fixed name would block its next use.
        if lasting_owner and not job.keeps_name and watch.jobs.get(job.namespace, job.name):
            await _all(partial(watch.pods.stop, pod, lasting_owner) for pod in kept)
    finally:
        await persistently(partial(watch.client.delete, watch.path(job.name), job.uid))


async def _all(requests: Iterable[Callable[[], Awaitable[object]]]) -> None:
    await asyncio.gather(*map(persistently, requests))


async def release(watch: JobWatch, job: JobState) -> None:
    """Let the TTL and the `cleanPodPolicy` that were held back take effect."""
    latest = watch.jobs.get(job.namespace, job.name)
    job = latest if latest and latest.uid == job.uid else job
    if job.held_policy:
        annotations = {keys.HELD_POLICY: None}
        await watch.patch(job, {"annotations": annotations}, spec={"runPolicy": job.held_policy})
