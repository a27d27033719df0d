"""A battle's page: live, as a replay with its report, or fought in another game."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from battles.forms import ReportForm
from battles.models import Battle, ChatMessage
from battles.selectors.live import live_view
from battles.selectors.reports import explain_teams
from battles.services.results import report_result, require_referee
from battles.views.practice import rematch_fields
from battles.views.report import report_of
from battles.views.setting import setting_of
from battles.views.teams import commanders_of, teams_of
from clans.rights import signed_in, viewer
from core.actions.refusals import refusal_of
from core.web.forms import form_action, page_form, valid_form
from core.web.pages import page_view


@page_view
def battle_page(request: HttpRequest, pk: int) -> HttpResponse:
    battle = get_object_or_404(Battle.objects.select_related("planet", "referee"), pk=pk)
    player = viewer(request)
    seats = list(battle.seats.select_related("player", "clan"))
    commanders = commanders_of(battle, seats)
    own_seat = next((seat for seat in seats if seat.player == player), None)
    context: dict[str, Any] = {
        "battle": battle,
        "teams": teams_of(battle, seats, commanders),
        "own_seat": own_seat,
        "longest_message": ChatMessage.LONGEST,
        "reasons": explain_teams(battle.reasons),
    }
    if battle.status == Battle.Status.FINISHED:
        context["report"] = report_of(battle, seats, commanders)
    if own_seat and battle.is_practice:
        context["rematch"] = rematch_fields(battle, own_seat, commanders)
    if battle.refereed:
        if battle.running and player and not refusal_of(require_referee, player):
            context["form"] = page_form(request, ReportForm, battle=battle)
        return render(request, "battles/refereed.html", context)
    context["setting"] = setting_of(battle, commanders, player)
    if not battle.running:
        return render(request, "battles/replay.html", context)
    return render(request, "battles/live.html", context | {"live": live_view(battle, seats)})


@form_action
def report(request: HttpRequest, pk: int) -> None:
    battle, player = get_object_or_404(Battle, pk=pk), signed_in(request)
    require_referee(player)
    report_result(player=player, battle=battle, **valid_form(request, ReportForm, battle=battle).cleaned_data)
    messages.success(request, _("The result is recorded."))
