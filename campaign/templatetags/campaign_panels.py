"""The campaign's panels. Each is empty without a season, and where its reader may not see it."""

from collections.abc import Callable
from typing import Any

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.models import Planet
from campaign.panels import arsenal, money, research, ships, territory
from campaign.selectors.options import Options
from campaign.selectors.planet_details import PlanetDetails
from clans.rights import viewer
from core.models import Season

register = template.Library()

Panel = Callable[[HttpRequest, Season, Any], dict[str, Any] | None]


def _render(context: template.Context, name: str, values: dict[str, Any]) -> SafeString:
    """The stylesheet comes with the first panel, so that a host page needs to know nothing of it."""
    request = context["request"]
    first = not hasattr(request, "has_campaign_styles")
    request.has_campaign_styles = True
    page = {"request": request, "user": request.user, "season": context.get("season"), "needs_styles": first}
    return render_to_string(f"campaign/panels/{name}.html", page | values)


def _register(panel: Panel) -> None:
    def tag(context: template.Context, subject: object) -> str:
        season = context.get("season")
        values = panel(context["request"], season, subject) if season else None
        return "" if values is None else _render(context, panel.__name__, values)

    register.simple_tag(tag, takes_context=True, name=panel.__name__)


_register(territory.clan_planets)
_register(territory.player_holdings)
_register(arsenal.clan_technologies)
_register(arsenal.clan_deities)
_register(money.clan_treasury)
_register(money.player_statement)
_register(research.clan_research)


@register.simple_tag(takes_context=True)
def ship_actions(context: template.Context, planet: Planet, page: str = "", options: Options | None = None) -> str:
    """Forms to send, engage, bomb and schedule, which return to `page`. A page that has `options` passes them."""
    request = context["request"]
    player = viewer(request)
    values = ships.ship_actions(request, options or Options(player, PlanetDetails(planet))) if player else {}
    return _render(context, "ship_actions", values | {"page": page, "season": planet.season})
