"""The server to which supervisors come for their command's files, and bring what it wrote."""

import hmac
import logging
import socket
import socketserver
import threading
from collections.abc import Callable
from io import BufferedIOBase

from torchstep.job.spec.problems import dig
from torchstep.job.spec.records import decode
from torchstep.supervisor.files import IDLE_LIMIT, Request, receive_message

log = logging.getLogger(__name__)


def serve_files(
    listener: socket.socket, token: str, handle: Callable[[Request, BufferedIOBase], None]
) -> None:
    """Each request gets a thread. The server ends with the process."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            self.request.settimeout(IDLE_LIMIT)
            try:
                with self.request.makefile("rwb") as stream:
                    request = receive_message(stream)
                    if hmac.compare_digest(str(dig(request, "token")).encode(), token.encode()):
                        handle(decode(Request, request), stream)
            except (OSError, ValueError) as error:
                log.warning("Files did not cross to or from %s: %s", self.client_address[0], error)

    server = socketserver.ThreadingTCPServer(listener.getsockname(), Handler, False)
    server.socket.close()
    server.socket, server.daemon_threads = listener, True
    threading.Thread(target=server.serve_forever, args=(3600,), daemon=True).start()
