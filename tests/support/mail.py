"""A real SMTP server on loopback that insists on TLS and a login, and the site set up to send through it."""

import email
import email.policy
import re
import threading
from contextlib import contextmanager

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.certificates import authority_file, server_context
from tests.support.services import free_port

LOGIN, PASSWORD = "wars@example.org", "p@ss+word"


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


class MailServer:
    """`inbox` holds what arrived. Each reply put in `refusals`, such as "451 Try later", answers one recipient."""

    def __init__(self, *, starttls=True):
        self.inbox, self.envelopes, self.refusals = [], [], []
        self.port = free_port()
        if starttls:
            tls = {"tls_context": server_context(), "require_starttls": True}
        else:  # aiosmtpd counts only STARTTLS as TLS.
            tls = {"ssl_context": server_context(), "auth_require_tls": False}
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", authenticator=self._log_in, **tls
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *exception):
        self._controller.stop()

    def links(self):
        """The links in the latest message."""
        return re.findall(r"https?://\S+", self.inbox[-1].get_body(("plain",)).get_content())

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not session.authenticated:
            return "554 5.7.1 Relay access denied"
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.envelopes.append((envelope.mail_from, *envelope.rcpt_tos))
        self.inbox.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 Queued"

    def _log_in(self, server, session, envelope, mechanism, given):
        return AuthResult(success=given == (LOGIN.encode(), PASSWORD.encode()), handled=False)


@pytest.fixture
def mail_server(settings, monkeypatch):
    # Django would ask DNS for this machine's name.
    monkeypatch.setattr("django.core.mail.utils.DNS_NAME._fqdn", "localhost", raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", authority_file())
    with MailServer() as server:
        settings.EMAIL_ENABLED = settings.EMAIL_USE_TLS = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = LOGIN, PASSWORD
        yield server
