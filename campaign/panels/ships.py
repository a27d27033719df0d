"""What the reader's ships can do at a planet."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from campaign.battle_plans.forms import tried_plan
from campaign.forms import ScheduleForm, SendForm, initial_schedule
from campaign.models import ScheduledAttack
from campaign.plans.panels import planet_plans
from campaign.selectors.options import Options
from campaign.turn_choices import turn_choices
from clans.models import Player
from clans.time_zones import reader_zone
from core.actions.refusals import refusal_of
from core.web.forms import page_form
from core.web.pages import shown_page


def ship_actions(request: HttpRequest, options: Options) -> dict[str, Any]:
    planet, planet_details = options.planet, options.planet_details
    ship_checks = options.ship_checks
    own = sum(fleet.ships for fleet in planet_details.fleets if fleet.clan_id == options.player.clan_id)
    own_fleet = next((fleet for fleet in planet_details.fleets if fleet.player_id == options.player.pk), None)
    plan = (own_fleet and own_fleet.plan) or tried_plan(request, planet).document or {}
    to_send, to_schedule = {"ships": max(1, options.most_ships)}, initial_schedule(ship_checks, options.most_ships)
    return planet_plans(request, ship_checks, planet) | {
        "planet": planet,
        "options": options,
        "send_form": page_form(request, SendForm, initial=to_send | plan),
        "schedule_form": page_form(request, ScheduleForm, initial=to_schedule | plan),
        "own_fleet": own_fleet,
        "may_schedule": not refusal_of(ship_checks.check_schedule, planet, 1, when_ready=True),
        "turns": turn_choices(planet_details.season),
        # The planet's page is long. The map's panel is in view wherever its page opens.
        "anchor": "#ship-actions" if shown_page(request).path == reverse("planet", args=[planet.pk]) else "",
        "zone": reader_zone(request),
        "needs_room": not planet.season.rules.players_line_up and _waits_outside_the_room(options),
        # Even the whole hangar would not do. The server asks about a smaller number that is typed.
        "too_small": own + options.most_ships < planet_details.defence.value,
        "ships_short": max(0, planet_details.defence.value - own),
    }


def _waits_outside_the_room(options: Options) -> bool:
    """Whether the player's fleet here will get no battle. A scheduled attack puts its player in the room."""
    player, planet = options.player, options.planet
    if planet.battle_id or not any(fleet.player_id == player.pk for fleet in options.planet_details.fleets):
        return False
    launched = ScheduledAttack.objects.filter(planet=planet, player=player, status=ScheduledAttack.Status.LAUNCHED)
    # The room belongs to a higher app, so it is reached by its relation's name.
    seated = Player.objects.filter(pk=player.pk, room_entries__season=planet.season_id)
    return not (seated.exists() or launched.exists())
