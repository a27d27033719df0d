"""The targets of the forms that change a plan."""

from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.battle_plans import services
from campaign.battle_plans.forms import PlanForm
from campaign.battle_plans.plan import BattlePlan
from campaign.models import Planet, ScheduledAttack
from clans.rights import signed_in
from core.web.forms import form_action, valid_form


@form_action
def garrison(request: HttpRequest, pk: int) -> None:
    plan = valid_form(request, PlanForm, prefix="garrison").plan
    services.plan_garrison(player=signed_in(request), planet=get_object_or_404(Planet, pk=pk), plan=plan)
    _report(request, plan)


@form_action
def fleet(request: HttpRequest, pk: int) -> None:
    plan = valid_form(request, PlanForm, prefix="fleet").plan
    services.plan_fleet(player=signed_in(request), planet=get_object_or_404(Planet, pk=pk), plan=plan)
    _report(request, plan)


@form_action
def attack(request: HttpRequest, pk: int) -> None:
    plan = valid_form(request, PlanForm, prefix=f"share{pk}").plan
    services.plan_attack(player=signed_in(request), attack=get_object_or_404(ScheduledAttack, pk=pk), plan=plan)
    _report(request, plan)


def _report(request: HttpRequest, plan: BattlePlan) -> None:
    messages.success(request, _("The battle plan is saved.") if plan else _("The battle plan is cleared."))
