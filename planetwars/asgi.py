"""The site as an ASGI application. Pages go through WSGI, which serves synchronous views about three times as fast."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "planetwars.settings")
pages = get_wsgi_application()

# These need Django set up, which the line above does.
from core.web.page_queue import page_queue  # noqa: E402
from planetwars.sockets import websocket_urlpatterns  # noqa: E402
from planetwars.web.middleware import MONITORED  # noqa: E402
from planetwars.web.request_buffer import RequestBuffer  # noqa: E402
from planetwars.web.socket_origin import SocketOriginCheck  # noqa: E402

NOT_QUEUED = (settings.STATIC_URL, *MONITORED)

_reads = WSGIMiddleware(pages, workers=settings.PAGE_THREADS)  # type: ignore[arg-type]
_writes = WSGIMiddleware(pages, workers=settings.WRITE_THREADS)  # type: ignore[arg-type]


async def _in_a_thread(scope: Any, receive: Any, send: Any) -> None:
    """Writes have threads of their own, so that those waiting for the gate hold up no page."""
    if scope["method"] not in ("GET", "HEAD"):
        await _writes(scope, receive, send)
    elif scope["path"].startswith(NOT_QUEUED):
        await _reads(scope, receive, send)
    else:
        async with page_queue().place():
            await _reads(scope, receive, send)


application = ProtocolTypeRouter(
    {"http": RequestBuffer(_in_a_thread), "websocket": SocketOriginCheck(websocket_urlpatterns)}
)
