"""Lists of battles."""

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from battles.forms import BattleFilterForm
from battles.models import Battle, Seat
from battles.selectors.battles import shown_battles
from core.text.names import name_key
from core.web.pages import page_query, page_view
from core.web.requested_season import requested_season

PAGE_SIZE = 25


def listed_battles() -> QuerySet[Battle]:
    """With what a row of a list shows, and without the large documents."""
    return shown_battles().defer("board", "shops", "outcome", "setup_document").select_related("planet", "match")


@page_view
def battles_page(request: HttpRequest) -> HttpResponse:
    form = BattleFilterForm(page_query(request))
    if (season := requested_season(request)) and season.rules.fought_elsewhere:
        form.fit_to_matches(insurgencies=not season.rules.players_line_up)
    valid = form.is_valid()
    battles = _filtered(request, form) if valid else Battle.objects.none()
    page = Paginator(battles, PAGE_SIZE).get_page(page_query(request).get("page"))
    return render(request, "battles/list.html", {"form": form, "page_obj": page}, status=200 if valid else 400)


def _filtered(request: HttpRequest, form: BattleFilterForm) -> QuerySet[Battle]:
    wanted, battles = form.cleaned_data, listed_battles()
    if wanted["kind"] != Battle.Kind.PRACTICE:
        battles = battles.filter(season=requested_season(request), season__isnull=False)
    if wanted["kind"]:
        battles = battles.filter(kind=wanted["kind"])
    if (result := wanted["result"]) == "draw":
        battles = battles.filter(status=Battle.Status.FINISHED, winner="")
    elif result:
        battles = battles.filter(Q(status=result) | Q(winner=result))
    if wanted["planet"]:
        battles = battles.filter(name__icontains=wanted["planet"])
    if wanted["player"]:
        seats = Seat.objects.filter(player__username_key=name_key(wanted["player"]))
        battles = battles.filter(pk__in=seats.values("battle"))
    return battles
