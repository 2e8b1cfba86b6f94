"""Trains digits.py in Kubeflow Pipelines, in both ways: as a launched job and as a component.

python examples/digits_kfp.py          # as local processes
python examples/digits_kfp.py IMAGE    # writes digits-kfp.yaml; IMAGE has torchstep[demo,kfp]
"""

import sys
from pathlib import Path

from kfp import compiler, dsl, local

from torchstep.kfp import distributed, launcher

SCRIPT = Path(__file__).with_name("digits.py").read_text()


def train(script: str, epochs: int, metrics: dsl.Output[dsl.Metrics]) -> float:
    import json
    import os
    import sys

    sys.argv[1:] = ["--epochs", str(epochs)]
    exec(script, {"__name__": "__main__"})
    if os.environ["RANK"] != "0":
        return 0.0  # Only the lead's outputs count.
    with open(os.environ["TORCHSTEP_OUTPUTS"]) as file:
        accuracy = json.load(file)["accuracy"]
    metrics.log_metric("accuracy", accuracy)
    return accuracy


def make_pipeline(image):
    launch = launcher(image)
    component = dsl.component(train, base_image=image, install_kfp_package=False)
    train_on_three = distributed(component, replicas=3)

    @dsl.pipeline(name="digits")
    def digits(epochs: int = 20) -> float:
        baseline = launch(image=image, command=["python3", "-c", SCRIPT], replicas=2)
        return train_on_three(script=SCRIPT, epochs=epochs).after(baseline).outputs["Output"]

    return digits


if __name__ == "__main__":
    if len(sys.argv) > 1:
        compiler.Compiler().compile(make_pipeline(sys.argv[1]), "digits-kfp.yaml")
    else:
        local.init(local.SubprocessRunner(use_venv=False))
        print("accuracy:", make_pipeline("python:3.12")().output)
