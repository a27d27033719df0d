"""A clan's scheduled attacks."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.addresses import calendar_address
from campaign.battle_plans.serializers import BattlePlanSerializer, plan_field
from campaign.models import Planet, ScheduledAttack
from campaign.selectors.attack_progress import WAITING_FOR, Stage, add_progress, with_progress
from campaign.selectors.attacks import COMING, clan_attacks
from campaign.services.attacks import cancel_attack, schedule_attack
from campaign.services.calendars import reset_calendar
from clans.rights import signed_in
from core.api.fields import AmountField, FlagField, IdField
from core.api.views import ApiView


class AttackSerializer(serializers.Serializer[ScheduledAttack]):
    id = serializers.IntegerField()
    planet = serializers.IntegerField(source="planet_id")
    player = serializers.IntegerField(source="player_id")
    clan = serializers.IntegerField(source="clan_id")
    ships = serializers.IntegerField(
        help_text="With `when_ready`, the most that it takes; once launched, what it took."
    )
    when_ready = serializers.BooleanField()
    at = serializers.DateTimeField()
    status = serializers.ChoiceField(ScheduledAttack.Status.values, help_text="`done`: its turn has come. See `stage`.")
    stage = serializers.ChoiceField(Stage.values, source="progress.stage", help_text="What has become of it.")
    waiting_for = serializers.ChoiceField(list(WAITING_FOR), source="progress.waiting_for", allow_null=True)
    battle = serializers.IntegerField(source="progress.battle", allow_null=True, help_text="Running or over.")
    plan = BattlePlanSerializer(allow_null=True)


class NewAttackSerializer(serializers.Serializer[Any]):
    planet = IdField()
    ships = AmountField()
    at = serializers.DateTimeField(help_text="The attack is fought in the first turn at or after this time.")
    when_ready = FlagField(required=False, help_text="Set nothing aside, and take up to `ships` at launch.")
    plan = plan_field("How your autopilot fights there, in place of its doctrine.")


class AttackFilterSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(
        ScheduledAttack.Status.values, required=False, help_text="Left out: those scheduled or launched."
    )


class CalendarSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(allow_null=True, help_text="Whoever has it can read the clan's attacks.")


class AttacksView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = AttackSerializer

    @extend_schema(parameters=[AttackFilterSerializer], responses=AttackSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your clan's attacks."""
        status = self.valid(AttackFilterSerializer).get("status")
        attacks = clan_attacks(self.season, signed_in(request).clan_id)
        page = self.paginate_queryset(attacks.filter(status__in=[status] if status else COMING)) or []
        return self.get_paginated_response(self.get_serializer(add_progress(self.season, page), many=True).data)

    @extend_schema(request=NewAttackSerializer, responses={201: AttackSerializer})
    def post(self, request: Request) -> Response:
        """Set ships aside for a coming turn. To join a clan mate's attack, name its planet and time."""
        wanted = self.valid(NewAttackSerializer)
        planet = get_object_or_404(Planet, pk=wanted.pop("planet"))
        return self.show(with_progress(schedule_attack(player=signed_in(request), planet=planet, **wanted)), 201)


class AttackView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = AttackSerializer

    def get(self, request: Request, pk: int) -> Response:
        """One of your clan's attacks."""
        return self.show(with_progress(self._attack(pk)))

    def delete(self, request: Request, pk: int) -> Response:
        """Take back your ships, until they launch."""
        cancel_attack(player=signed_in(request), attack=self._attack(pk))
        return Response(status=204)

    def _attack(self, pk: int) -> ScheduledAttack:
        return get_object_or_404(ScheduledAttack, pk=pk, clan_id=signed_in(self.request).clan_id or 0)


class CalendarView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = CalendarSerializer

    def get(self, request: Request) -> Response:
        """The address of your iCalendar feed, if you have made one."""
        return self.show({"url": calendar_address(request)})

    @extend_schema(request=None)
    def post(self, request: Request) -> Response:
        """Make a new address. The old one stops working."""
        reset_calendar(player=signed_in(request))
        return self.get(request)
