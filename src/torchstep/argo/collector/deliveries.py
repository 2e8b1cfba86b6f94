"""Takes in the files that replicas bring when their commands end.

A delivery holds a replica's GPUs, so one that has failed is asked for files only if the job may end
with that failure. Each request has a thread of its own, and all state is under one lock.
"""

import contextlib
import itertools
import math
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from io import BufferedIOBase
from typing import NamedTuple

from torchstep.argo.collector.assembly import Assembly, Delivery
from torchstep.argo.collector.plan import Report
from torchstep.job.diagnosis.replica import Replica
from torchstep.job.lifecycle.history import FailureCount, History
from torchstep.job.lifecycle.recovery import may_end_job
from torchstep.job.spec.model import Job
from torchstep.job.template.artifacts import Output
from torchstep.local.union import same_content
from torchstep.supervisor import files

_AT_ONCE = 8
_WATCH_LAG = 2
"""How long a replica that was told to stop waits for us to see why."""
_LINGER = 30
_KEEP_ALIVE = 30
_NEVER_SEEN = "The files of the replicas did not arrive, and their job is gone."


class Sight(NamedTuple):
    """The job as last seen. A replica whose pod has gone stays as it last was."""

    job: Job
    history: History | None
    replicas: Mapping[str, Replica]
    is_ending: bool


