"""Stalls and restarts in place, with real processes."""

import os
import re

import pytest

from tests.support import hanging
from tests.support.jobs import manifest

STALL = {"stall-timeout": "2s"}


@pytest.mark.parametrize("how", hanging.FINDINGS)
@pytest.mark.parametrize(
    ("launcher", "options", "where"),
    [
        ("python", {"workers": 2}, "worker-0"),
        ("torchrun", {"workers": None, "spec": {"nprocPerNode": "3"}}, "master-0"),
    ],
    ids=["plain", "torchrun"],
)
def test_the_rank_that_hangs_is_named(how, launcher, options, where, run):
    (run.folder / "train.py").write_text(hanging.SCRIPT)
    container = {"command": ["sh", "-c", hanging.launch(launcher)]}
    run(
        manifest(policy="Never", container=container, settings=STALL, **options),
        env={"HANG": how},
        status=1,
    )
    assert re.search(
        f"2 ranks {hanging.WAITERS}; rank 1 on {where} {hanging.FINDINGS[how]}", run.err
    ), run.err


def test_a_script_that_only_waits_for_its_own_rank_is_not_blamed(run):
    (run.folder / "rank.py").write_text("import time; print('up'); time.sleep(600)")
    script = "import subprocess; subprocess.run('python rank.py; true', shell=True)"
    run(manifest(workers=None, policy="Never", script=script, settings=STALL), status=1)
    assert "2s. rank 0 on master-0 is in <module> at rank.py:1." in run.err


def test_a_job_in_which_one_replica_prints_is_left_alone(run):
    # A shell, since on a busy machine Python may take the whole timeout to start.
    script = "for n in $(seq 16); do test $RANK = 1 && printf .; sleep 0.25; done"
    run(manifest(container={"command": ["sh", "-c", script]}, settings=STALL))


@pytest.mark.parametrize("restart", ["gang", "replica"])
def test_a_stall_without_stacks_counts_as_one_failure(restart, run):
    container = {"command": ["sh", "-c", "echo start; sleep 600"]}
    settings = {"stall-timeout": "1s", "restart": restart}
    run(manifest(container=container, settings=settings, backoffLimit=1), status=1)
    assert run.err.count("No Python stacks could be had") == 2
    assert run.lines("worker-1") == ["start"] * 2


def test_the_users_own_hook_and_path_still_work(run):
    (run.folder / "sitecustomize.py").write_text("print('own hook')")
    script = (
        "import sitecustomize, sys; print(sitecustomize.__file__, 'supervisor' in str(sys.path))"
    )
    run(
        manifest(workers=None, script=script, settings=STALL),
        env={"PYTHONPATH": f"{run.folder}:{os.environ.get('PYTHONPATH', '')}"},
    )
    assert run.lines("master-0") == ["own hook", f"{run.folder}/sitecustomize.py False"]


def test_a_python_job_with_an_empty_dir_restarts_together_and_keeps_it(run):
    script = """import os, time
print(*sorted(os.listdir('/saved')))
if not os.path.exists('/saved/first'):
    open('/saved/first', 'w')
    time.sleep(1 if os.environ['RANK'] == '1' else 600); exit(1)"""
    mounts = {"volumeMounts": [{"name": "saved", "mountPath": "/saved"}]}
    init = {
        "name": "init",
        "image": "a",
        "command": ["sh", "-c", "echo init; touch /saved/data"],
        **mounts,
    }
    pod = {"volumes": [{"name": "saved", "emptyDir": {}}], "initContainers": [init]}
    run(manifest(workers=1, script=script, container=mounts, pod=pod))
    assert run.lines("master-0") == run.lines("worker-0") == ["init", "data", "data first"]


DDP = """import itertools, os, threading, time, torch, torch.distributed as dist
def heartbeat():
    while True: print("alive", flush=True); time.sleep(0.2)
def load(step):
    time.sleep(600 if (os.environ["THEN"], dist.get_rank(), step) == ("hangs", 1, 5) else 0.1)
    return torch.ones(1, 4)
dist.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(4, 1))
open("ready", "w")
if os.environ["THEN"] == "hangs":
    threading.Thread(target=heartbeat, daemon=True).start()
for step in range(70):
    model(load(step)).sum().backward()
dist.destroy_process_group()
"""


@pytest.mark.parametrize("then", ["hangs", "is quiet"])
def test_collectives_tell_a_chatty_hang_from_quiet_training(then, run):
    (run.folder / "train.py").write_text(DDP)
    container = {"command": ["sh", "-c", hanging.launch("python")]}
    body = manifest(
        workers=1, policy="Never", container=container, settings={"stall-timeout": "3s"}
    )
    run(body, env={"THEN": then}, status=int(then == "hangs"))
    finding = "rank 0 on master-0 waits in <module> at train.py:13; rank 1 on worker-0 is in load"
    assert (finding in run.err) == (then == "hangs"), run.err


def test_the_hook_never_imports_torch(run):
    script = "import sys, threading; print('torch' in sys.modules, threading.active_count())"
    assert run(manifest(workers=None, script=script, settings=STALL)).lines("master-0") == [
        "False 1"
    ]
