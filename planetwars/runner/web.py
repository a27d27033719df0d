"""uvicorn, in a thread, so that signals stay with the runner."""

import errno
import ipaddress
import socket
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.urls import get_resolver

FINISH_REQUESTS_SECONDS = 10
BACKLOG = 2048
OPEN_FILES = 65536


def listen(host: str, port: int) -> socket.socket:
    """Claim the port, before anything slow is done."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OverflowError:
        raise CommandError(f"There is no port {port}: choose one from 1 to 65535.") from None
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            ) from None
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def adopt_address(listener: socket.socket) -> None:
    """Without PLANETWARS_URL, the site's address is wherever it listens."""
    if settings.PUBLIC_URL:
        return
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    name = "localhost" if address.is_unspecified else f"[{host}]" if address.version == 6 else host
    settings.SITE_URL = f"http://{name}:{port}"
    # On a home network players come by any name or address. With email, a forged Host could reach a reset link.
    any_name = address.is_unspecified and not settings.EMAIL_ENABLED
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "*" if any_name else name]


@contextmanager
def running_web(listener: socket.socket) -> Iterator[threading.Thread]:
    from planetwars.asgi import application

    get_resolver().check()  # Imports every view now, not during the first visit.
    tempfile.gettempdir()  # Chosen once, by writing to it. On a full disk uploads would find no folder at all.
    _allow_many_sockets()
    config = uvicorn.Config(
        application,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        backlog=BACKLOG,
        ws_max_size=4 * settings.MAX_SOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # Its buffers cost more memory than all the rest of a socket.
        timeout_graceful_shutdown=FINISH_REQUESTS_SECONDS,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="web server", daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        server.should_exit = True
        thread.join()


def _allow_many_sockets() -> None:
    """Many systems start a process with room for only 256 or 1,024 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
