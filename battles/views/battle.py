"""A battle's page: live, as a replay with its report, or fought in another game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from battles.matches.views.page import match_page
from battles.models import Battle, ChatMessage
from battles.selectors.live import live_view
from battles.selectors.reports import explain_teams
from battles.views.report import report_of
from battles.views.setting import setting_of
from battles.views.teams import commanders_of, teams_of
from clans.rights import viewer
from core.web.pages import page_view


@page_view
def battle_page(request: HttpRequest, pk: int) -> HttpResponse:
    battle = get_object_or_404(Battle.objects.select_related("planet", "referee"), pk=pk)
    if battle.refereed:
        return match_page(request, battle)
    player = viewer(request)
    seats = list(battle.seats.select_related("player", "clan"))
    commanders = commanders_of(battle, seats)
    own_seat = next((seat for seat in seats if seat.player == player), None)
    context: dict[str, Any] = {
        "battle": battle,
        "teams": teams_of(battle, seats, commanders),
        "own_seat": own_seat,
        "rematch": own_seat and battle.is_practice,
        "longest_message": ChatMessage.LONGEST,
        "reasons": explain_teams(battle.reasons),
    }
    if battle.status == Battle.Status.FINISHED:
        context["report"] = report_of(battle, seats, commanders)
    context["setting"] = setting_of(battle, commanders, player)
    if not battle.running:
        return render(request, "battles/replay.html", context)
    return render(request, "battles/live.html", context | {"live": live_view(battle, seats)})
