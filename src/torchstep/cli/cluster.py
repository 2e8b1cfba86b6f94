"""What the commands that talk to a cluster share."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

import click

from torchstep.cli.job_file import Handler
from torchstep.console.errors import cluster_errors

if TYPE_CHECKING:
    from torchstep.step.inspection import Snapshot
    from torchstep.step.watch import JobWatch

T = TypeVar("T")


def cluster_options(handler: Handler) -> Handler:
    context = click.option("--context", metavar="NAME", help="The kubeconfig context to use.")
    namespace = click.option("-n", "--namespace", metavar="NAME", help="[default: the context's]")
    return namespace(context(handler))


def with_job(
    name: str,
    namespace: str | None,
    context: str | None,
    use: "Callable[[JobWatch, Snapshot], Awaitable[T]]",
) -> T:
    import asyncio

    from torchstep.kube.client import connect
    from torchstep.kube.clock import Clock
    from torchstep.step.inspection import find_job, inspect
    from torchstep.step.watch import Watches

    async def main() -> T:
        async with connect(context) as client, Watches(client, Clock()) as watches:
            watch, bare_name = await find_job(watches, namespace or client.namespace, name)
            return await use(watch, await inspect(watch, bare_name))

    with cluster_errors():
        return asyncio.run(main())
