"""Ladders, charts and past seasons."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaign.paging import address_with, pager
from campaign.selectors.standings import (
    PLAYER_ORDERS,
    ClanRung,
    clan_ladder,
    player_ladder,
    sampled_standings,
    wealth_is_public,
)
from campaign.selectors.victory import VictoryProgress
from clans.models import Clan, Player
from core.art import readable
from core.models import Season
from core.web.pages import page_query, page_view
from core.web.requested_season import requested_season

ROWS = 15
SEASONS_SHOWN = 8
CHARTED_CLANS = 8
LEADERS_SHOWN = 3
FIGURES = {
    "planets": _("Planets"),
    "influence": _("Influence"),
    "income": _("Income"),
    "credits": _("Credits"),
    "rating": _("Rating"),
    "xp": _("XP"),
}


@page_view
def standings(request: HttpRequest) -> HttpResponse:
    season = requested_season(request)
    seasons = Season.objects.select_related("victory__clan").order_by("-pk")
    context = {"seasons": pager(request, seasons, name="seasons", size=SEASONS_SHOWN), **_players(request, season)}
    if season:
        ladder = clan_ladder(season)
        context |= {
            "clans": pager(request, ladder, name="clans", size=ROWS),
            "most_planets": ladder[0].planets if ladder else 0,
            **_victory_progress(season, ladder),
            **_chart(request, season, [rung.clan for rung in ladder[:CHARTED_CLANS]]),
        }
    return render(request, "campaign/standings.html", context)


def _choices(request: HttpRequest, name: str, anchor: str, keys: tuple[str, ...]) -> tuple[str, list[dict[str, Any]]]:
    """The figure that the address chooses, and a link for each."""
    chosen = next((key for key in keys if key == page_query(request).get(name)), keys[0])
    links = [
        {
            "label": FIGURES[key],
            "current": key == chosen,
            "address": address_with(request, anchor, **{name: key, anchor: None}),
        }
        for key in keys
    ]
    return chosen, links


def _players(request: HttpRequest, season: Season | None) -> dict[str, Any]:
    order, links = _choices(request, "order", "players", PLAYER_ORDERS if season else ("rating", "xp"))
    paged = pager(request, player_ladder(season, order), name="players", size=ROWS)
    players = Player.objects.in_bulk({0, *(rung.player_id for rung in paged.page)})
    clans = Clan.objects.in_bulk({0, *(rung.clan_id or 0 for rung in paged.page)})
    rows = [
        {"place": place, "rung": rung, "player": players[rung.player_id], "clan": clans.get(rung.clan_id)}
        for place, rung in enumerate(paged.page, start=paged.page.start_index())
    ]
    return {"players": paged, "player_rows": rows, "order": order, "orders": links}


def _victory_progress(season: Season, ladder: list[ClanRung]) -> dict[str, Any]:
    victory_progress, clans = VictoryProgress(season), {rung.clan.pk: rung.clan for rung in ladder}
    conditions = [
        (progress, [(clans[clan], held) for clan, held in progress.leaders(LEADERS_SHOWN) if clan in clans])
        for progress in victory_progress.conditions
    ]
    return {"victory_progress": victory_progress, "conditions": conditions}


def _chart(request: HttpRequest, season: Season, clans: list[Clan]) -> dict[str, Any]:
    money = ("income", "credits") if wealth_is_public(season) else ("income",)
    figures = ("planets", "influence", *(money if season.rules.uses_credits else ()))
    figure, links = _choices(request, "figure", "chart", figures)
    column = "planets_at_end" if figure == "planets" else figure
    values = {(row.turn, row.clan_id): getattr(row, column) for row in sampled_standings(season, [c.pk for c in clans])}
    turns = sorted({turn for turn, _clan in values})
    series = [
        {"label": clan.name, "colour": readable(clan.colour), "values": [values.get((turn, clan.pk)) for turn in turns]}
        for clan in clans
    ]
    chart = {"x": turns, "x_label": str(_("Turn")), "kind": "line", "series": series, "height": 280}
    return {"chart": chart if turns else None, "figure": FIGURES[figure], "figures": links}
