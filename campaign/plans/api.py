"""Markers, joining an attack, sharing with allies, and all plans at once."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.attacks import AttackSerializer
from campaign.models import Marker, Planet
from campaign.plans.joining import join_attack
from campaign.plans.lookups import own_plan, visible_attack
from campaign.plans.markers import LONGEST_NOTE, place_marker, remove_marker
from campaign.plans.reading import PlacedMarker, PlannedAttack, Plans, clan_markers
from campaign.plans.sharing import Plan, share_plan, stop_sharing
from campaign.selectors.attack_progress import with_progress
from campaign.selectors.ships import ShipChecks
from clans.models import Clan
from clans.rights import signed_in
from core.api.fields import AmountField, FlagField, IdField
from core.api.views import ApiView

_TOLD = "The allies whom your clan has told. Empty for an ally's plan."


class MarkerSerializer(serializers.Serializer[Marker]):
    id = serializers.IntegerField(read_only=True)
    clan = serializers.IntegerField(source="clan_id", read_only=True)
    planet = IdField(source="planet_id")
    kind = serializers.ChoiceField(Marker.Kind.values)
    note = serializers.CharField(max_length=LONGEST_NOTE, allow_blank=True, default="")


class PlacedMarkerSerializer(serializers.Serializer[PlacedMarker]):
    id = serializers.IntegerField(source="marker.pk")
    clan = serializers.IntegerField(source="marker.clan_id")
    planet = serializers.IntegerField(source="marker.planet_id")
    kind = serializers.ChoiceField(Marker.Kind.values, source="marker.kind")
    note = serializers.CharField(source="marker.note")
    shared_with = serializers.ListField(child=serializers.IntegerField(), help_text=_TOLD)


class PlannedAttackSerializer(serializers.Serializer[PlannedAttack]):
    id = serializers.IntegerField(help_text="The first of its shares.")
    clan = serializers.IntegerField(source="clan.pk")
    planet = serializers.IntegerField(source="planet.pk")
    turn = serializers.IntegerField(source="operation.turn")
    at = serializers.DateTimeField(source="operation.at")
    gathered = serializers.IntegerField(help_text="That clan's ships in orbit, and those planned for that turn.")
    needed = serializers.IntegerField(help_text="The fewest ships that get a battle.")
    joined = serializers.BooleanField()
    shared_with = serializers.ListField(child=serializers.IntegerField(), help_text=_TOLD)


class PlansSerializer(serializers.Serializer[Plans]):
    attacks = PlannedAttackSerializer(many=True)
    markers = PlacedMarkerSerializer(many=True)


class JoinAttackSerializer(serializers.Serializer[Any]):
    ships = AmountField(required=False, help_text="Left out: all at hand, or if none are, those there at launch.")
    when_ready = FlagField(required=False, help_text="Set nothing aside, and take up to `ships` at launch.")


class AllySerializer(serializers.Serializer[Any]):
    clan = IdField()


class PlanView(ApiView):
    permission_classes = [IsAuthenticated]


class PlansView(PlanView):
    serializer_class = PlansSerializer

    def get(self, request: Request) -> Response:
        """Your clan's coming attacks and its markers, with those that allies have shared."""
        return self.show(Plans(ShipChecks(self.season, signed_in(request))))


class MarkersView(PlanView):
    serializer_class = MarkerSerializer

    @extend_schema(responses=MarkerSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your clan's markers."""
        return self.page(clan_markers(self.season, signed_in(request).clan_id))

    @extend_schema(responses={201: MarkerSerializer})
    def post(self, request: Request) -> Response:
        """An officer marks a planet. This changes the clan's earlier marker there."""
        wanted = self.valid(MarkerSerializer)
        planet = get_object_or_404(Planet, pk=wanted.pop("planet_id"))
        return self.show(place_marker(player=signed_in(request), planet=planet, **wanted), 201)


class MarkerView(PlanView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """An officer removes a marker."""
        remove_marker(player=signed_in(request), marker=own_plan(request, Marker, pk))
        return Response(status=204)


class JoinAttackView(PlanView):
    serializer_class = AttackSerializer

    @extend_schema(request=JoinAttackSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Join the attack of a clan mate, or one that an ally has shared. The answer is your own share."""
        wanted, attack = self.valid(JoinAttackSerializer), visible_attack(request, pk)
        return self.show(with_progress(join_attack(player=signed_in(request), attack=attack, **wanted)))


class SharesView(PlanView):
    @extend_schema(request=AllySerializer, responses={204: None})
    def post(self, request: Request, pk: int, model: type[Plan]) -> Response:
        """An officer shows this plan to an ally, for as long as the alliance lasts."""
        ally = get_object_or_404(Clan, pk=self.valid(AllySerializer)["clan"])
        share_plan(player=signed_in(request), plan=own_plan(request, model, pk), ally=ally)
        return Response(status=204)


class ShareView(PlanView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, clan_id: int, model: type[Plan]) -> Response:
        """An officer hides this plan from that ally again."""
        ally = get_object_or_404(Clan, pk=clan_id)
        stop_sharing(player=signed_in(request), plan=own_plan(request, model, pk), ally=ally)
        return Response(status=204)
