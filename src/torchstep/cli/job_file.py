"""The argument and the options that name a job in a file."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

import click

if TYPE_CHECKING:
    from torchstep.manifest.find import FoundJob

Handler = TypeVar("Handler", bound=Callable[..., Any])

BAD_INPUT = 2
_MAX_SHOWN = 50


def pairs(
    _context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    for text in given:
        if "=" not in text[1:]:
            raise click.BadParameter(f"write {option.metavar}")
    return {name: value for name, _, value in (text.partition("=") for text in given)}


def job_file_options(handler: Handler) -> Handler:
    for decorate in (
        click.option(
            "-p",
            "--parameter",
            "parameters",
            metavar="NAME=VALUE",
            multiple=True,
            callback=pairs,
            help="Set a parameter of the workflow or of the template.",
        ),
        click.option("--template", metavar="NAME", help="Pick one of several templates or jobs."),
        click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.File("rb")),
    ):
        handler = decorate(handler)
    return handler


@contextlib.contextmanager
def job_from(files: Sequence[BinaryIO], **options: Any) -> Iterator["FoundJob"]:
    """The job in some files. A fault in it, found now or inside the block, ends the command."""
    from torchstep.job.diagnosis.wording import plain_text
    from torchstep.job.spec.problems import InvalidJob
    from torchstep.manifest.documents import MAX_BYTES, BadInput
    from torchstep.manifest.find import read_job

    try:
        contents = [(file.read(MAX_BYTES + 1), getattr(file, "name", "<stdin>")) for file in files]
        found = read_job(contents, **options)
        try:
            yield found
        except InvalidJob as error:
            raise found.locate(error) from None
    except BadInput as error:
        for finding in error.findings[:_MAX_SHOWN]:
            click.echo(plain_text(str(finding)), err=True)
        if len(error.findings) > _MAX_SHOWN:
            click.echo(f"...and {len(error.findings) - _MAX_SHOWN} more.", err=True)
        sys.exit(BAD_INPUT)
