"""A training script in which rank 1 hangs, in the way that HANG names."""

SCRIPT = """import ctypes, os, signal, torch, torch.distributed as dist
def fetch_shard():
    while os.environ["HANG"] == "python":
        pass
    if os.environ["HANG"] == "c":
        lock = ctypes.create_string_buffer(64)
        for _ in range(2):  # PyDLL keeps the GIL, and the second call never returns.
            ctypes.PyDLL(None).pthread_mutex_lock(lock)
    os.kill(os.getpid(), signal.SIGSTOP)
dist.init_process_group("gloo")
dist.barrier()
open(os.path.join(os.path.dirname(__file__), "ready"), "w")
if dist.get_rank() == 1:
    fetch_shard()
dist.all_reduce(torch.ones(1))
"""
FINDINGS = {
    "python": r"is in fetch_shard at train\.py:[34]",
    "c": r"is in fetch_shard at train\.py:8",
    "stop": "is stopped by a signal",
}
WAITERS = r"wait in all_reduce at train\.py:15"


def launch(launcher, folder="."):
    """A shell command that prints until the ranks are ready, since importing torch is silent."""
    chatter = f"until test -e {folder}/ready; do echo starting; sleep 0.5; done &"
    return f"{chatter} exec {launcher} {folder}/train.py"
