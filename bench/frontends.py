"""What the KFP and Flyte wrappers add to a local task that does nothing, taking turns."""

import contextlib
import importlib
import importlib.util
import io
import logging
import subprocess
import sys
import time
from statistics import median

ROUNDS = 5
FLYTE_TASKS = """
from flytekit import task
from torchstep.flyte import PyTorch

@task
def plain() -> int: return 1

@task(task_config=PyTorch(replicas=1))
def on_one() -> int: return 1

@task(task_config=PyTorch(replicas=2))
def on_two() -> int: return 1

@task(task_config=PyTorch(replicas=3))
def on_three() -> int: return 1
"""


def timed(call):
    began = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        assert call() == 1
    return time.perf_counter() - began


def row(title, plain, wrapped):
    rounds = [(timed(plain), timed(wrapped)) for _ in range(ROUNDS)]
    floor, ours = map(median, zip(*rounds, strict=True))
    return title, f"{floor:.2f} s", f"{ours:.2f} s", f"{ours - floor:+.2f} s", "+1 s"


def nothing() -> int:
    return 1


def measure_kfp(folder):
    from kfp import dsl, local

    from torchstep.kfp.components import distributed

    local.init(local.SubprocessRunner(use_venv=False), pipeline_root=str(folder))
    plain = dsl.component(nothing, base_image="python:3.12", install_kfp_package=False)
    for count in (1, 3):
        wrapped = distributed(plain, replicas=count)
        title = f"kfp.local, replicas={count}"
        yield row(title, lambda: plain().output, lambda wrapped=wrapped: wrapped().output)


def measure_flyte(folder):
    (folder / "idle_tasks.py").write_text(FLYTE_TASKS)
    sys.path.append(str(folder))
    tasks = importlib.import_module("idle_tasks")

    def in_a_process():
        code = "import idle_tasks; print(idle_tasks.plain())"
        return int(subprocess.check_output([sys.executable, "-c", code], cwd=folder).split()[0])

    yield row(
        "Flyte, replicas=1, against a plain task in a new process", in_a_process, tasks.on_one
    )
    for count, wrapped in enumerate((tasks.on_one, tasks.on_two, tasks.on_three), 1):
        yield row(f"Flyte, replicas={count}, against one in the caller's", tasks.plain, wrapped)


def measure(folder):
    logging.disable(logging.INFO)
    yield from measure_kfp(folder)
    if importlib.util.find_spec("flytekit"):
        yield from measure_flyte(folder)
    else:
        yield "Flyte: skipped, since flytekit needs a Python below 3.13", "", "", "", ""
