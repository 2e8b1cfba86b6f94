"""`torchstep logs`."""

import sys
from typing import TYPE_CHECKING

import click

from torchstep.cli.cluster import cluster_options, with_job

if TYPE_CHECKING:
    from torchstep.step.inspection import Snapshot
    from torchstep.step.watch import JobWatch


@click.command()
@click.argument("job")
@click.option("-f", "--follow", is_flag=True, help="Go on until the job ends.")
@cluster_options
def logs(job: str, follow: bool, namespace: str | None, context: str | None) -> None:
    """Print the logs of all of a job's replicas."""
    from torchstep.console.terminal import Terminal, say
    from torchstep.step.inspection import read_logs

    async def show(watch: "JobWatch", seen: "Snapshot") -> int:
        if not any(replica.has_begun for replica in seen.replicas):
            say(f"No replica of {seen.job.name} has a log. {seen.assessment.text}")
        errors = await read_logs(watch, seen.state, Terminal(seen.job.slots).output, follow=follow)
        for replica, error in errors.items():
            say(f"The log of {replica} is incomplete: {error}", "red")
        return int(bool(errors))

    sys.exit(with_job(job, namespace, context, show))