class Deliveries:
    def __init__(self, outputs: Sequence[Output], folder: str) -> None:
        self._outputs, self._folder = outputs, folder
        self._changed = threading.Condition()
        self._sight: Sight | None = None
        self._current: dict[str, Delivery] = {}
        self._superseded: dict[str, Delivery] = {}
        self._ended: dict[str, tuple[str, int | None]] = {}
        """By replica: the pod and the attempt in which its command has ended."""
        self._serials = itertools.count()

    def see(self, sight: Sight) -> None:
        with self._changed:
            self._sight = sight
            self._changed.notify_all()

    def handle(self, request: files.Request, stream: BufferedIOBase) -> None:
        with self._changed:
            replica = self._changed.wait_for(lambda: self._replica_in(request.pod), _KEEP_ALIVE)
        if not replica:
            raise ConnectionError("its pod is not one of the job's")
        if request.action == "fetch":
            self._begin_run(replica.name)
            files.hand_out(stream, [], [])
            return
        if delivery := self._accept(replica, request):
            self._receive(delivery, stream)
            self._hold_exit(delivery, stream)
        files.say_goodbye(stream)
        if delivery:
            with contextlib.suppress(OSError):  # Either copy may be discarded meanwhile.
                self._link_twins(delivery)

    def await_last(self, limit: float) -> None:
        """Return when no more files can come. A replica has `limit` seconds to begin."""
        with self._changed:
            self._changed.wait_for(lambda: not any(r.running for r in self._training()), limit)
            self._changed.wait_for(lambda: all(each.is_over for each in self._current.values()))

    def unite(self, destination: str, *, succeeded: bool) -> Report:
        with self._changed:
            if not self._sight or not self._outputs:
                return Report(faults=(_NEVER_SEEN,) if self._outputs and succeeded else ())
            assembly = Assembly(
                self._job, succeeded, self._replicas(), self._current, self._superseded
            )
            return assembly.build(self._outputs, destination)

    @property
    def _job(self) -> Job:
        assert self._sight
        return self._sight.job

    def _replicas(self) -> list[Replica]:
        known = self._sight.replicas.values() if self._sight else ()
        return [replica for replica in known if replica.name in self._job.slots]

    def _replica_in(self, pod_uid: str) -> Replica | None:
        return next((replica for replica in self._replicas() if replica.uid == pod_uid), None)

    def _training(self) -> Iterator[Replica]:
        """The replicas that may still write something."""
        for replica in self._replicas():
            takes_part = replica.running or (self._job.elastic is None and replica.alive)
            has_ended = self._ended.get(replica.name) == (replica.uid, replica.attempt)
            if takes_part and not (replica.succeeded or replica.unreachable or has_ended):
                yield replica

    def _begin_run(self, name: str) -> None:
        with self._changed:
            self._ended.pop(name, None)
            if delivery := self._current.pop(name, None):
                _discard(self._superseded.pop(name, None))
                self._superseded[name] = delivery

    def _accept(self, replica: Replica, request: files.Request) -> Delivery | None:
        succeeded = request.code == 0 and not request.was_stopped
        with self._changed:
            if request.was_stopped:
                self._changed.wait_for(lambda: self._is_last(replica) is not None, _WATCH_LAG)
            self._ended[replica.name] = replica.uid, replica.attempt
            self._changed.notify_all()
            # A replica tries again when its delivery is cut off, also if we did that.
            earlier = self._current.get(replica.name)
            if (earlier and earlier.fault) or not (
                succeeded or self._may_be_last(replica, request)
            ):
                return None
            _discard(self._current.pop(replica.name, None))
            delivery = self._current[replica.name] = Delivery(
                replica,
                tempfile.mkdtemp(dir=self._folder),
                next(self._serials),
                succeeded,
                is_late=bool(self._is_last(replica)) or self._is_finishing(replica),
                has_shared=self._brings_shared(replica, succeeded=succeeded),
            )
            return delivery

    def _peers(self, replica: Replica) -> list[Delivery]:
        return [each for each in self._current.values() if each.replica.attempt == replica.attempt]

    def _is_finishing(self, replica: Replica) -> bool:
        job = self._job
        done = {each.replica.name for each in self._peers(replica) if each.succeeded}
        return job.lead.name in done if job.has_chief else bool(done) and job.elastic is not None

    def _is_last(self, replica: Replica) -> bool | None:
        """Whether a replica's run was its last, if the job has said so."""
        assert self._sight
        history = self._sight.history
        if history and replica.attempt is not None and history.attempt > replica.attempt:
            return False
        return True if self._sight.is_ending else None

    def _may_be_last(self, replica: Replica, request: files.Request) -> bool:
        assert self._sight
        if (known := self._is_last(replica)) is not None:
            return known
        if self._sight.history:
            failures = self._sight.history.failures
        else:  # Kubeflow's operator counts the failure of every replica, and gives up one sooner.
            count = sum(each.failures + 1 for each in self._replicas())
            failures = FailureCount(count, count)
        code = 128 if request.was_stopped else request.code
        return self._is_finishing(replica) or may_end_job(self._job, replica.name, code, failures)

    def _brings_shared(self, replica: Replica, *, succeeded: bool) -> bool:
        """What is on a shared volume comes from the last to finish.

        Where that one may never come, as after a failure, the first brings it too.
        """
        job = self._job
        peers = self._peers(replica)
        brought = [d for d in peers if d.has_shared and (d.is_whole or not d.is_over)]
        if not any(self._training()):
            return succeeded or not any(each.succeeded for each in brought)
        if succeeded and job.elastic is None:
            return job.settings.success == "master" and replica.name == job.lead.name
        return not brought

    def _receive(self, delivery: Delivery, stream: BufferedIOBase) -> None:
        def has_turn() -> bool:
            sending = sum(d.is_sending and not d.is_over for d in self._current.values())
            delivery.is_sending = sending < _AT_ONCE
            return delivery.is_sending

        name, job = delivery.replica.name, self._job
        may_lead = name == job.lead.name or not job.kind.lead_has_rank_zero(job)
        title = "files"
        try:
            self._wait(stream, has_turn)
            for number, output in enumerate(self._outputs):
                if delivery.has_shared or not output.is_shared:
                    title, root = output.title, delivery.root(number)
                    only_folder = not (may_lead or output.is_shared)
                    delivery.old[number] = files.ask_for(stream, output.path, root, only_folder)
            delivery.is_whole = True
        except (ConnectionError, TimeoutError):
            raise
        except (OSError, ValueError) as error:
            delivery.fault = f"The {title} of {name} could not be collected: {str(error)[:300]}."
            raise
        finally:
            with self._changed:
                delivery.is_over = True
                self._changed.notify_all()

    def _link_twins(self, delivery: Delivery) -> None:
        """Replicas often write the same files, and our disk need not hold each of them."""
        with self._changed:
            first = next((each for each in self._current.values() if each.is_whole), delivery)
        link = os.path.join(delivery.folder, "link")
        for number in () if first is delivery else delivery.old:
            for part in files.walk(delivery.root(number)):
                ours, theirs = (files.inside(d.root(number), part) for d in (delivery, first))
                if same_content(ours, theirs):
                    os.link(theirs, link)
                    os.replace(link, ours)

    def _hold_exit(self, delivery: Delivery, stream: BufferedIOBase) -> None:
        """An operator acts on a container's exit, and would cut the other deliveries short."""
        job = self._job
        is_leads_success = delivery.succeeded and delivery.replica.name == job.lead.name
        if is_leads_success and job.settings.success == "all":
            self._wait(stream, lambda: not any(self._training()), _LINGER)
        with self._changed:
            awaited = list(self._current.values())
        if not is_leads_success:  # Failures are to show in the order in which they happened.
            earlier = awaited[: awaited.index(delivery)] if delivery in awaited else []
            awaited = [] if delivery.succeeded else earlier
        self._wait(stream, lambda: all(each.is_over for each in awaited))

    def _wait(
        self, stream: BufferedIOBase, is_due: Callable[[], bool], limit: float = math.inf
    ) -> None:
        end = time.monotonic() + limit
        while (left := end - time.monotonic()) > 0:
            with self._changed:
                if self._changed.wait_for(is_due, min(left, _KEEP_ALIVE)):
                    return
            files.keep_waiting(stream)


def _discard(delivery: Delivery | None) -> None:
    if delivery:
        shutil.rmtree(delivery.folder, ignore_errors=True)
