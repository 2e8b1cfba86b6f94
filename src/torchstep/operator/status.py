"""A job's `status`, in the words and the order that the readers of Kubeflow's rely on."""

from collections import Counter
from collections.abc import Sequence

from torchstep.job.diagnosis.cause import Cause
from torchstep.job.diagnosis.replica import Outlook, Replica, Wait
from torchstep.job.diagnosis.verdict import Ending, Verdict
from torchstep.job.diagnosis.wording import describe_cause, describe_wait, plain_text, with_evidence
from torchstep.job.lifecycle.decision import Decision
from torchstep.job.lifecycle.history import History
from torchstep.job.lifecycle.phase import Phase
from torchstep.job.render.pods import role_labels
from torchstep.job.spec.model import Job, Role
from torchstep.job.spec.problems import Json, dig
from torchstep.job.spec.units import format_time, parse_time

_MESSAGE_LIMIT = 4000


def recorded_verdict(status: Json) -> History | None:
    """The ending that a job's conditions show, whichever operator wrote them."""
    true = {c["type"]: c for c in status.get("conditions") or () if c["status"] == "True"}
    for kind, ending in (("Failed", Ending.REPLICA_FAILED), ("Succeeded", Ending.SUCCEEDED)):
        if kind in true:
            at = parse_time(status.get("completionTime") or true[kind].get("lastTransitionTime"))
            return History(verdict=Verdict(ending, true[kind].get("message", "")), ended_at=at or 0)
    return None


def job_status(
    job: Job, old: Json, decision: Decision, replicas: Sequence[Replica], now: float
) -> Json:
    history = decision.history
    status = {key: value for key, value in old.items() if key != "startTime"}
    if history.started_at is not None:
        status["startTime"] = format_time(history.started_at)
    status["replicaStatuses"] = {
        name: _count(job, role, replicas, history, dig(old, "replicaStatuses", name) or {})
        for name, role in job.roles.items()
    }
    if not recorded_verdict(old):
        conditions = _Conditions(job, old.get("conditions") or [], now)
        lead_runs = bool(job.roles) and any(_leads(job, r, history) for r in replicas)
        conditions.follow(decision, lead_runs)
        status["conditions"] = list(conditions.by_type.values())
        if history.verdict:
            status["completionTime"] = format_time(history.ended_at)
    return status


def _leads(job: Job, replica: Replica, history: History) -> bool:
    """Whether this replica makes the job Running: the Master does, or without one any Worker."""
    is_current = replica.attempt in (None, history.attempt) and not replica.leaving
    return is_current and replica.running and (not job.has_chief or replica.name == job.lead.name)


def _count(job: Job, role: Role, replicas: Sequence[Replica], history: History, old: Json) -> Json:
    prefix = f"{role.name.lower()}-"
    counts = Counter(succeeded=sum(name.startswith(prefix) for name in history.done))
    for replica in (r for r in replicas if r.name.startswith(prefix)):
        # Kueue takes zero to mean that the GPUs are free, so a pod counts until it is gone.
        holds_node = replica.running or (replica.leaving and replica.alive and replica.scheduled)
        if holds_node and replica.name not in history.done:
            counts["active"] += 1
        if replica.failed:
            counts["failed"] += 1
    if history.verdict:  # Cleaning up the pods does not undo the failure.
        counts["failed"] = max(counts["failed"], old.get("failed", 0))
    selector = ",".join(f"{key}={value}" for key, value in role_labels(job, role).items())
    return {**+counts, "selector": selector}


class _Conditions:
    def __init__(self, job: Job, old: list[Json], now: float) -> None:
        self.job, self.now = job, now
        self.by_type = {condition["type"]: condition for condition in old}
        self.title = f"{job.kind.name} {job.name}"
        masterless = job.roles and not job.has_chief
        self.long_title = (
            f"{job.kind.name} {job.namespace}/{job.name}" if masterless else self.title
        )

    def follow(self, decision: Decision, lead_runs: bool) -> None:
        phase, history, name = decision.phase, decision.history, self.job.pod_name
        wait = reported_wait(decision)
        why = f" Waiting: {plain_text(describe_wait(wait, name))}"[:_MESSAGE_LIMIT] if wait else ""
        runs = phase == Phase.RUNNING or (phase == Phase.WAITING and lead_runs)
        # Flyte takes any other true condition for the job's state, so the reason goes in these.
        is_idle = phase == Phase.WAITING and not runs and not self.is_true("Running")
        self.set("Created", f"{self.title} is created.{why if is_idle else ''}")
        if phase != Phase.SUSPENDED and self.is_true("Suspended"):
            self.set("Suspended", f"{self.title} is resumed.", "False", "Resumed")
        if history.verdict:
            self.end(history.verdict)
        elif phase == Phase.SUSPENDED:
            self.stop_running("Suspended", f"{self.title} is suspended.")
        elif phase == Phase.RESTARTING:
            self.by_type.pop("Running", None)
            cause = history.restart_cause
            assert cause
            report = with_evidence(describe_cause(cause, name), cause, _MESSAGE_LIMIT)
            self.set("Restarting", f"{self.title} is restarting{_because(cause)}.{why} {report}")
        elif not is_idle:
            self.by_type.pop("Restarting", None)
            self.set("Running", f"{self.long_title} is running.{why}")

    def end(self, verdict: Verdict) -> None:
        if verdict.succeeded:
            verb = " is" if self.job.has_chief else ""
            self.stop_running("Succeeded", f"{self.long_title}{verb} successfully completed.")
            return
        limit = f"Job {self.job.name} has failed because it"
        headline = {
            Ending.BACKOFF_LIMIT: f"{limit} has reached the specified backoff limit",
            Ending.DEADLINE: f"{limit} was active longer than specified deadline",
        }.get(verdict.ending, f"{self.title} is failed{_because(verdict.cause)}")
        report = verdict.report(_MESSAGE_LIMIT, self.job.pod_name)
        self.stop_running("Failed", f"{headline}. {report}")

    def stop_running(self, kind: str, message: str) -> None:
        self.by_type.pop("Restarting", None)
        if self.is_true("Running"):
            self.set("Running", message.partition("\n")[0], "False", kind)
        self.set(kind, message)

    def is_true(self, kind: str) -> bool:
        return bool(dig(self.by_type, kind, "status") == "True")

    def set(self, kind: str, message: str, status: str = "True", reason: str = "") -> None:
        old = self.by_type.get(kind, {})
        if (old.get("status"), old.get("message")) == (status, message):
            return
        # Flyte picks the newest condition, and on a tie Created.
        created = parse_time(dig(self.by_type, "Created", "lastTransitionTime"))
        stamp = format_time(max(self.now, created + 1) if created else self.now)
        if old.get("status") != status:
            self.by_type.pop(kind, None)  # The printer column shows the last one.
        self.by_type[kind] = {
            "type": kind,
            "status": status,
            "reason": self.job.kind.name + (reason or kind),
            "message": message,
            "lastUpdateTime": stamp,
            "lastTransitionTime": old.get("lastTransitionTime", stamp)
            if old.get("status") == status
            else stamp,
        }


def reported_wait(decision: Decision) -> Wait | None:
    """The reason for waiting that a job's conditions give, if they give one."""
    wait = decision.wait
    is_news = wait and wait.outlook != Outlook.STARTING and decision.phase != Phase.SUSPENDED
    return wait if is_news else None


def _because(cause: Cause | None) -> str:
    """Kubeflow's words for a replica's failure."""
    role = cause.replica.rpartition("-")[0] if cause else ""
    return f" because 1 {role.title()} replica(s) failed" if role else ""
