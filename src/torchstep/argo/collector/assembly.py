"""Once a job has ended: which deliveries count, what they make together, and what is lacking."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from torchstep.argo.collector.plan import Report, place_of
from torchstep.job.diagnosis.replica import Replica
from torchstep.job.spec.model import Job
from torchstep.job.template.artifacts import Output
from torchstep.local.union import Copy, describe_clashes, unite
from torchstep.supervisor import files

_SHOWN = 3


@dataclass(eq=False)
class Delivery:
    replica: Replica
    folder: str
    serial: int
    succeeded: bool
    is_late: bool
    """Whether training was already over when it came."""
    has_shared: bool
    is_sending: bool = False
    is_over: bool = False
    is_whole: bool = False
    fault: str = ""
    old: dict[int, set[str]] = field(default_factory=dict)

    def root(self, number: int) -> str:
        return os.path.join(self.folder, str(number))

    def has_news(self) -> bool:
        """Whether its run wrote any file."""
        return any(
            part not in old and os.path.isfile(files.inside(self.root(number), part))
            for number, old in self.old.items()
            for part in files.walk(self.root(number))
        )


class Assembly(NamedTuple):
    job: Job
    succeeded: bool
    replicas: Sequence[Replica]
    current: Mapping[str, Delivery]
    superseded: Mapping[str, Delivery]
    """Of the run before. Kubeflow's operator starts one more run before it gives a job up."""

    def build(self, outputs: Sequence[Output], destination: str) -> Report:
        attempt = max((replica.attempt or 0 for replica in self.replicas), default=0)
        picked = [each for name in self.job.slots if (each := self._pick(name, attempt))]
        found, notes = [], []
        for number, output in enumerate(outputs):
            copies = _copies(picked, number, output)
            clashes = unite(copies, destination + place_of(number, output), os.link)
            found += [number] if copies else []
            notes += [describe_clashes(output.title, clashes)] if clashes else []
        needed, others = self._lacking({delivery.replica.name for delivery in picked})
        notes = [*notes[:_SHOWN], *self._describe_lack(others)]
        return Report(tuple(found), self._describe_lack(needed), tuple(notes))

    def _pick(self, name: str, attempt: int) -> Delivery | None:
        current, before = (
            each if each and each.is_whole and each.replica.attempt in (None, attempt) else None
            for each in (self.current.get(name), self.superseded.get(name))
        )
        if self.succeeded:  # One that left an elastic job on the way has only stale files.
            return current if current and (current.succeeded or current.is_late) else None
        return before if before and not (current and current.has_news()) else current

    def _lacking(self, arrived: set[str]) -> tuple[list[str], list[str]]:
        """The replicas whose files are missing: those that a success needs, and the others."""
        job = self.job
        cut = {name for name, delivery in self.current.items() if not delivery.is_whole}
        if not self.succeeded:
            return [], [name for name in job.slots if name in cut]
        absent = [name for name in job.slots if name not in arrived]
        if job.elastic is None and job.settings.success == "all":
            return absent, []
        needed = {replica.name for replica in self.replicas if replica.succeeded}
        needed |= {name for name in cut if self.current[name].succeeded}
        others = {replica.name for replica in self.replicas if replica.started} - needed
        return [name for name in absent if name in needed], [n for n in absent if n in others]

    def _describe_lack(self, names: Sequence[str]) -> tuple[str, ...]:
        if faults := [d.fault for name in names if (d := self.current.get(name)) and d.fault]:
            return (faults[0],)
        more = f" and {len(names) - _SHOWN} more" if len(names) > _SHOWN else ""
        return (f"The files of {', '.join(names[:_SHOWN])}{more} did not arrive.",) if names else ()


def _copies(deliveries: Sequence[Delivery], number: int, output: Output) -> list[Copy]:
    if output.is_shared:
        deliveries = sorted((d for d in deliveries if d.has_shared), key=lambda d: d.serial)[-1:]
    having = (each for each in deliveries if os.path.exists(each.root(number)))
    return [Copy(each.replica.name, each.root(number), each.old[number]) for each in having]
