"""A webhook receiver on loopback that keeps Discord's documented limits."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.mail import serving


@dataclass
class Reply:
    status: int = 204
    headers: dict = field(default_factory=dict)
    body: bytes = b""
    # Sends one byte of a header at a time, until the sender hangs up.
    drips: bool = False


@dataclass
class Received:
    path: str
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """`requests` holds all that came, `accepted` what got a 2xx. Each of `replies` answers one request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_address[1]}"
        self.requests, self.accepted, self.replies = [], [], []

    def text(self, path):
        return "\n".join(request.json["content"] for request in self.accepted if request.path == path)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = Received(self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        reply = self.server.replies.pop(0) if self.server.replies else Reply()
        if len(request.json.get("content", "")) > 2000:
            reply = Reply(400, body=b'{"message": "Invalid Form Body", "code": 50035}')
        try:
            self._drip() if reply.drips else self._answer(request, reply)
        except OSError:
            return

    def _answer(self, request, reply):
        if reply.status < 300:
            self.server.accepted.append(request)
        self.send_response(reply.status)
        for name, value in {**reply.headers, "Content-Length": len(reply.body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.body)

    def _drip(self):
        for byte in b"HTTP/1.1" + b" " * 200 + b"204 No Content\r\n\r\n":
            self.wfile.write(bytes([byte]))
            threading.Event().wait(0.02)

    def log_message(self, *unused):
        pass


@pytest.fixture
def receiver(settings):
    with serving(Receiver()) as server:
        settings.WEBHOOK_HOSTS = [server.origin]
        yield server


@pytest.fixture(autouse=True)
def _no_outside_hosts(settings):
    settings.WEBHOOK_HOSTS = []
