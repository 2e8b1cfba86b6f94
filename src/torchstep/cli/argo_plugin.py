"""`torchstep argo-plugin`."""

from typing import BinaryIO

import click

from torchstep.cli.serving import listen, start_logging


@click.command("argo-plugin")
@click.option("--port", type=click.IntRange(1, 65535), default=3008, show_default=True)
@click.option(
    "--token-file",
    type=click.File("rb"),
    default="/var/run/argo/token",
    show_default=True,
    help="The token that Argo's agent sends.",
)
@click.option(
    "--workflow",
    envvar="TORCHSTEP_WORKFLOW",
    metavar="NAME",
    help="Drive this workflow without waiting for a request, as a restarted sidecar must.",
)
def argo_plugin(port: int, token_file: BinaryIO, workflow: str | None) -> None:
    """Serve Argo Workflows as an executor plugin, on loopback."""
    token = token_file.read().strip()
    if not token:
        raise click.BadParameter("the file is empty", param_hint="--token-file")
    # Before the slow imports: the agent waits on an open port, but backs off from a closed one.
    listener = listen("127.0.0.1", port)

    import asyncio

    from torchstep.argo.server import serve

    start_logging()
    asyncio.run(serve(listener, token, workflow))
