"""The Training Operator's kinds for TensorFlow, MXNet, XGBoost, JAX and Paddle."""

import re
from collections.abc import Iterator, Mapping

from torchstep.job.kinds.replica_specs import ReplicaSpecsKind
from torchstep.job.spec import schema
from torchstep.job.spec.model import Job, Slot
from torchstep.job.spec.pod_checks import DNS_LABEL
from torchstep.job.spec.problems import Json, Problem
from torchstep.job.spec.spelling import closest


class _ParameterServerKind(ReplicaSpecsKind):
    """Its roles may be written in any case, and a job may add roles of its own."""

    all_replicas_exit = False

    def role_named(self, written: str) -> str:
        return next((role for role in self.roles if role.lower() == written.lower()), written)

    def accepts_role(self, role: str) -> bool:
        is_own = re.fullmatch(DNS_LABEL, role.lower()) and not closest(role, self.roles)
        return self.role_named(role) in self.roles or bool(is_own)

    def check_roles(self, sizes: Mapping[str, int]) -> Iterator[Problem]:
        yield from super().check_roles(sizes)
        names = [self.role_named(role) for role in sizes]
        if len(chiefs := [name for name in names if name in self.chiefs]) > 1:
            yield Problem(self.roles_path, "role", f"has both {' and '.join(chiefs)}", "Keep one")
        elif len(set(names)) < len(names):
            yield Problem(self.roles_path, "role", "two roles differ only in case", "Keep one")

    def deciders(self, job: Job) -> list[Slot]:
        if job.has_chief or job.spec.get("successPolicy") == "AllWorkers":
            return super().deciders(job)
        return [job.lead]


class TFJob(_ParameterServerKind):
    name, plural, container = "TFJob", "tfjobs", "tensorflow"
    spec_schema, replicas_field = schema.TF_SPEC, "tfReplicaSpecs"
    roles, chiefs = ("Chief", "Master", "Worker", "PS", "Evaluator"), ("Chief", "Master")
    operator_variables = ("TF_CONFIG",)


class MXJob(_ParameterServerKind):
    name, plural, container = "MXJob", "mxjobs", "mxnet"
    spec_schema, replicas_field = schema.MX_SPEC, "mxReplicaSpecs"
    roles = ("Scheduler", "Worker", "Server", "Tuner", "TunerServer", "TunerTracker")
    chiefs = ("Scheduler",)
    operator_variables = ("MX_CONFIG", "DMLC_ROLE", "DMLC_PS_ROOT_URI", "DMLC_PS_ROOT_PORT")


class XGBoostJob(ReplicaSpecsKind):
    name, plural, container = "XGBoostJob", "xgboostjobs", "xgboost"
    spec_schema, replicas_field = schema.XGBOOST_SPEC, "xgbReplicaSpecs"
    roles, chiefs = ("Master", "Worker"), ("Master",)
    operator_variables = (
        *("MASTER_ADDR", "MASTER_PORT", "RANK", "WORLD_SIZE"),
        *("WORKER_ADDRS", "WORKER_PORT"),
    )

    def check_roles(self, sizes: Mapping[str, int]) -> Iterator[Problem]:
        yield from super().check_roles(sizes)
        yield from self.require_single("Master", sizes)
        yield from self.require_role("Master", sizes)

    def check_unrepaired(self, spec: Json) -> Iterator[Problem]:
        return self.require_count("Master", spec, "Write replicas: 1")


class JAXJob(ReplicaSpecsKind):
    name, plural, container = "JAXJob", "jaxjobs", "jax"
    spec_schema, replicas_field = schema.JAX_SPEC, "jaxReplicaSpecs"
    roles = ("Worker",)
    operator_variables = ("COORDINATOR_ADDRESS", "COORDINATOR_PORT", "NUM_PROCESSES", "PROCESS_ID")


class PaddleJob(ReplicaSpecsKind):
    name, plural, container = "PaddleJob", "paddlejobs", "paddle"
    spec_schema, replicas_field = schema.PADDLE_SPEC, "paddleReplicaSpecs"
    roles, chiefs = ("Master", "Worker"), ("Master",)
    operator_variables = ("PADDLE_JOB_ID", "PADDLE_MASTER", "PADDLE_NNODES")

    def default_restart_policy(self, role: str) -> str:
        return "OnFailure"
