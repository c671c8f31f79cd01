import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network

import pytest

from tests.table import DAY_ZERO, Table


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.got.append((self.path, dict(self.headers), self.rfile.read(int(self.headers["Content-Length"]))))
        server.free.wait(60)
        status, headers, body = server.answers.pop(0) if server.answers else (204, {}, b"")
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """Gives its `answers` in turn, and then 204. It holds each back while `free` is clear."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.got, self.answers, self.free = [], [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/hook/private-part?x=1"
        self.free.set()

    def handle_error(self, *_):
        pass

    @property
    def bodies(self):
        return [json.loads(body) for _, _, body in self.got]


@pytest.fixture
def receiver(settings):
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    with Receiver() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.free.set()
        server.shutdown()


@pytest.fixture
def club(db, time_machine):
    time_machine.move_to(DAY_ZERO, tick=False)
    return Table("blank", practice=False).join("ada", "bob")
