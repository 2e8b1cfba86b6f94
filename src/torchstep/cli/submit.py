"""`torchstep submit`."""

import signal
from typing import BinaryIO

import click

from torchstep.cli.cluster import cluster_options
from torchstep.cli.job_file import job_file_options, job_from
from torchstep.console.errors import cluster_errors
from torchstep.console.signals import run_and_exit


@click.command()
@job_file_options
@cluster_options
@click.option("--detach", is_flag=True, help="Print the job's name and leave it running.")
def submit(
    files: tuple[BinaryIO, ...],
    template: str | None,
    parameters: dict[str, str],
    namespace: str | None,
    context: str | None,
    detach: bool,
) -> None:
    """Run a job on the cluster, and follow it to its end. Ctrl-C stops it.

    FILE and the exit status are as for `torchstep run`.
    """
    from torchstep.console.terminal import Terminal
    from torchstep.kube.client import default_namespace
    from torchstep.step.remote import RemoteStep

    with (
        cluster_errors(),
        job_from(
            files,
            template=template,
            parameters=parameters,
            cluster_judges=True,
            namespace=namespace,
            default_namespace=default_namespace(context),
        ) as found,
    ):
        found.refuse_artifacts()
        terminal = Terminal(found.job.slots)
        step = RemoteStep(found.job, terminal, context=context, detach=detach)
        if signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:  # A dropped SSH session is no Ctrl-C.
            signal.signal(signal.SIGHUP, lambda *_: step.detach())
        run_and_exit(step, terminal)
