"""Planets changing hands. An action checks control once, after all of its transfers."""

from collections.abc import Collection

from campaign import events
from campaign.models import ControlChange, Planet, Structure
from campaign.rules.control import Control
from campaign.selectors.influence import rightful_control, stakes_by_planet
from campaign.services.captures import release_captures
from clans.models import Clan, Player
from core.events import record
from core.fast_queries.rows import save_fields
from core.models import Season
from core.ruleset.structures import Kind

Cause = ControlChange.Cause


def check_control(season: Season, planets: Collection[Planet] | None, cause: Cause) -> list[Planet]:
    """Give the planets, or with None all of them, to whoever now leads there. One in battle keeps its control.

    The instances are updated. Returns those that changed clan.
    """
    stakes = stakes_by_planet(season, None if planets is None else [planet.pk for planet in planets])
    if planets is None:
        planets = list(Planet.objects.filter(season=season).defer("map_document").order_by("number"))
    at_peace = [planet for planet in planets if planet.battle_id is None]
    rightful = rightful_control(season, at_peace, stakes)
    changed_clan = []
    for planet in at_peace:
        former, control = Control(planet.clan_id, planet.owner_id), rightful[planet.pk]
        if control == former:
            continue
        planet.clan_id, planet.owner_id = control
        save_fields(planet, "clan", "owner")
        if control.clan == former.clan:
            record(events.OWNER_CHANGED, planet=planet, player=planet.owner)
        else:
            _pass_to_another_clan(season, planet, former, cause)
            changed_clan.append(planet)
    return changed_clan


def _pass_to_another_clan(season: Season, planet: Planet, former: Control, cause: Cause) -> None:
    Structure.objects.filter(planet=planet, kind=Kind.DEFENCES).delete()
    release_captures(Structure.objects.filter(planet=planet))
    ControlChange.objects.create(
        season=season,
        planet=planet,
        turn=season.turn,
        clan_id=planet.clan_id,
        former_clan_id=former.clan,
        owner_id=planet.owner_id,
        cause=cause,
    )
    clans = Clan.objects.in_bulk([clan_id for clan_id in (planet.clan_id, former.clan) if clan_id])
    owners = [Player(pk=player_id) for player_id in (planet.owner_id, former.owner) if player_id]
    if former.clan is None:
        record(events.PLANET_CLAIMED, about=owners, planet=planet, clan=clans[planet.clan_id])
    elif planet.clan_id is None:
        record(events.PLANET_LOST, about=owners, planet=planet, loser=clans[former.clan])
    else:
        record(events.PLANET_TAKEN, about=owners, planet=planet, clan=clans[planet.clan_id], loser=clans[former.clan])
