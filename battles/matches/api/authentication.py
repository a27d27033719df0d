"""A game server's token. Only the routes that read and report matches take it."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, get_authorization_header
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.settings import api_settings

from battles.matches.models import GameServer
from battles.matches.services.game_servers import TOKEN_PREFIX, server_with_token


class GameServerAuthentication(BaseAuthentication):
    """A token that is not a server's is left to the players' authentication, which refuses what it does not know."""

    def authenticate(self, request: Request) -> tuple[AnonymousUser, GameServer] | None:
        scheme, _space, token = get_authorization_header(request).partition(b" ")
        server = scheme.lower() == b"bearer" and token.startswith(TOKEN_PREFIX.encode()) and server_with_token(token)
        return (AnonymousUser(), server) if server else None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class GameServerScheme(OpenApiAuthenticationExtension):
    target_class = GameServerAuthentication
    name = "gameServerToken"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A game server's token, from the organiser."}


class PlayerOrGameServer(IsAuthenticatedOrReadOnly):
    def has_permission(self, request: Request, view: Any) -> bool:
        return isinstance(request.auth, GameServer) or super().has_permission(request, view)


WITH_GAME_SERVERS: Any = [GameServerAuthentication, *api_settings.DEFAULT_AUTHENTICATION_CLASSES]
