from typing import Any

from django import template

from briefing.guide.absence import unseen_absence
from briefing.guide.steps import SKIPPABLE, STAGES, guidance
from clans.rights import viewer

register = template.Library()


@register.inclusion_tag("briefing/guide/bar.html", takes_context=True)
def next_step(context: template.Context) -> dict[str, Any]:
    """Nothing on an error page that was rendered without the site's context."""
    if "site_settings" not in context:
        return {}
    request, season = context["request"], context["season"]
    player, shown = viewer(request), {"request": request, "season": season}
    if player is None:
        return shown | {"visitor": True, "site_settings": context["site_settings"]}
    ships = context["wallet"].ships if context["wallet"] else 0
    guide = guidance(season, player, ships)
    return shown | {
        "user": player,
        "ships": ships,
        "guide": guide,
        "stages": range(1, len(STAGES) + 1),
        "skippable": guide and guide.step in SKIPPABLE,
        "absence": unseen_absence(request.session, player),
    }
