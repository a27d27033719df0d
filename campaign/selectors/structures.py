"""What working structures do for their holders."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from django.db.models import BigIntegerField, Q, QuerySet
from django.db.models.functions import Coalesce

from campaign.models import Structure
from campaign.selectors.modifiers import Effects
from core.fast_queries.cached_sql import cached_sql
from core.models import Season
from core.ruleset.modifiers import Breakdown, explain
from core.ruleset.structures import Kind, Level


def working_structures(season: Season | int, *kinds: str) -> QuerySet[Structure]:
    return Structure.objects.filter(season=season, kind__in=kinds, health_percent__gt=0)


def working_on(planet_ids: Collection[int], kind: str) -> QuerySet[Structure]:
    """A filter for the season as well would have SQLite read all of its structures of that kind."""
    return Structure.objects.filter(planet__in=planet_ids, kind=kind, health_percent__gt=0)


def held_by_player(player_id: int) -> Q:
    return Q(captor=player_id) | Q(captor=None, planet__owner=player_id)


def held_by_clan(clan_id: int) -> Q:
    return Q(captor_clan=clan_id) | Q(captor=None, planet__clan=clan_id)


def held_levels(season: Season, player_id: int, *kinds: str) -> list[Level]:
    """The ruleset's level of each working structure of these kinds that the player holds."""
    return held_levels_by_player(season, [player_id], *kinds)[player_id]


def held_levels_by_player(season: Season, player_ids: Collection[int], *kinds: str) -> dict[int, list[Level]]:
    levels = defaultdict(list)
    for holder, season_id, kind, type_, level in _held_by(player_ids):
        if kind in kinds and season_id == season.pk:
            levels[holder].append(season.rules.structure_types[type_].level(level))
    return levels


def defence_of(season: Season, level: int, clan_id: int | None, effects: Effects) -> Breakdown:
    base = season.rules.structure_types[Kind.DEFENCES].level(level).defence
    return explain(base, effects.of_clan(clan_id), "defence", Kind.DEFENCES)


def defence_by_planet(
    season: Season, planet_ids: Collection[int] | None = None, effects: Effects | None = None
) -> dict[int, int]:
    """The defence of each planet that has any."""
    kind = Kind.DEFENCES
    defences = working_structures(season, kind) if planet_ids is None else working_on(planet_ids, kind)
    in_force = effects or Effects(season)
    defence = cache(lambda level, clan: defence_of(season, level, clan, in_force).value)
    rows = defences.values_list("planet_id", "planet__clan_id", "level")
    return {planet: defence(level, clan) for planet, clan, level in rows}


def in_site_order(structures: Iterable[Structure]) -> list[Structure]:
    """An order that is the same on every database, for pages and for chance."""
    return sorted(structures, key=lambda structure: (structure.site is None, structure.site or 0, structure.type))


@cached_sql
def _held_by(player_ids: Collection[int]) -> QuerySet[Any, Any]:
    """In all seasons, and in two halves: only so does each database begin with the players."""
    working, columns = Structure.objects.filter(health_percent__gt=0), ("season", "kind", "type", "level")
    captured = working.filter(captor__in=player_ids).values_list("captor", *columns)
    uncaptured = working.alias(taker=Coalesce("captor", 0, output_field=BigIntegerField())).filter(taker=0)
    owned = uncaptured.filter(planet__owner__in=player_ids)
    return captured.union(owned.values_list("planet__owner", *columns), all=True)
