from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from briefing.guide import absence
from briefing.map.side import feed_item
from briefing.todo import TodoKind, todo_list
from campaign.paging import pager
from campaign.plans.reading import Plans
from campaign.selectors.ships import ShipChecks
from clans.rights import signed_in
from clans.selectors.board import standing_orders
from core.actions.current_season import current_season
from core.models import Event
from core.web.pages import page_view

ITEMS_PER_PAGE = 12
EVENTS_PER_PAGE = 20
ICONS = {
    TodoKind.JOIN_ATTACK: "target",
    TodoKind.THREAT: "shield",
    TodoKind.ENTER_ROOM: "hourglass",
    TodoKind.OFFER: "treaty",
    TodoKind.APPLICATION: "users",
    TodoKind.INVITATION: "clan",
    TodoKind.MESSAGE: "mail",
    TodoKind.JOIN_CLAN: "clan",
    TodoKind.IDLE_RESEARCH: "research",
    TodoKind.RUIN: "repair",
    TodoKind.IDLE_SHIPS: "ship",
    TodoKind.IDLE_CREDITS: "credits",
}


@page_view
@never_cache
@login_required
def briefing(request: HttpRequest) -> HttpResponse:
    player, season = signed_in(request), current_season()
    plans = Plans(ShipChecks(season, player)) if season and season.under_way and player.clan_id else None
    todo = pager(request, todo_list(season, player, plans), name="todo", size=ITEMS_PER_PAGE)
    joinable = {attack.id: (attack, plans.joining(attack)) for attack in plans.attacks} if plans else {}
    since = absence.since_last_visit(player)
    report = absence.report(player, since)
    absence.last_absence(request.session, player)
    absence.mark_seen(request.session)
    context = {
        "plans": plans,
        "orders": standing_orders(season, player),
        "todo": [(it, ICONS.get(it.kind, "battle"), *joinable.get(it.attack, (None, None))) for it in todo.page],
        "todo_pager": todo,
        "absence": since,
        "report": report,
        "changes": _paged(request, report.gains_and_losses, "changes"),
        "news": _paged(request, report.other_events, "news"),
    }
    return render(request, "briefing/page/briefing.html", context)


def _paged(request: HttpRequest, events: QuerySet[Event], name: str) -> dict[str, Any]:
    paged = pager(request, events, name=name, size=EVENTS_PER_PAGE)
    return {"pager": paged, "lines": [feed_item(event) for event in paged.page]}
