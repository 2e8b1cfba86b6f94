"""Serves a task's files to its replicas' supervisors. KFP gives them to the task's pod alone."""

import contextlib
import hmac
import secrets
import socket
import socketserver
import threading
from collections.abc import Iterator
from io import BufferedIOBase

from torchstep.console.terminal import say
from torchstep.job.spec.problems import dig
from torchstep.kfp.executor_input import ExecutorInput
from torchstep.supervisor.files import (
    IDLE_LIMIT,
    receive_files,
    receive_message,
    send_files,
    send_message,
)


@contextlib.contextmanager
def serving(task: ExecutorInput, host: str) -> Iterator[str]:
    """Gives the value of the supervisors' variable: the address, and a token for this task."""
    token = secrets.token_hex(16)
    family, *_, address = socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)[0]

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            self.request.settimeout(IDLE_LIMIT)
            try:
                with self.request.makefile("rwb") as stream:
                    request = receive_message(stream)
                    if hmac.compare_digest(str(dig(request, "token")).encode(), token.encode()):
                        (_hand_out if request["action"] == "fetch" else _take_in)(task, stream)
            except (OSError, ValueError) as error:
                say(f"Files did not cross to or from {self.client_address[0]}: {error}")

    class Server(socketserver.ThreadingTCPServer):
        address_family, daemon_threads, request_queue_size = family, True, 1024

    with Server((str(address[0]), 0), Handler) as server:
        # It ends with the process: a shutdown would have to wait for its next poll.
        threading.Thread(target=server.serve_forever, args=(3600,), daemon=True).start()
        yield f"{address[0]} {server.server_address[1]} {token}"


def _hand_out(task: ExecutorInput, stream: BufferedIOBase) -> None:
    send_message(stream, {"inputs": task.input_paths(), "outputs": task.output_paths()})
    send_files(stream, task.input_paths())


def _take_in(task: ExecutorInput, stream: BufferedIOBase) -> None:
    asked: list[str] = []
    # The output file, once it is here, may name more.
    while wanted := [path for path in task.output_paths() if path not in asked]:
        send_message(stream, wanted)
        receive_files(stream, wanted)
        asked += wanted
    send_message(stream, [])
