from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from campaign.models import Victory
from campaign.selectors.options import Options
from campaign.selectors.survey import Survey
from clans.rights import viewer
from core.events import KINDS, event_html, visible_events
from core.models import Season
from core.numbers import parse_id
from core.seasons import requested_season
from planetwars.map.selectors.contest import Contest
from planetwars.map.selectors.front import battlefields, next_targets
from planetwars.map.table import PlanetTable

FEED_LENGTH = 20
PANEL_ONLY = "X-Planet-Panel"


@require_safe
@vary_on_headers(PANEL_ONLY)
def galaxy(request: HttpRequest) -> HttpResponse:
    """The map, or with `?view=table` its twin. `?planet=ID` opens that planet's panel, which can be fetched alone."""
    season = requested_season(request)
    if PANEL_ONLY in request.headers:
        panel = _panel(request, season)
        return render(request, "map/panel.html", panel, status=200 if panel else 404)
    if season is None:
        return render(request, "map/no_season.html")
    ended = season.status == Season.Status.ENDED
    context = {
        "contest": Contest(season),
        "victory": Victory.objects.filter(season=season).select_related("clan").first() if ended else None,
        "table": PlanetTable(season, request.GET),
        "battlefields": battlefields(season),
        "targets": next_targets(season),
        "feed": _feed(request, season),
    }
    if request.GET.get("view") == "table":
        return render(request, "map/table_page.html", context)
    return render(request, "map/galaxy.html", context | _panel(request, season) | {"layer": _layer(request)})


def _panel(request: HttpRequest, season: Season | None) -> dict[str, Any]:
    wanted = request.GET.get("planet")
    if not (season and wanted):
        return {}
    planet = season.planets.filter(pk=parse_id(wanted, "planet")).select_related("clan", "owner", "moon_of").first()
    if planet is None:
        return {}
    survey, player = Survey(planet), viewer(request)
    return {
        "planet": planet,
        "survey": survey,
        "options": Options(player, survey) if player else None,
        "most_influence": max([survey.militia, *(camp.total for camp in survey.camps)]),
        "to_take": survey.points_to_take(player.clan_id) if player and player.clan_id and season.under_way else 0,
        "structures": [(each, each.type_in(season.rules).name_at(each.level)) for each in survey.structures],
    }


def _layer(request: HttpRequest) -> str:
    layers = ("influence", "income", "reach") if viewer(request) else ("influence", "income")
    return request.GET["layer"] if request.GET.get("layer") in layers else "control"


def _feed(request: HttpRequest, season: Season) -> list[dict[str, Any]]:
    events = visible_events(viewer(request)).filter(season=season, kind__in=KINDS).order_by("-pk")[:FEED_LENGTH]
    return [{"event": event, "icon": KINDS[event.kind].icon, "sentence": event_html(event)} for event in events]
