"""Starting a practice battle, and finding those one is in."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from battles.forms import FRIEND, PracticeForm
from battles.models import Battle
from battles.services.practice import SWARM, check_practice, play_again, start_practice
from battles.views.listing import listed_battles
from battles.views.words import LEVELS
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


@form_action
def start(request: HttpRequest) -> HttpResponse:
    form = valid_form(request, PracticeForm, season=current_season())
    return redirect("battle", start_practice(player=signed_in(request), **form.choices()).pk)


@form_action
def again(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect("battle", play_again(player=signed_in(request), battle=get_object_or_404(Battle, pk=pk)).pk)


@form_action
def start_guided(request: HttpRequest) -> HttpResponse:
    return redirect("battle", start_practice(player=signed_in(request), level="recruit", guided=True).pk)
