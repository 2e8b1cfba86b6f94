"""`torchstep run`."""

import os
from typing import BinaryIO

import click

from torchstep.cli.job_file import job_file_options, job_from, pairs
from torchstep.console.signals import run_and_exit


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
    from torchstep.step.local import LocalStep

    with job_from(file, template=template, parameters=parameters) as job:
        terminal = Terminal(job.slots)
        folders = {name: os.path.expanduser(folder) for name, folder in volumes.items()}
        run_and_exit(LocalStep(job, terminal, folders), terminal)
