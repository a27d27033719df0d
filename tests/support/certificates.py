"""A certificate authority that only the tests trust, and its certificate for 127.0.0.1."""

import atexit
import shutil
import ssl
import tempfile
from functools import cache
from pathlib import Path

import trustme


@cache
def _folder():
    folder = Path(tempfile.mkdtemp(prefix="planetwars-certificates-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
    return folder


def authority_file():
    return str(_folder() / "authority.pem")


def server_file():
    """The key and the certificate."""
    return str(_folder() / "server.pem")


def server_context():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(server_file())
    return context
