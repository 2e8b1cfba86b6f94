"""A kubelet's log endpoint on loopback, which the real API server proxies to."""

import contextlib
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@contextlib.contextmanager
def log_server(plane, serve):
    """`serve(pod, query)` yields a log's bytes. If it raises ConnectionError, the line is cut."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            url = urlsplit(self.path)
            self.close_connection = True
            self.send_response(200)
            self.send_header("Transfer-Encoding", "chunked")
            self.send_header("Connection", "close")
            self.end_headers()
            with contextlib.suppress(OSError):
                for data in filter(None, serve(url.path.split("/")[3], dict(parse_qsl(url.query)))):
                    self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))
                self.wfile.write(b"0\r\n\r\n")

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 512

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(plane.folder / "server.crt", plane.folder / "server.key")
    server, api = Server(("127.0.0.1", 0), Handler), plane.api()
    server.socket = tls.wrap_socket(server.socket, server_side=True)
    status = {
        "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": server.server_port}},
    }
    api.call("POST", "/api/v1/nodes", {"metadata": {"name": "node"}, "status": status})
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield
    finally:
        api.delete("/api/v1/nodes/node")
        server.shutdown()
        server.server_close()
