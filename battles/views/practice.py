"""Starting a practice battle, and finding those one is in."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.forms import FRIEND, PracticeForm
from battles.models import Battle, Seat
from battles.services.practice import SWARM, check_practice, start_practice
from battles.views.listing import listed_battles
from battles.views.teams import Commander
from battles.views.words import LEVELS
from campaign.models import Planet
from clans.rights import signed_in, viewer
from core.actions.current_season import current_rules, current_season
from core.actions.refusals import refusal_of
from core.web.forms import form_action, page_form, valid_form
from core.web.pages import page_query, page_view

BATTLES_SHOWN = 12


@page_view
def practice_page(request: HttpRequest) -> HttpResponse:
    """`?planet=ID`, `?against=LEVEL` and `?friend=NAME` fill in the form."""
    initial = {"planet": page_query(request).get("planet")}
    if friend := page_query(request).get("friend"):
        initial |= {"against": FRIEND, "friend": friend}
    elif (level := page_query(request).get("against")) in LEVELS:
        initial["against"] = level
    swarm = current_rules().chickens.enabled
    context: dict[str, Any] = {"levels": {key: level for key, level in LEVELS.items() if swarm or key != SWARM}}
    if player := viewer(request):
        context["form"] = page_form(request, PracticeForm, season=current_season(), initial=initial)
        own = listed_battles().filter(season=None, seats__player=player)
        # Those that are running come first.
        context["battles"] = own.order_by("-status", "-pk")[:BATTLES_SHOWN]
        context["refusal"] = refusal_of(check_practice, player)
    return render(request, "battles/practice.html", context)


def rematch_fields(battle: Battle, own_seat: Seat, commanders: list[Commander]) -> dict[str, object]:
    """The practice form, filled in for the same opponent, map and side."""
    rival = next(commander for commander in commanders if commander.side != own_seat.side)
    if rival.seat:
        against = {"against": FRIEND, "friend": rival.seat.player.username}
    else:
        against = {"against": SWARM if rival.swarm else battle.setup.commanders[rival.index].level}
    planet = Planet.objects.filter(season=current_season(), name=battle.name).values_list("pk", flat=True).first()
    return {**against, "side": own_seat.side, "planet": str(planet or "")}


@form_action
def start(request: HttpRequest) -> HttpResponse:
    form = valid_form(request, PracticeForm, season=current_season())
    return redirect("battle", start_practice(player=signed_in(request), **form.choices()).pk)


@form_action
def start_guided(request: HttpRequest) -> HttpResponse:
    return redirect("battle", start_practice(player=signed_in(request), level="recruit", guided=True).pk)
