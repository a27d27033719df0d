"""A player's own commander, password and email."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import serializers
from accounts.api.base import OwnAccountView
from accounts.services import email, passwords
from accounts.services.discord import disconnect_discord
from accounts.services.signup import keep_guest
from clans.services.commanders import customise_commander
from core.api.views import ApiView
from core.web.limits import client_address


class CommanderView(OwnAccountView):
    serializer_class = serializers.PlayerCommanderSerializer

    def get(self, request: Request) -> Response:
        """My commander. The keys of perks are in `ruleset/`."""
        return self.show(self.player)

    @extend_schema(request=serializers.CommanderChangeSerializer)
    def post(self, request: Request) -> Response:
        """Change the fields that are given."""
        return self.show(customise_commander(player=self.player, **self.valid(serializers.CommanderChangeSerializer)))


class PasswordView(OwnAccountView):
    idempotent = False

    @extend_schema(request=serializers.PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Change my password. This ends all my sessions and tokens."""
        passwords.change_password(player=self.player, **self.valid(serializers.PasswordChangeSerializer))
        return Response(status=204)


class KeepView(OwnAccountView):
    serializer_class = serializers.PlayerSerializer
    idempotent = False

    @extend_schema(request=serializers.CredentialsSerializer)
    def post(self, request: Request) -> Response:
        """Turn my guest account into a lasting one. Its session ends, and its tokens stay."""
        return self.show(keep_guest(player=self.player, **self.valid(serializers.CredentialsSerializer)))


class EmailView(OwnAccountView):
    idempotent = False

    @extend_schema(request=serializers.EmailChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Remove my email address, or send a new one a link that confirms it."""
        email.change_email(player=self.player, **self.valid(serializers.EmailChangeSerializer))
        return Response(status=204)


class EmailConfirmationView(OwnAccountView):
    @extend_schema(request=serializers.LinkSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Confirm my new email address."""
        email.confirm_email(player=self.player, **self.valid(serializers.LinkSerializer))
        return Response(status=204)


class DiscordView(OwnAccountView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Stop signing in with Discord."""
        disconnect_discord(player=self.player)
        return Response(status=204)


class RecoveryView(ApiView):
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.EmailSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Send an address its accounts' names and password links. The answer is the same if it has none."""
        email.request_recovery(**self.valid(serializers.EmailSerializer), address=client_address(request))
        return Response(status=204)


class ResetView(ApiView):
    permission_classes = [AllowAny]
    idempotent = False

    @extend_schema(request=serializers.PasswordResetSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Set a new password with a password link's token."""
        passwords.reset_password(**self.valid(serializers.PasswordResetSerializer))
        return Response(status=204)
