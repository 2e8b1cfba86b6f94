"""Serves a task's files to its replicas' supervisors. KFP gives them to the task's pod alone."""

import contextlib
import secrets
import socket
from collections.abc import Iterator
from functools import partial
from io import BufferedIOBase

from torchstep.kfp.executor_input import ExecutorInput
from torchstep.step.file_server import serve_files
from torchstep.supervisor.files import Request, ask_for, hand_out, say_goodbye


@contextlib.contextmanager
def serving(task: ExecutorInput, host: str) -> Iterator[str]:
    """Gives the value of the supervisors' variable: the address, and a token for this task."""
    token = secrets.token_hex(16)
    family, *_, address = socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)[0]
    with socket.create_server((address[0], 0), family=family, backlog=1024) as listener:
        serve_files(listener, token, partial(_handle, task))
        yield f"{address[0]} {listener.getsockname()[1]} {token}"


def _handle(task: ExecutorInput, request: Request, stream: BufferedIOBase) -> None:
    if request.action == "fetch":
        hand_out(stream, task.input_paths(), task.output_paths())
        return
    asked: list[str] = []
    is_wanted = request.rank == "0" and request.code == 0 and not request.was_stopped
    # The output file, once it is here, may name more.
    while is_wanted and (path := next((p for p in task.output_paths() if p not in asked), None)):
        ask_for(stream, path, path)
        asked.append(path)
    say_goodbye(stream)
