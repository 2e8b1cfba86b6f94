"""`torchstep render`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO

import click

from torchstep.cli.job_file import job_file_options, job_from

if TYPE_CHECKING:
    from torchstep.job.spec.model import Job

_STEP = "0" * 32
"""Stands in for a step's identity, which exists only once it is submitted."""


@click.command()
@job_file_options
@click.option("--ranks", is_flag=True, help="Show each replica's command and variables.")
def render(
    files: tuple[BinaryIO, ...], template: str | None, parameters: dict[str, str], ranks: bool
) -> None:
    """Print a job as it would be submitted, without the supervisor and with zeros for its ID."""
    from torchstep.job.diagnosis.wording import plain_text
    from torchstep.job.render.submission import for_submission
    from torchstep.manifest.writing import as_yaml

    with job_from(files, template=template, parameters=parameters) as found:
        job, submitted = found.job, for_submission(found.job, _STEP, {})
    if not ranks:
        click.echo(as_yaml(submitted.manifest).encode(errors="replace"), nl=False)
        return
    rows = [("REPLICA", "COMMAND", "VARIABLES"), *_rows(job, submitted)]
    names, commands = (min(60, max(len(row[column]) for row in rows)) for column in (0, 1))
    for name, command, variables in rows:
        line = f"{name:{names}}  {command:{commands}}  {variables}".rstrip()
        click.echo(plain_text(line).encode(errors="replace"))


def _rows(job: "Job", submitted: "Job") -> Iterator[tuple[str, str, str]]:
    """The job's own `env` values are neither shown nor expanded: they may be secrets."""
    import shlex

    from torchstep.job.render.expansion import expand
    from torchstep.job.spec.model import Job

    # In the submitted job, the ranks added for Workers without a Master look like the user's.
    named = Job(job.kind, {**job.manifest, "metadata": submitted.metadata})
    for name, slot in submitted.slots.items():
        given = job.kind.replica_variables(named, named.slots[name])
        main = slot.role.container
        words = [expand(word, given) for word in (*main.get("command", ()), *main.get("args", ()))]
        command = ("" if main.get("command") else "<entrypoint> ") + shlex.join(words)
        shown = [f"{key}={value}" for key, value in given.items()] or job.kind.operator_variables
        yield name, command.replace("\n", "\\n"), " ".join(shown)
