from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.planet_serializers import ActionRefusalSerializer
from campaign.charters.checks import CharterChecks
from campaign.charters.services import charter_ship
from campaign.selectors.ships import ShipChecks
from clans.rights import signed_in
from core.api.fields import AmountField
from core.api.views import ApiView


class CharterOfferSerializer(serializers.Serializer[Any]):
    price = serializers.IntegerField(help_text="Of your next ship; 0 in a season without charters.")
    room = serializers.IntegerField(help_text="How many more ships you can hold.")
    refusal = ActionRefusalSerializer(allow_null=True, help_text="Why you cannot pay for one now.")
    treasury_refusal = ActionRefusalSerializer(allow_null=True, help_text="Why the treasury cannot.")


class NewCharterSerializer(serializers.Serializer[Any]):
    from_treasury = serializers.BooleanField(default=False, help_text="For officers.")
    price = AmountField(min_value=0, allow_null=True, default=None, help_text="If given, any other price is refused.")


class CharterView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = CharterOfferSerializer

    def get(self, request: Request) -> Response:
        """What a chartered ship costs you now."""
        return self.show(CharterChecks(ShipChecks(self.season, signed_in(request))))

    @extend_schema(request=NewCharterSerializer)
    def post(self, request: Request) -> Response:
        """Buy one ship for your hangar. The answer is the offer for the next."""
        charter_ship(player=signed_in(request), **self.valid(NewCharterSerializer))
        return self.get(request)
