"""Reading and changing plans through the API."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.battle_plans import services
from campaign.battle_plans.plan import NO_PLAN, BattlePlan
from campaign.battle_plans.selectors import garrison_plan, require_garrisons_clan
from campaign.battle_plans.serializers import PlanHolderSerializer
from campaign.models import Fleet, Planet, ScheduledAttack
from clans.rights import signed_in
from core.api.views import ApiView


class _PlanView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = PlanHolderSerializer

    def wanted(self) -> BattlePlan:
        return self.valid(PlanHolderSerializer)["plan"] or NO_PLAN

    def show_plan(self, document: dict[str, Any] | None) -> Response:
        return self.show({"plan": document})


class GarrisonView(_PlanView):
    def get(self, request: Request, pk: int) -> Response:
        """The battle plan by which a planet of your clan is defended."""
        planet = get_object_or_404(Planet, pk=pk)
        require_garrisons_clan(signed_in(request), planet)
        return self.show_plan(garrison_plan(planet).document)

    def post(self, request: Request, pk: int) -> Response:
        """Replace it, as the planet's owner or an officer."""
        plan = self.wanted()
        services.plan_garrison(player=signed_in(request), planet=get_object_or_404(Planet, pk=pk), plan=plan)
        return self.show_plan(plan.document)


class FleetPlanView(_PlanView):
    def get(self, request: Request, pk: int) -> Response:
        """The battle plan of your ships in orbit here."""
        return self.show_plan(get_object_or_404(Fleet, planet=pk, player=signed_in(request)).plan)

    def post(self, request: Request, pk: int) -> Response:
        """Replace it, until the battle begins."""
        plan, planet = self.wanted(), get_object_or_404(Planet, pk=pk)
        return self.show_plan(services.plan_fleet(player=signed_in(request), planet=planet, plan=plan).plan)


class AttackPlanView(_PlanView):
    def post(self, request: Request, pk: int) -> Response:
        """Replace the battle plan of your attack, until its battle begins."""
        plan, attack = self.wanted(), get_object_or_404(ScheduledAttack, pk=pk)
        return self.show_plan(services.plan_attack(player=signed_in(request), attack=attack, plan=plan).plan)
