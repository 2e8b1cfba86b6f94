"""`torchstep schema`."""

import click


@click.command()
def schema() -> None:
    """Print a JSON Schema of every kind of job, for editors."""
    import json

    from torchstep.job.kinds import ALL_KINDS
    from torchstep.manifest.editor_schema import editor_schema

    click.echo(json.dumps(editor_schema(ALL_KINDS), indent=1))
