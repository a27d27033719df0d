"""The guide in the API."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.tokens import issue_token
from briefing.guide import services
from briefing.guide.steps import SKIPPABLE, GuideStep, guidance
from campaign.models import Planet
from campaign.selectors.wallets import wallet_of
from clans.rights import signed_in
from core.actions.current_season import current_season
from core.api.fields import FlagField, IdField
from core.api.views import ApiView
from core.web.limits import client_address


class GuideSerializer(serializers.Serializer[Any]):
    step = serializers.ChoiceField([step.value for step in GuideStep], allow_null=True, help_text="Null while hidden.")
    target = serializers.IntegerField(allow_null=True, help_text="The suggested planet.")
    battle = serializers.IntegerField(allow_null=True, help_text="The battle that the step is about.")


class GuideChangeSerializer(serializers.Serializer[Any]):
    hidden = FlagField(required=False)
    skip = serializers.ChoiceField([step.value for step in SKIPPABLE], required=False)


class GuideTargetSerializer(serializers.Serializer[Any]):
    planet = IdField()


class GuestSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    username = serializers.CharField()
    token = serializers.CharField(help_text="The only way into the account, until `me/keep/` gives it a password.")


class Guests(ApiView):
    permission_classes = [AllowAny]
    serializer_class = GuestSerializer
    idempotent = False

    @extend_schema(request=None, responses={201: GuestSerializer})
    def post(self, request: Request) -> Response:
        """Play now, where the site allows it: a guest account with a clan, a planet and a token."""
        guest = services.play_now(address=client_address(request))
        body = {"id": guest.pk, "username": guest.username, "token": issue_token(player=guest)[1]}
        return Response(body, status=201, headers={"Cache-Control": "no-store"})


class GuideApiView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = GuideSerializer

    def show_step(self) -> Response:
        season, player = current_season(), signed_in(self.request)
        player.refresh_from_db()
        found = guidance(season, player, wallet_of(season, player).ships if season else 0)
        target = found.target.pk if found and found.target else None
        battle = found.seat["battle"] if found and found.seat else None
        return self.show({"step": found.step.value if found else None, "target": target, "battle": battle})


class Guide(GuideApiView):
    def get(self, request: Request) -> Response:
        """My next step."""
        return self.show_step()

    @extend_schema(request=GuideChangeSerializer)
    def patch(self, request: Request) -> Response:
        """Skip a step, or hide or show the guide."""
        changes = self.valid(GuideChangeSerializer)
        if "skip" in changes:
            services.pass_steps(player=signed_in(request), steps=[changes["skip"]])
        if "hidden" in changes:
            services.hide_guide(player=signed_in(request), hidden=changes["hidden"])
        return self.show_step()


class GuideHome(GuideApiView):
    @extend_schema(request=None)
    def post(self, request: Request) -> Response:
        """A guest's start in this season: a clan, a treasury, and a planet with a mine."""
        services.settle_guest(player=signed_in(request))
        return self.show_step()


class GuideTarget(GuideApiView):
    @extend_schema(request=None, responses=GuideTargetSerializer)
    def post(self, request: Request) -> Response:
        """Suggest a target, another each time."""
        return Response({"planet": services.suggest_target(player=signed_in(request)).pk})


class GuideAttack(GuideApiView):
    @extend_schema(request=GuideTargetSerializer)
    def post(self, request: Request) -> Response:
        """Send my whole hangar for the next turn, and enter the room on autopilot if I am not in it."""
        planet = get_object_or_404(Planet, pk=self.valid(GuideTargetSerializer)["planet"])
        services.attack_at_once(player=signed_in(request), planet=planet)
        return self.show_step()
