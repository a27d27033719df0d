"""Turns away sockets that another site's page opened with a player's cookies, and sockets to nowhere."""

from collections.abc import Sequence

from channels.routing import URLRouter
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import URLPattern, re_path

from planetwars.web.request_buffer import Message, Receive, Send


class SocketOriginCheck:
    def __init__(self, routes: Sequence[URLPattern]) -> None:
        self.router = URLRouter([*routes, re_path("", _refuse)])  # type: ignore[arg-type]

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1").lower() for name, value in scope["headers"]}
        application = self.router if _is_ours(headers.get("origin"), headers.get("host", "")) else _refuse
        await application(scope, receive, send)


def _is_ours(origin: str | None, host: str) -> bool:
    if origin is None:  # Browsers always send one, so this is a bot with credentials of its own.
        return True
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    own_origins = [f"https://{host}"] if settings.SESSION_COOKIE_SECURE else [f"https://{host}", f"http://{host}"]
    return origin in own_origins and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)


async def _refuse(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})
