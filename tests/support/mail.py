"""A small SMTP server on loopback (RFC 5321), and the site set up to send through it."""

import email
import email.policy
import re
import socketserver
import threading
from contextlib import contextmanager

import pytest


@contextmanager
def serving(server):
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01})
    thread.start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
        thread.join()


class MailServer(socketserver.TCPServer):
    """`inbox` holds what arrived. Each reply put in `refusals`, such as "451 Try later", answers one recipient."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Conversation)
        self.inbox = []
        self.refusals = []

    def links(self):
        """The links in the latest message."""
        return re.findall(r"https?://\S+", self.inbox[-1].get_body(("plain",)).get_content())


class _Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        self._say("220 localhost")
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"QUIT":
                self._say("221 Bye")
                return
            if verb == b"DATA":
                self._receive()
            elif verb == b"RCPT" and self.server.refusals:
                self._say(self.server.refusals.pop(0))
            else:
                self._say("250 OK" if verb in (b"EHLO", b"HELO", b"MAIL", b"RCPT", b"RSET", b"NOOP") else "502 Unknown")

    def _receive(self):
        self._say("354 Go on")
        lines = []
        for line in self.rfile:
            if line == b".\r\n":
                break
            lines.append(line.removeprefix(b"."))
        self.server.inbox.append(email.message_from_bytes(b"".join(lines), policy=email.policy.default))
        self._say("250 Queued")

    def _say(self, reply):
        self.wfile.write(f"{reply}\r\n".encode())


@pytest.fixture
def mail_server(settings, monkeypatch):
    # Django would ask DNS for this machine's name.
    monkeypatch.setattr("django.core.mail.utils.DNS_NAME._fqdn", "localhost", raising=False)
    with serving(MailServer()) as server:
        settings.EMAIL_ENABLED = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server
