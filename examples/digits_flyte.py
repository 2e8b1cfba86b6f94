"""Trains digits.py on three replicas as a Flyte task.

pyflyte run examples/digits_flyte.py digits --epochs 10
pyflyte run --remote --copy all --image IMAGE examples/digits_flyte.py digits
"""

import json
import os
import runpy
import sys
from pathlib import Path

from flytekit import task, workflow

from torchstep.flyte import PyTorch


@task(task_config=PyTorch(replicas=3), retries=2)
def train(epochs: int) -> float:
    sys.argv[1:] = ["--epochs", str(epochs)]
    runpy.run_path(str(Path(__file__).with_name("digits.py")), run_name="__main__")
    if os.environ["RANK"] != "0":
        return 0.0  # Only the lead's value counts.
    return json.loads(Path(os.environ["TORCHSTEP_OUTPUTS"]).read_text())["accuracy"]


@workflow
def digits(epochs: int = 20) -> float:
    return train(epochs=epochs)
