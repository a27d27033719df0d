"""Starting a practice battle, and finding those one is in."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.forms import FRIEND, PracticeForm
from battles.services.practice import check_practice, start_practice
from battles.views.listing import listed_battles
from battles.views.words import LEVELS
from clans.rights import signed_in, viewer
from core.refusals import refusal_of
from core.seasons import current_season
from core.web.forms import form_action, page_form, valid_form

BATTLES_SHOWN = 12


def practice_page(request: HttpRequest) -> HttpResponse:
    """`?planet=ID` and `?friend=NAME` fill in the form."""
    initial = {"planet": request.GET.get("planet")}
    if friend := request.GET.get("friend"):
        initial |= {"against": FRIEND, "friend": friend}
    form = page_form(request, PracticeForm, season=current_season(), initial=initial)
    context: dict[str, Any] = {"form": form, "levels": LEVELS}
    if player := viewer(request):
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
def start_guided(request: HttpRequest) -> HttpResponse:
    return redirect("battle", start_practice(player=signed_in(request), level="recruit", guided=True).pk)
