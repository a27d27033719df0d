"""The panels that other apps' pages show of battles."""

from typing import Any

from django import template
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.http import urlencode

from battles.models import Battle, Seat
from battles.selectors.defences import Defence, past_defences
from battles.selectors.setups import SetupBuilder
from battles.views.listing import listed_battles
from battles.views.odds import odds_context
from campaign.battle_plans import words
from campaign.battle_plans.plan import line_leaders
from campaign.models import Planet
from clans.models import Player
from core.fast_queries.cached_sql import cached_sql
from core.web.pages import shown_page

register = template.Library()

BATTLES_SHOWN = 6


@register.inclusion_tag("battles/panels/battles.html")
def planet_battles(planet: Planet) -> dict[str, Any]:
    return {
        "id": "planet-battles",
        "battles": listed_battles().filter(planet=planet)[:BATTLES_SHOWN],
        "query": urlencode({"planet": planet.name, "season": str(planet.season_id)}),
    }


@register.inclusion_tag("battles/panels/battles.html", takes_context=True)
def player_battles(context: template.Context, player: Player) -> dict[str, Any]:
    season = context.get("season")
    battles = listed_battles().filter(seats__player=player, season=season)[:BATTLES_SHOWN] if season else []
    query = {"player": player.username, "season": season.pk} if season else {}
    return {"id": "player-battles", "battles": battles, "query": urlencode(query)}


@register.inclusion_tag("battles/panels/odds.html", takes_context=True)
def planet_odds(context: template.Context, planet: Planet) -> dict[str, Any]:
    request, planet_details = context["request"], context.get("planet_details")
    return {"request": request, **odds_context(request, planet, planet_details and SetupBuilder.beside(planet_details))}


@register.inclusion_tag("battles/panels/defences.html")
def planet_defences(planet: Planet) -> dict[str, Any]:
    return {"defences": [_in_words(defence) for defence in past_defences(planet)]}


def _in_words(defence: Defence) -> dict[str, Any]:
    rules, (lane, lane_percent) = defence.battle.rules, defence.lane
    leaders, names = line_leaders(rules), words.line_names(rules)
    return {
        "battle": defence.battle,
        "style": words.style_names(rules)[defence.style],
        "lines": [(leaders[line], names[line], percent) for line, percent in defence.lines],
        "lane": words.lane_name(lane),
        "lane_percent": lane_percent,
    }


@register.inclusion_tag("battles/panels/call.html", takes_context=True)
def battle_call(context: template.Context) -> dict[str, Any]:
    """A link to the battle that waits for the reader, the campaign's before any practice."""
    request = context.get("request")
    player = getattr(request, "user", None)
    if request is None or not isinstance(player, Player):
        return {}
    for battle_id, name, of_the_campaign in _battle_waiting_for(player.pk):
        address = reverse("battle", args=[battle_id])
        # On a running battle's page, only the campaign interrupts.
        if address != shown_page(request).path and (of_the_campaign or "live" not in context):
            return {"address": address, "name": name}
    return {}


@cached_sql
def _battle_waiting_for(player_id: int) -> QuerySet[Any, Any]:
    needed = Q(autopilot=False, battle__refereed=False) | Q(engaged=True, battle__refereed=True)
    seats = Seat.objects.filter(needed, player=player_id, battle__status=Battle.Status.RUNNING)
    seats = seats.exclude(battle__guided=True, battle__owner=player_id)  # A learner is not hurried.
    return seats.order_by("-engaged", "-pk").values_list("battle_id", "battle__name", "engaged")[:1]
