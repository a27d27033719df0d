"""The odds of attacking a planet: a panel that asks again until the simulation is done."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from battles.forms import OddsForm
from battles.selectors.odds import prospect
from battles.selectors.setups import SetupBuilder
from battles.services.odds import request_odds
from campaign.battle_plans.forms import remember_tried_plan, tried_plan
from campaign.models import Planet
from clans.rights import signed_in, viewer
from core.web.forms import form_action, page_form, valid_form


def odds_context(request: HttpRequest, planet: Planet, setup_builder: SetupBuilder | None = None) -> dict[str, Any]:
    """For the team size and the plan that the player last asked about."""
    sizes = range(1, planet.season.rules.battle.max_commanders + 1)
    commanders = min(request.session.get("odds_commanders", 1), sizes[-1])
    plan = tried_plan(request, planet)
    return {
        "planet": planet,
        "prospect": prospect(planet, viewer(request), commanders, plan, setup_builder),
        "sizes": sizes,
        "commanders": commanders,
        "form": page_form(request, OddsForm, initial=plan.document),
    }


def answer(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "battles/panels/odds_answer.html", odds_context(request, get_object_or_404(Planet, pk=pk)))


@form_action
def ask(request: HttpRequest, pk: int) -> None:
    form, planet = valid_form(request, OddsForm), get_object_or_404(Planet, pk=pk)
    commanders = form.cleaned_data["commanders"]
    request_odds(player=signed_in(request), planet=planet, commanders=commanders, plan=form.plan)
    remember_tried_plan(request, planet, form.plan)
    request.session["odds_commanders"] = commanders
