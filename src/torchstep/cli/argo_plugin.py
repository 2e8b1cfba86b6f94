"""`torchstep argo-plugin`."""

import json
from pathlib import Path
from typing import BinaryIO

import click

from torchstep.cli.serving import listen, start_logging

_port_option = click.option(
    "--port", type=click.IntRange(1, 65535), default=3008, show_default=True
)


@click.command("argo-plugin")
@_port_option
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


@click.command("argo-collector", hidden=True)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--plan", envvar="TORCHSTEP_COLLECTOR", required=True, type=json.loads)
def argo_collector(folder: Path, plan: object) -> None:
    """The process in a collector pod."""
    import asyncio
    import os
    import signal

    from torchstep.argo.collector.main import collect
    from torchstep.argo.collector.plan import PORT, Plan
    from torchstep.job.spec.records import decode

    signal.signal(signal.SIGTERM, lambda number, _: os._exit(128 + number))  # We are process 1.
    start_logging()
    listener = listen("::" if ":" in os.environ["KUBERNETES_SERVICE_HOST"] else "0.0.0.0", PORT)
    asyncio.run(collect(decode(Plan, plan), listener, folder, Path("/dev/termination-log")))


@click.command("check-plugin", hidden=True)
@_port_option
def check_plugin(port: int) -> None:
    """The plugin's liveness probe."""
    from http.client import HTTPConnection, HTTPException

    try:
        link = HTTPConnection("127.0.0.1", port, timeout=10)
        link.request("GET", "/healthz")
        answer = link.getresponse()
    except (OSError, HTTPException) as error:
        raise click.ClickException(f"the plugin does not answer: {error}") from None
    if answer.status != 200:
        raise click.ClickException(answer.read().decode(errors="replace").strip())
