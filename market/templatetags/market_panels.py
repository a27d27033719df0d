from typing import Any

from django import template

from campaign.models import Planet
from clans.rights import viewer
from market.panels import book_context

register = template.Library()


@register.inclusion_tag("market/order_book_panel.html", takes_context=True)
def order_book(context: template.Context, planet: Planet) -> dict[str, Any]:
    request, season = context["request"], context.get("season")
    if season is None or season.pk != planet.season_id:
        season = planet.season
    return {"request": request, "rows": 5, **book_context(season, planet, viewer(request))}
