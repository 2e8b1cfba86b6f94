"""The variables that tell a replica of a PyTorchJob its place in the job."""

from torchstep.job.spec.model import Job, Slot

RANK_VARIABLES = ("RANK", "PET_NODE_RANK")


def replica_variables(job: Job, slot: Slot) -> dict[str, str]:
    """What is appended to a replica's `env`, and so wins over the user's entries."""
    variables = {"PYTHONUNBUFFERED": "1"}
    if job.has_chief or job.elastic is None:
        variables |= rendezvous_variables(job, slot)
    if processes := _processes_per_replica(job):
        variables["PET_NPROC_PER_NODE"] = processes
    variables["PET_NNODES"] = str(len(job.slots))
    if job.elastic is not None:
        variables |= _elastic_variables(job)
    return variables


def world_size(job: Job) -> str:
    processes = job.spec.get("nprocPerNode", "")
    return str(len(job.slots) * (int(processes) if processes.isdecimal() else 1))


def rendezvous_variables(job: Job, slot: Slot) -> dict[str, str]:
    address, port = job.pod_name(job.lead.name), str(job.lead.role.port)
    variables = {
        "MASTER_PORT": port,
        "PET_MASTER_PORT": port,
        "MASTER_ADDR": address,
        "PET_MASTER_ADDR": address,
        "WORLD_SIZE": world_size(job),
        **dict.fromkeys(RANK_VARIABLES, str(slot.rank)),
    }
    if job.has_chief:
        return variables
    # Kubeflow sets none of these without a Master, so such jobs may bring their own.
    own = {entry["name"] for entry in slot.role.container.get("env", ())}
    own |= {f"PET_{name}" for name in own} | ({*RANK_VARIABLES} if "RANK" in own else set())
    return {name: value for name, value in variables.items() if name not in own}


def rendezvous_endpoint(job: Job) -> tuple[str, int]:
    """Where an elastic job's replicas meet."""
    policy = job.elastic or {}
    host = policy.get("rdzvHost", job.pod_name("worker-0"))
    return host, policy.get("rdzvPort", job.roles["Worker"].port)


def _processes_per_replica(job: Job) -> str:
    return str((job.elastic or {}).get("nProcPerNode") or job.spec.get("nprocPerNode", "auto"))


def _elastic_variables(job: Job) -> dict[str, str]:
    policy = job.elastic or {}
    options = (f"{o.get('key', '')}={o.get('value', '')}" for o in policy.get("rdzvConf", ()))
    variables = {
        "PET_RDZV_ENDPOINT": "{}:{}".format(*rendezvous_endpoint(job)),
        "PET_RDZV_BACKEND": policy.get("rdzvBackend", "c10d"),
        "PET_NNODES": "{}:{}".format(*job.elastic_range),
        "PET_MAX_RESTARTS": policy.get("maxRestarts"),
        "PET_RDZV_ID": policy.get("rdzvId"),
        "PET_RDZV_CONF": ",".join(options) or None,
        # torchrun reads this as an integer; Kubeflow's empty string crashes it.
        "PET_STANDALONE": "1" if policy.get("standalone") else None,
    }
    return {name: str(value) for name, value in variables.items() if value is not None}
