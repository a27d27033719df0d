from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import OwnAccountView
from accounts.api.serializers import IssuedTokenSerializer, NewTokenSerializer, TokenSerializer
from accounts.backend import identify
from accounts.services.activity import note_address
from accounts.services.tokens import issue_token, revoke_token, tokens_of
from core.web.limits import client_address


class BearerScheme(KnoxTokenScheme):
    """Declaring this tells the OpenAPI schema how tokens are sent."""

    target_class = "accounts.api.authentication.BearerAuthentication"
    name = "token"


class TokensView(OwnAccountView):
    serializer_class = TokenSerializer
    idempotent = False

    def get_permissions(self) -> list[BasePermission]:
        return [AllowAny() if self.request.method == "POST" else IsAuthenticated()]

    @extend_schema(responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """My tokens, without their secrets."""
        return self.page(tokens_of(self.player))

    @extend_schema(request=NewTokenSerializer, responses={201: IssuedTokenSerializer})
    def post(self, request: Request) -> Response:
        """Issue a token, to be sent as `Authorization: Bearer TOKEN`. It is shown only this once."""
        data = self.valid(NewTokenSerializer)
        player = identify(request._request, username=data["username"], password=data["password"])
        note_address(player, client_address(request))
        token, text = issue_token(player=player, name=data.get("name", ""))
        body = IssuedTokenSerializer(token, context={"text": text}).data
        return Response(body, status=201, headers={"Cache-Control": "no-store"})


class TokenView(OwnAccountView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Revoke one of my tokens, and close its sockets."""
        revoke_token(player=self.player, token_id=pk)
        return Response(status=204)
