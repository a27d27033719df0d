from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import OwnAccountView
from accounts.api.serializers import ConfirmationSerializer, PlayerSerializer, PreferencesSerializer
from accounts.export import export_download
from accounts.services.closing import delete_own_account
from accounts.services.preferences import set_preferences
from campaign.selectors.wallets import wallet_of
from clans.models import Player
from clans.probation import probation_left
from core.web.requested_season import requested_season


class MeSerializer(PlayerSerializer):
    """Needs `wallet` in its context, which is None while there is no season."""

    credits = serializers.SerializerMethodField(help_text="Free to spend, so without those in escrow.")
    ships = serializers.SerializerMethodField(help_text="Free to spend, so without those in orbit or reserved.")
    escrow = serializers.SerializerMethodField(help_text="Credits that cover open orders.")
    probation_battles = serializers.SerializerMethodField(help_text="Campaign battles left of my probation.")
    email = serializers.CharField(allow_blank=True)
    language = serializers.CharField(allow_blank=True)
    time_zone = serializers.CharField(allow_blank=True)
    previous_visit_ended_at = serializers.DateTimeField(allow_null=True)

    def get_credits(self, player: object) -> int:
        return getattr(self.context["wallet"], "credits", 0)

    def get_ships(self, player: object) -> int:
        return getattr(self.context["wallet"], "ships", 0)

    def get_probation_battles(self, player: Player) -> int:
        return probation_left(self.context["rules"], player)

    def get_escrow(self, player: object) -> int:
        return getattr(self.context["wallet"], "escrow", 0)


class MeView(OwnAccountView):
    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        """My account and what I can spend."""
        season = requested_season(request)
        context = {**self.get_serializer_context(), "wallet": wallet_of(season, self.player) if season else None}
        return Response(MeSerializer(self.player, context=context).data)

    @extend_schema(request=PreferencesSerializer)
    def patch(self, request: Request) -> Response:
        """Set my name in the other game, or my language or time zone, where empty means what the browser says."""
        set_preferences(player=self.player, **self.valid(PreferencesSerializer))
        return self.get(request)


class ExportView(OwnAccountView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponse:
        """Everything stored about me, without secrets."""
        return export_download(self.player)


class DeletionView(OwnAccountView):
    idempotent = False

    @extend_schema(request=ConfirmationSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete my account. Its history stays, without my name."""
        delete_own_account(player=self.player, **self.valid(ConfirmationSerializer))
        return Response(status=204)
