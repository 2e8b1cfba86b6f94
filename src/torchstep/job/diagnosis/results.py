"""The JSON object that a job's lead replica may write to `$TORCHSTEP_OUTPUTS`."""

import json
import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from torchstep.job.diagnosis.replica import Replica
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.render.pods import OUTPUTS_VARIABLE
from torchstep.job.spec.model import Job, containers
from torchstep.job.spec.problems import Json

MAX_BYTES = 4096
_POD_MAX_BYTES = 12 * 1024


class Outcome(NamedTuple):
    """What became of a job."""

    job_name: str
    verdict: Verdict
    results: Json

    @property
    def succeeded(self) -> bool:
        return self.verdict.succeeded

    @property
    def failed(self) -> bool:
        return self.verdict.ending not in (Ending.SUCCEEDED, Ending.DETACHED)

    @property
    def exit_code(self) -> int | None:
        """That of the replica at fault, if one is."""
        cause = self.verdict.cause
        return 0 if self.succeeded else cause.exit_code if cause else None


def conclude(job: Job, verdict: Verdict, replicas: Iterable[Replica]) -> Outcome:
    """The outcome of an ended job. Results that cannot be read turn success into failure."""
    if not verdict.succeeded:
        return Outcome(job.name, verdict, {})
    written = {r.name: r.exit.message for r in replicas if r.exit and r.exit.code == 0}
    is_fixed = job.kind.lead_has_rank_zero(job)
    for name in [job.lead.name] if is_fixed else dict.fromkeys([*job.slots, *written]):
        if text := written.get(name, "").strip():
            try:
                return Outcome(job.name, verdict, _parse(text, _limit(job, name), written[name]))
            except ValueError as error:
                summary = (
                    f"Training succeeded, but what {name} wrote to ${OUTPUTS_VARIABLE} {error}."
                )
                return Outcome(job.name, Verdict(Ending.BAD_RESULTS, summary), {})
    return Outcome(job.name, verdict, {})


def as_text(value: Any) -> str:
    """A result as a workflow parameter: text as it is, anything else as JSON."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _limit(job: Job, name: str) -> int:
    """The kubelet shares a pod's allowance for termination messages among its containers."""
    return min(
        MAX_BYTES, _POD_MAX_BYTES // len(list(containers(job.slots.get(name, job.lead).role.pod)))
    )


def _parse(text: str, limit: int, whole: str) -> Json:
    # What is left of a cut file can be valid JSON, such as the last of many lines.
    if len(whole.encode(errors="replace")) >= limit:
        raise ValueError(f"was cut off at {limit} bytes. Put large results on a volume")
    try:
        # A loss of NaN is a result too, but JSON has no word for it.
        results = json.loads(text, parse_constant=str, parse_float=_finite)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not JSON: {error}") from None
    if not isinstance(results, dict):
        raise ValueError('is not a JSON object such as {"accuracy": 0.9}')
    return results


def _finite(text: str) -> float | str:
    return float(text) if math.isfinite(float(text)) else text
