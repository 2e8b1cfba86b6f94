"""`torchstep run`."""

import os
import signal
import sys
from typing import BinaryIO

import click

from torchstep.cli.job_file import job_file_options, job_from, pairs


@click.command()
@job_file_options
@click.option(
    "--volume",
    "volumes",
    metavar="NAME=DIR",
    multiple=True,
    callback=pairs,
    help="Let a folder stand in for a volume.",
)
def run(
    file: BinaryIO, template: str | None, parameters: dict[str, str], volumes: dict[str, str]
) -> None:
    """Run a job's replicas as processes on this machine.

    FILE, or - for standard input, is a PyTorchJob or an Argo workflow that holds one.
    Exit status: 0 succeeded, 1 failed, 2 bad input.
    """
    from torchstep.console.terminal import Terminal
    from torchstep.job.kinds import PYTORCH
    from torchstep.job.problems import InvalidJob, Problem
    from torchstep.step.local import LocalStep

    received: list[int] = []

    def stop(number: int, _frame: object) -> None:
        received.append(number)
        step.cancel(f"Stopped by {signal.Signals(number).name}.")
        if len(received) > 1:  # We may be stuck writing to a reader that does not read.
            signal.signal(number, signal.SIG_DFL)

    with job_from(file, template=template, parameters=parameters) as job:
        if job.kind is not PYTORCH:
            message = f"torchstep run runs PyTorchJobs only, and this job's kind is {job.kind.name}"
            fix = "Submit it to a cluster that has its operator"
            raise InvalidJob([Problem(("kind",), "kind", message, fix)])
        terminal = Terminal(job.slots)
        step = LocalStep(job, terminal, {k: os.path.expanduser(v) for k, v in volumes.items()})
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN or number == signal.SIGINT:  # nohup
                signal.signal(number, stop)
        outcome = step.run()
    terminal.summarise(outcome)
    sys.exit(0 if outcome.succeeded else 128 + received[0] if received else 1)
