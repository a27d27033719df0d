"""Who has how much influence, and who controls what."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cache
from typing import Any

from django.db.models import Count, F, QuerySet, Sum

from campaign.models import Influence, Planet
from campaign.rules.control import Control, Stake, decide_control
from core.fast_queries.cached_sql import cached_sql
from core.models import Season

_STAKE = ("planet_id", "player_id", "clan_id", "points", "shadow")


def stakes_by_planet(season: Season, planet_ids: Collection[int] | None = None) -> dict[int, list[Stake]]:
    """Real and shadow influence together. A planet without any gives an empty list."""
    rows = _all_stakes(season.pk) if planet_ids is None else _stakes_on(planet_ids)
    stakes = defaultdict(list)
    for planet, player, clan, points, shadow in rows:
        stakes[planet].append(Stake(player, clan, points + shadow))
    return stakes


def real_influence(planet_id: int, player_id: int) -> int:
    return sum(points for (points,) in _points(planet_id, player_id))


def planets_by_clan(season: Season) -> Counter[int]:
    return _planets_by(season, "clan_id")


def planets_by_owner(season: Season) -> Counter[int]:
    return _planets_by(season, "owner_id")


def influence_by_clan(season: Season) -> Counter[int]:
    rows = Influence.objects.filter(season=season, clan__isnull=False).values_list("clan_id")
    return Counter({clan: int(total) for clan, total in rows.annotate(sum=Sum(F("points") + F("shadow"))) if total})


def rightful_control(season: Season, planets: Collection[Planet], stakes: dict[int, list[Stake]]) -> dict[int, Control]:
    """Who should control each planet with these stakes. Ties are judged on the planets held before any change."""
    held = cache(lambda column: _planets_by(season, column))
    rules = season.rules
    # Ids rise with age on every database, so the lower id is the older.
    return {
        planet.pk: decide_control(
            stakes.get(planet.pk, []),
            militia=planet.militia(rules),
            incumbent=Control(planet.clan_id, planet.owner_id),
            clan_order=lambda clan: (held("clan_id")[clan], clan),
            player_order=lambda player: (held("owner_id")[player], player),
        )
        for planet in planets
    }


def _planets_by(season: Season, column: str) -> Counter[int]:
    controlled = Planet.objects.filter(season=season, clan__isnull=False)
    return Counter(dict(controlled.values_list(column).annotate(count=Count("pk"))))


@cached_sql
def _all_stakes(season_id: int) -> QuerySet[Any, Any]:
    return Influence.objects.filter(season=season_id).values_list(*_STAKE)


@cached_sql
def _stakes_on(planet_ids: Collection[int]) -> QuerySet[Any, Any]:
    return Influence.objects.filter(planet__in=planet_ids).values_list(*_STAKE)


@cached_sql
def _points(planet_id: int, player_id: int) -> QuerySet[Any, Any]:
    return Influence.objects.filter(planet=planet_id, player=player_id).values_list("points")
