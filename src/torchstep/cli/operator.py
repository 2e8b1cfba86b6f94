"""`torchstep operator`."""

import click

from torchstep.cli.serving import listen, start_logging

gang_scheduler_option = click.option(
    "--gang-scheduler-name",
    metavar="NAME",
    help="Give each job a PodGroup: for volcano, or for scheduler-plugins by any other name.",
)


@click.command()
@click.option("-n", "--namespace", help="Run only this namespace's jobs.  [default: all]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8080,
    show_default=True,
    help="For health checks and metrics.",
)
@click.option("--address", default="127.0.0.1", show_default=True, help="Where that port listens.")
@click.option(
    "--concurrency",
    type=click.IntRange(1, 256),
    default=16,
    show_default=True,
    help="The most API requests under way at once.",
)
@gang_scheduler_option
def operator(
    namespace: str | None,
    port: int,
    address: str,
    concurrency: int,
    gang_scheduler_name: str | None,
) -> None:
    """Run the cluster's PyTorchJobs, in place of Kubeflow's operator."""
    listener = listen(address, port)

    import asyncio

    from torchstep.job.render.scheduling import GangScheduler
    from torchstep.kube.errors import NoCluster
    from torchstep.operator.reconciler import Options
    from torchstep.operator.server import serve

    start_logging()
    scheduler = GangScheduler(gang_scheduler_name) if gang_scheduler_name else None
    try:
        asyncio.run(serve(listener, Options(namespace, scheduler, concurrency)))
    except NoCluster as error:
        raise click.ClickException(str(error)) from None
