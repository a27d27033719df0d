"""A clan's own plans on pages that others open too. For anybody else each is empty."""

from typing import Any

from django import template

from briefing.readiness import Readiness, readiness_by_member
from campaign.plans.reading import Plans
from campaign.selectors.ships import ShipChecks
from clans.models import Clan, Player
from clans.rights import viewer

register = template.Library()

# A tab may wait for 50 topics.
PLANETS_WATCHED = 30


@register.inclusion_tag("briefing/map/plans.html", takes_context=True)
def map_plans(context: template.Context) -> dict[str, Any]:
    """It waits for changes of the plans, and of the ships and defences at the planets that are to be attacked."""
    season, player = context["season"], viewer(context["request"])
    if not (player and player.clan_id and season and season.under_way):
        return {"topics": "state"}
    plans = Plans(ShipChecks(season, player))
    targets = list(dict.fromkeys(attack.planet.pk for attack in plans.attacks))[:PLANETS_WATCHED]
    return {"plans": plans, "topics": " ".join([f"plans:{player.clan_id}", *(f"news_of:{pk}" for pk in targets)])}


@register.simple_tag(takes_context=True)
def clan_readiness(context: template.Context, clan: Clan, members: list[Player]) -> dict[int, Readiness]:
    season, player = context.get("season"), viewer(context["request"])
    if not (player and player.clan_id == clan.pk and season and season.under_way):
        return {}
    return readiness_by_member(season, clan.pk, [member.pk for member in members])


@register.inclusion_tag("briefing/readiness.html", takes_context=True)
def member_readiness(context: template.Context, readiness: dict[int, Readiness], member: Player) -> dict[str, Any]:
    return {"ready": readiness.get(member.pk), "member": member, "season": context.get("season")}
