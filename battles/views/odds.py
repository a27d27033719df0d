"""The odds of attacking a planet: a panel that asks again until the simulation is done."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from battles.forms import OddsForm
from battles.selectors.odds import prospect
from battles.services.odds import request_odds
from campaign.models import Planet
from clans.rights import signed_in, viewer
from core.web.forms import form_action, valid_form


def odds_context(request: HttpRequest, planet: Planet) -> dict[str, Any]:
    """For the team size that the player last asked about."""
    sizes = range(1, planet.season.rules.battle.max_commanders + 1)
    commanders = min(request.session.get("odds_commanders", 1), sizes[-1])
    known = prospect(planet, viewer(request), commanders)
    return {"planet": planet, "prospect": known, "sizes": sizes, "commanders": commanders}


def answer(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "battles/panels/odds_answer.html", odds_context(request, get_object_or_404(Planet, pk=pk)))


@form_action
def ask(request: HttpRequest, pk: int) -> None:
    commanders = valid_form(request, OddsForm).cleaned_data["commanders"]
    request_odds(player=signed_in(request), planet=get_object_or_404(Planet, pk=pk), commanders=commanders)
    request.session["odds_commanders"] = commanders
