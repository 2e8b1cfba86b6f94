"""`torchstep lint`."""

import sys
from typing import TYPE_CHECKING

import click

from torchstep.job.validation.rules import ERRORS, WARNINGS, severity

if TYPE_CHECKING:
    from torchstep.manifest.documents import Finding


def _rules(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> set[str]:
    from torchstep.job.spec.spelling import choose_from

    names = {name.strip() for text in given for name in text.split(",")}
    for name in sorted(names - {*ERRORS, *WARNINGS}):
        raise click.BadParameter(
            f"no rule is named {name}. {choose_from(name, ERRORS + WARNINGS)}."
        )
    return names


@click.command()
@click.argument(
    "paths",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, allow_dash=True),
)
@click.option("--format", "style", type=click.Choice(["text", "json", "github"]), default="text")
@click.option("--ignore", metavar="RULE", multiple=True, callback=_rules, help="Silence a rule.")
def lint(paths: tuple[str, ...], style: str, ignore: set[str]) -> None:
    """Check the training jobs in files or folders, without a cluster.

    - is standard input. Exit status: 0 no errors, 1 errors, 2 a wrong call.
    """
    from torchstep.cli.discovery import manifests
    from torchstep.cli.findings import FORMATS

    files = dict.fromkeys(file for path in paths for file in manifests(path))
    findings = [f for file in files for f in _findings(file) if f.problem.rule not in ignore]
    for line in FORMATS[style](findings):
        click.echo(line.encode(errors="replace"))
    errors = sum(severity(finding.problem.rule) == "error" for finding in findings)
    counts = {"file": len(files), "error": errors, "warning": len(findings) - errors}
    click.echo(", ".join(f"{n} {what}{'s' * (n != 1)}" for what, n in counts.items()), err=True)
    sys.exit(1 if errors else 0)


def _findings(file: str) -> "list[Finding]":
    from torchstep.job.spec.problems import Problem
    from torchstep.manifest.documents import MAX_BYTES, Finding
    from torchstep.manifest.lint import lint

    try:
        with click.open_file(file, "rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        problem = Problem((), "unreadable", str(error.strerror), "Check the file's permissions")
        return [Finding(file, 1, problem)]
    return lint(data, "<stdin>" if file == "-" else file)
