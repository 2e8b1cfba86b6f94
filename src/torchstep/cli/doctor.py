"""`torchstep doctor`."""

import sys
from typing import TYPE_CHECKING

import click

from torchstep.cli.cluster import cluster_options
from torchstep.cli.install import kind_option, workflow_account_option
from torchstep.console.errors import cluster_errors

if TYPE_CHECKING:
    from torchstep.job.spec.kind import Kind


@click.command()
@cluster_options
@workflow_account_option
@kind_option
def doctor(
    namespace: str | None,
    context: str | None,
    workflow_accounts: tuple[str, ...],
    kinds: "list[Kind]",
) -> None:
    """Check what training steps in a namespace depend on, and print the fix for each failure."""
    import asyncio

    from torchstep.install.doctor import Finding, examine
    from torchstep.job.diagnosis.wording import plain_text
    from torchstep.kube.client import connect

    async def main() -> list[Finding]:
        async with connect(context) as client:
            return await examine(client, namespace or client.namespace, workflow_accounts, kinds)

    with cluster_errors():
        findings = asyncio.run(main())
    marks = {True: ("ok  ", "green"), False: ("FAIL", "red"), None: ("?   ", "yellow")}
    for finding in findings:
        mark = click.style(*marks[finding.passed])
        click.echo(f"{mark} {finding.subject}: {plain_text(finding.text)}")
        if finding.passed is False:
            click.echo(f"     Fix: {plain_text(finding.fix)}")
    sys.exit(any(finding.passed is False for finding in findings))
