"""What each member of a clan could do now, which only its own members see."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from battles.models import RoomEntry, Seat
from campaign.models import Fleet, Planet
from campaign.selectors.attacks import COMING, clan_attacks
from campaign.selectors.wallets import wallets_of
from core.models import Season


@dataclass(frozen=True)
class Readiness:
    # In the hangar.
    ships: int
    planned: list[Planet]
    in_orbit: list[Planet]
    in_room: bool
    fighting: bool


def readiness_by_member(season: Season, clan_id: int, member_ids: list[int]) -> dict[int, Readiness]:
    wallets = wallets_of(season, member_ids)
    planned = _planets_by_player(clan_attacks(season, clan_id).filter(status__in=COMING).order_by("at", "pk"))
    in_orbit = _planets_by_player(Fleet.objects.filter(season=season, clan=clan_id).order_by("pk"))
    in_room = set(RoomEntry.objects.filter(season=season, player__clan=clan_id).values_list("player", flat=True))
    fighting = set(Seat.objects.filter(engaged=True, player__clan=clan_id).values_list("player", flat=True))
    return {
        pk: Readiness(
            wallets[pk][1],
            [planet for planet in planned[pk] if planet not in in_orbit[pk]],
            in_orbit[pk],
            pk in in_room,
            pk in fighting,
        )
        for pk in member_ids
    }


def _planets_by_player(rows: Any) -> dict[int, list[Planet]]:
    planets = defaultdict(list)
    for player, planet, name in dict.fromkeys(rows.values_list("player", "planet", "planet__name")):
        planets[player].append(Planet(pk=planet, name=name))
    return planets
