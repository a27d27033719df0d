"""Sockets through the site's real router, with no server."""

from contextlib import asynccontextmanager

from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator
from django.conf import settings

from tests.support.site import session_key

PATIENCE_SECONDS = 20


@asynccontextmanager
async def open_socket(path, player=None, **headers):
    """Yields a communicator whose `accepted` says whether it got in. The test needs `transactional_db`."""
    from planetwars.asgi import application

    if player is not None:
        headers["cookie"] = f"{settings.SESSION_COOKIE_NAME}={await database_sync_to_async(session_key)(player)}"
    socket = WebsocketCommunicator(
        application, path, [(name.encode(), text.encode()) for name, text in headers.items()]
    )
    socket.accepted, _ = await socket.connect(PATIENCE_SECONDS)
    try:
        yield socket
    finally:
        await socket.disconnect(timeout=PATIENCE_SECONDS)
