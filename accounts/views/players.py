"""A player's public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.selectors import commander_sheet, listed_players, rank_progress
from campaign.paging import pager
from clans.probation import probation_left
from clans.rights import viewer
from clans.selectors.clans import as_in_season
from core.actions.current_season import current_rules
from core.events import KINDS, event_html, events_about
from core.web.pages import page_query, page_view
from core.web.requested_season import named_season, requested_season

HISTORY_LENGTH = 15


@page_view
def player_page(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(listed_players().select_related("clan"), pk=pk)
    reader, rules, season = viewer(request), current_rules(), requested_season(request)
    as_in_season(named_season(request), [player])
    events = events_about(reader, "player", pk)
    if "season" in page_query(request):
        events = events.filter(season=season)
    page = pager(request, events, name="player-history", size=HISTORY_LENGTH)
    context = {
        "pager": page,
        "player": player,
        "is_me": reader == player,
        "probation": probation_left(rules, player) if reader == player else 0,
        "progress": rank_progress(player, rules),
        "commander": commander_sheet(player, rules),
        "history": [(event, getattr(KINDS.get(event.kind), "icon", "bell"), event_html(event)) for event in page.page],
    }
    return render(request, "accounts/player.html", context)
