"""`torchstep install`."""

import re
from typing import TYPE_CHECKING, Any

import click

from torchstep.cli.operator import gang_scheduler_option

if TYPE_CHECKING:
    from torchstep.job.spec.kind import Kind


def _name(_context: click.Context, _option: click.Parameter, given: Any) -> Any:
    for name in given if isinstance(given, tuple) else [given]:
        if not re.fullmatch(r"[a-z0-9]([-a-z0-9.]*[a-z0-9])?", name):
            raise click.BadParameter(f"{name!r} is not a Kubernetes name")
    return given


_namespace_option = click.option("-n", "--namespace", required=True, callback=_name)
_image_option = click.option(
    "--image", required=True, help="An image with torchstep in it: see the Dockerfile."
)
workflow_account_option = click.option(
    "--workflow-account",
    "workflow_accounts",
    metavar="NAME",
    multiple=True,
    default=["default"],
    show_default=True,
    callback=_name,
    help="A service account that workflows run as.",
)


def _kinds(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> "list[Kind]":
    from torchstep.job.kinds import ALL_KINDS, KINDS
    from torchstep.job.spec.spelling import choose_from

    for name in given:
        if name not in KINDS:
            raise click.BadParameter(f"{name} is not a training job. {choose_from(name, KINDS)}.")
    return [kind for kind in ALL_KINDS if kind.name in given]


kind_option = click.option(
    "--kind",
    "kinds",
    metavar="KIND",
    multiple=True,
    default=["PyTorchJob"],
    show_default=True,
    callback=_kinds,
    help="A kind of job that steps may create.",
)


def _print(objects: list[dict[str, Any]]) -> None:
    from torchstep.manifest.writing import as_yaml

    click.echo("---\n".join(map(as_yaml, objects)), nl=False)


@click.group()
def install() -> None:
    """Print manifests for `kubectl apply -f -`."""


@install.command()
@_namespace_option
@_image_option
@workflow_account_option
@kind_option
@click.option(
    "--job-namespace",
    "job_namespaces",
    metavar="NAME",
    multiple=True,
    callback=_name,
    help="A further namespace that steps may create jobs in.",
)
@click.option(
    "--controller-account",
    metavar="NAMESPACE:NAME",
    default="argo:argo",
    show_default=True,
    help="The service account of Argo's controller.",
)
def argo(
    namespace: str,
    image: str,
    workflow_accounts: tuple[str, ...],
    job_namespaces: tuple[str, ...],
    controller_account: str,
    kinds: "list[Kind]",
) -> None:
    """The executor plugin, for the workflows of one namespace."""
    from torchstep.install.argo import argo_manifests, controller_grant

    if not re.fullmatch(r"[-a-z0-9]+:[-a-z0-9.]+", controller_account):
        raise click.BadParameter("write NAMESPACE:NAME", param_hint="--controller-account")
    objects = argo_manifests(namespace, image, workflow_accounts, job_namespaces, kinds)
    _print([*controller_grant(namespace, *controller_account.split(":")), *objects])


@install.command()
@_namespace_option
@_image_option
@click.option(
    "--namespaced", is_flag=True, help="Run only that namespace's jobs, with Roles alone."
)
@click.option("--crd/--no-crd", default=True, help="With --no-crd, Kubeflow's CRD stays in place.")
@gang_scheduler_option
def operator(
    namespace: str, image: str, namespaced: bool, crd: bool, gang_scheduler_name: str | None
) -> None:
    """The PyTorchJob operator and its CRD."""
    from torchstep.install.operator import operator_manifests
    from torchstep.job.render.scheduling import GangScheduler

    scheduler = GangScheduler(gang_scheduler_name) if gang_scheduler_name else None
    _print(
        operator_manifests(namespace, image, namespaced=namespaced, scheduler=scheduler, crd=crd)
    )
