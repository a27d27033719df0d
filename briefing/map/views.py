from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers

from briefing.map.side import FEED_LENGTH, feed, side_context
from briefing.map.table import PlanetTable
from campaign.selectors.options import Options
from campaign.selectors.planet_details import PlanetDetails
from clans.rights import viewer
from core.models import Season
from core.text.numbers import parse_id
from core.web.pages import page_query, page_view
from core.web.requested_season import requested_season

PANEL_ONLY = "X-Planet-Panel"
NEWS_A_PAGE = 50


@page_view
@vary_on_headers(PANEL_ONLY)
def galaxy(request: HttpRequest) -> HttpResponse:
    """The map, or with `?view=table` its twin. `?planet=ID` opens that planet's panel, which can be fetched alone."""
    season = requested_season(request)
    if PANEL_ONLY in request.headers:
        panel = _panel(request, season)
        return render(request, "briefing/map/panel.html", panel, status=200 if panel else 404)
    if season is None:
        return render(request, "briefing/map/no_season.html")
    if page_query(request).get("view") == "news":
        return _news(request, season)
    context: dict[str, Any] = {
        "planet_wanted": page_query(request).get("planet"),
        "table": PlanetTable(season, page_query(request)),
    }
    if request.headers.get("X-Live-Refresh") != "regions":
        context |= side_context(season, for_a_page=True) | {
            "feed": feed(season, viewer(request)),
            "feed_length": FEED_LENGTH,
        }
    if page_query(request).get("view") == "table":
        return render(request, "briefing/map/table_page.html", context)
    return render(request, "briefing/map/galaxy.html", context | _panel(request, season) | {"layer": _layer(request)})


def _news(request: HttpRequest, season: Season) -> HttpResponse:
    """The whole feed, a page at a time, with `?view=news`."""
    before = page_query(request).get("before")
    lines = feed(season, viewer(request), before=parse_id(before, "before") if before else None, most=NEWS_A_PAGE + 1)
    older = lines[NEWS_A_PAGE - 1]["event"].pk if len(lines) > NEWS_A_PAGE else None
    return render(request, "briefing/map/news.html", {"feed": lines[:NEWS_A_PAGE], "before": before, "older": older})


def _panel(request: HttpRequest, season: Season | None) -> dict[str, Any]:
    wanted = page_query(request).get("planet")
    if not (season and wanted):
        return {}
    planet = season.planets.filter(pk=parse_id(wanted, "planet")).select_related("clan", "owner", "moon_of").first()
    if planet is None:
        return {}
    planet_details, player = PlanetDetails(planet), viewer(request)
    return {
        "planet": planet,
        "planet_details": planet_details,
        "options": Options(player, planet_details) if player else None,
        "most_influence": max([planet_details.militia, *(camp.total for camp in planet_details.camps)]),
        "to_take": planet_details.points_to_take(player.clan_id)
        if player and player.clan_id and season.under_way
        else 0,
        "structures": [(each, each.type_in(season.rules).name_at(each.level)) for each in planet_details.structures],
    }


def _layer(request: HttpRequest) -> str:
    layers = ("influence", "income", "reach") if viewer(request) else ("influence", "income")
    layer = page_query(request).get("layer", "")
    return layer if layer in layers else "control"
