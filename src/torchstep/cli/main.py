"""The command group."""

import click

from torchstep.cli.argo_plugin import argo_plugin
from torchstep.cli.install import install
from torchstep.cli.operator import operator
from torchstep.cli.run import run


@click.group(
    commands=[argo_plugin, install, operator, run],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="torchstep")
def main() -> None:
    """Distributed PyTorch training as a workflow step."""
