"""Who is at the other end of a socket: the same session cookie or `Authorization` header as over HTTP."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from core.web.limits import address_behind_proxies


def socket_address(scope: dict[str, Any]) -> str:
    forwarded_for = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    peer, _port = scope.get("client") or ("", 0)
    return address_behind_proxies(peer, forwarded_for.decode("latin-1"))


def socket_user(headers: dict[bytes, bytes]) -> Any:
    """The player, a visitor, or None for a token that is not valid. Reads the database each time."""
    scheme, _, token = headers.get(b"authorization", b"").strip().partition(b" ")
    if scheme.lower() == b"bearer":
        try:
            return TokenAuthentication().authenticate_credentials(token.strip())[0] if token.isascii() else None
        except AuthenticationFailed:
            return None
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    return auth.get_user(request)
