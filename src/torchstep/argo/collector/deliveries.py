"""Takes in the files that replicas bring when their commands end.

A delivery holds a replica's GPUs, so one that has failed is asked for files only if the job may end
with that failure. Each request has a thread of its own, and all state is under one lock.
"""

import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from io import BufferedIOBase
from typing import NamedTuple

from torchstep.argo.collector.plan import Report, place_of
from torchstep.job.diagnosis.replica import Replica
from torchstep.job.lifecycle.history import FailureCount, History
from torchstep.job.lifecycle.recovery import may_end_job
from torchstep.job.spec.model import Job
from torchstep.job.template.artifacts import Output
from torchstep.local.union import Copy, describe_clashes, same_content, unite
from torchstep.supervisor import files

_AT_ONCE = 8
_WATCH_LAG = 2
"""How long a replica that was told to stop waits for us to see why."""
_LINGER = 30
_KEEP_ALIVE = 30
_SHOWN = 3


class Sight(NamedTuple):
    """The job as last seen. A replica whose pod has gone stays as it last was."""

    job: Job
    history: History | None
    replicas: Mapping[str, Replica]
    is_ending: bool


@dataclass(eq=False)
class _Delivery:
    replica: Replica
    folder: str
    succeeded: bool
    has_shared: bool
    is_sending: bool = False
    is_over: bool = False
    is_whole: bool = False
    old: dict[int, set[str]] = field(default_factory=dict)

    def root(self, number: int) -> str:
        return os.path.join(self.folder, str(number))


