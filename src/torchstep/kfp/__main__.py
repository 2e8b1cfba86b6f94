"""A task's command: a job on the cluster under KFP's backend, and processes under kfp.local."""

import contextlib
import json
import logging
import os
import socket
from collections.abc import Callable
from typing import NamedTuple

import click

from torchstep.console.signals import Step, run_and_exit
from torchstep.console.terminal import Terminal
from torchstep.job.diagnosis.results import Outcome
from torchstep.job.spec.model import Job
from torchstep.job.spec.problems import InvalidJob
from torchstep.kfp import jobs
from torchstep.kfp.components import ORPHAN_TIMEOUT
from torchstep.kfp.executor_input import ExecutorInput
from torchstep.manifest.documents import BadInput

_SHORTEST_TIMEOUT = 5


class _WithOutputs(NamedTuple):
    step: Step
    write: Callable[[Outcome], None]

    def run(self) -> Outcome:
        outcome = self.step.run()
        if outcome.succeeded:
            self.write(outcome)
        return outcome

    def cancel(self, reason: str) -> None:
        self.step.cancel(reason)


@click.command()
@click.option("--executor-input", "task", required=True, type=ExecutorInput)
@click.option("--plan", type=json.loads, help="How to distribute COMMAND.")
@click.option("--like", hidden=True, expose_value=False)
@click.argument("command", nargs=-1)
def main(task: ExecutorInput, plan: dict[str, object] | None, command: tuple[str, ...]) -> None:
    on_cluster = "KFP_POD_NAME" in os.environ
    with contextlib.ExitStack() as stack:
        try:
            if plan is None:
                job = jobs.launched_job(task)
            elif on_cluster:
                from torchstep.kfp.file_server import serving

                file_server = stack.enter_context(serving(task, socket.gethostname()))
                job = jobs.cluster_job(task, plan, command, file_server)
            else:
                job = jobs.local_job(task, plan, command)
            terminal = Terminal(job.slots)
            if on_cluster:
                from torchstep.console.errors import cluster_errors

                stack.enter_context(cluster_errors())
                timeout = (plan or task.parameters).get("orphan_timeout", ORPHAN_TIMEOUT)
                step = _remote_step(job, terminal, int(float(str(timeout))))
            else:
                from torchstep.step.local import LocalStep

                step = LocalStep(job, terminal, {})
            run_and_exit(step if plan else _WithOutputs(step, task.write_outcome), terminal)
        except (InvalidJob, BadInput) as error:
            raise click.ClickException(f"The job cannot run:\n{error}") from None


def _remote_step(job: Job, terminal: Terminal, orphan_timeout: int) -> Step:
    from torchstep.step.remote import Launcher, RemoteStep

    if orphan_timeout and orphan_timeout < _SHORTEST_TIMEOUT:
        raise click.ClickException(f"orphan_timeout is 0, or {_SHORTEST_TIMEOUT} seconds or more.")
    # KFP's account may not read events. The step does without, so that is no news.
    logging.getLogger("torchstep.kube.cache").addFilter(lambda r: "/events:" not in r.getMessage())
    return RemoteStep(job, terminal, launcher=Launcher(os.environ["KFP_POD_NAME"], orphan_timeout))


if __name__ == "__main__":
    main()
