"""Shows a failure of the cluster as one line, and not as a traceback."""

import contextlib
from collections.abc import Iterator

import click


@contextlib.contextmanager
def cluster_errors() -> Iterator[None]:
    from torchstep.job.diagnosis.wording import plain_text
    from torchstep.kube.errors import ClusterError

    try:
        yield
    except ClusterError as error:
        raise click.ClickException(plain_text(str(error))) from None