class Deliveries:
    def __init__(self, outputs: Sequence[Output], folder: str) -> None:
        self._outputs, self._folder = outputs, folder
        self._changed = threading.Condition()
        self._sight: Sight | None = None
        self._current: dict[str, _Delivery] = {}
        self._superseded: dict[str, _Delivery] = {}
        """Of the run before. Kubeflow's operator starts one more run before it gives a job up."""
        self._ended: dict[str, tuple[str, int | None]] = {}
        """By replica: the pod and the attempt in which its command has ended."""
        self._fault = ""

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

    def await_last(self, limit: float) -> None:
        """Return when no more files can come. A replica has `limit` seconds to begin."""
        with self._changed:
            self._changed.wait_for(lambda: not any(r.running for r in self._training()), limit)
            self._changed.wait_for(lambda: all(each.is_over for each in self._current.values()))

    def unite(self, destination: str, *, succeeded: bool) -> Report:
        with self._changed:
            if not self._sight or not self._outputs:
                return Report()
            last = self._whole(self._current)
            found, notes = [], []
            for number, output in enumerate(self._outputs):
                copies = self._copies(last, number)
                if not copies and not succeeded:
                    copies = self._copies(self._whole(self._superseded), number)
                clashes = unite(copies, destination + place_of(number, output), os.link)
                found += [number] if copies else []
                notes += [describe_clashes(output.title, clashes)] if clashes else []
            lacking = self._lacking(last, succeeded=succeeded)
            faults = [self._fault] if self._fault else list(lacking.faults)
            return Report(tuple(found), tuple(faults), (*notes[:_SHOWN], *lacking.notes))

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
            if takes_part and not replica.succeeded and not has_ended:
                yield replica

    def _begin_run(self, name: str) -> None:
        with self._changed:
            self._ended.pop(name, None)
            if delivery := self._current.pop(name, None):
                _discard(self._superseded.get(name))
                self._superseded[name] = delivery

    def _accept(self, replica: Replica, request: files.Request) -> _Delivery | None:
        succeeded = request.code == 0 and not request.was_stopped
        with self._changed:
            if request.was_stopped:
                self._changed.wait_for(lambda: self._is_last(replica) is not None, _WATCH_LAG)
            self._ended[replica.name] = replica.uid, replica.attempt
            self._changed.notify_all()
            if self._fault or not (succeeded or self._may_be_last(replica, request)):
                return None
            _discard(self._current.pop(replica.name, None))  # A try that was cut off.
            folder = tempfile.mkdtemp(dir=self._folder)
            has_shared = self._brings_shared(replica, succeeded=succeeded)
            delivery = _Delivery(replica, folder, succeeded, has_shared)
            self._current[replica.name] = delivery
            return delivery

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
        lead = self._current.get(self._job.lead.name)
        is_finishing = bool(lead and lead.succeeded)
        code = 128 if request.was_stopped else request.code
        return is_finishing or may_end_job(self._job, replica.name, code, failures)

    def _brings_shared(self, replica: Replica, *, succeeded: bool) -> bool:
        """What is on a shared volume comes once: from the last to finish, or the first to fail."""
        if not succeeded:
            peers = (d for d in self._current.values() if d.replica.attempt == replica.attempt)
            return not any(d.has_shared and (d.is_whole or not d.is_over) for d in peers)
        if self._job.settings.success == "master":
            return replica.name == self._job.lead.name
        return not any(self._training())

    def _receive(self, delivery: _Delivery, stream: BufferedIOBase) -> None:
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
                    self._link_twins(delivery, number)
            delivery.is_whole = True
        except (ConnectionError, TimeoutError):
            raise
        except (OSError, ValueError) as error:
            self._fault = f"The {title} of {name} could not be collected: {str(error)[:300]}."
            raise
        finally:
            with self._changed:
                delivery.is_over = True
                self._changed.notify_all()

    def _link_twins(self, delivery: _Delivery, number: int) -> None:
        """Replicas often write the same files, and our disk need not hold each of them."""
        with self._changed:
            first = next((each for each in self._current.values() if each.is_whole), None)
        for part in files.walk(delivery.root(number)) if first else ():
            assert first
            ours, theirs = (files.inside(d.root(number), part) for d in (delivery, first))
            with self._changed:  # Or the other copy might be discarded halfway.
                if same_content(ours, theirs):
                    os.unlink(ours)
                    os.link(theirs, ours)

    def _hold_exit(self, delivery: _Delivery, stream: BufferedIOBase) -> None:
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

    def _wait(self, stream: BufferedIOBase, is_due: Callable[[], bool], limit: float = 0) -> None:
        began = time.monotonic()
        while not limit or time.monotonic() < began + limit:
            with self._changed:
                if self._changed.wait_for(is_due, _KEEP_ALIVE):
                    return
            files.keep_waiting(stream)

    def _whole(self, deliveries: Mapping[str, _Delivery]) -> list[_Delivery]:
        """Those of the job's last attempt, in rank order."""
        attempts = (replica.attempt for replica in self._replicas())
        last = max((each for each in attempts if each is not None), default=None)
        ranked = filter(None, map(deliveries.get, self._job.slots))
        return [each for each in ranked if each.is_whole and each.replica.attempt in (None, last)]

    def _copies(self, deliveries: Sequence[_Delivery], number: int) -> list[Copy]:
        having = [each for each in deliveries if os.path.exists(each.root(number))]
        if self._outputs[number].is_shared:
            having = sorted(having, key=lambda each: os.stat(each.folder).st_mtime)[-1:]
        return [Copy(d.replica.name, d.root(number), d.old[number]) for d in having]

    def _lacking(self, arrived: Sequence[_Delivery], *, succeeded: bool) -> Report:
        job, names = self._job, {delivery.replica.name for delivery in arrived}
        cut = [name for name, delivery in self._current.items() if not delivery.is_whole]
        if not succeeded:
            return Report(notes=_did_not_arrive(cut))
        if job.elastic is None and job.settings.success == "all":
            due = list(job.slots)
        else:
            due = [*cut, *(replica.name for replica in self._replicas() if replica.succeeded)]
        killed = [r.name for r in self._replicas() if r.started and r.name not in {*names, *due}]
        faults = _did_not_arrive([name for name in due if name not in names])
        return Report(faults=faults, notes=_did_not_arrive(killed))


def _did_not_arrive(names: Sequence[str]) -> tuple[str, ...]:
    more = f" and {len(names) - _SHOWN} more" if len(names) > _SHOWN else ""
    return (f"The files of {', '.join(names[:_SHOWN])}{more} did not arrive.",) if names else ()


def _discard(delivery: _Delivery | None) -> None:
    if delivery:
        shutil.rmtree(delivery.folder, ignore_errors=True)
