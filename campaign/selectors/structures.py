"""What working structures do for their holders."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Q, QuerySet

from campaign.models import Structure
from campaign.selectors.modifiers import Effects
from core.fast_queries.cached_sql import cached_sql
from core.models import Season
from core.ruleset.modifiers import Breakdown, explain
from core.ruleset.structures import Kind, Level


def working_structures(season: Season | int, *kinds: str) -> QuerySet[Structure]:
    return Structure.objects.filter(season=season, kind__in=kinds, health_percent__gt=0)


def held_by_player(player_id: int) -> Q:
    return Q(captor=player_id) | Q(captor=None, planet__owner=player_id)


def held_by_clan(clan_id: int) -> Q:
    return Q(captor_clan=clan_id) | Q(captor=None, planet__clan=clan_id)


def held_levels(season: Season, player_id: int, *kinds: str) -> list[Level]:
    """The ruleset's level of each working structure of these kinds that the player holds."""
    return held_levels_by_player(season, [player_id], *kinds)[player_id]


def held_levels_by_player(season: Season, player_ids: Collection[int], *kinds: str) -> dict[int, list[Level]]:
    levels = defaultdict(list)
    for holder, kind, type_, level in _held_by(season.pk, player_ids):
        if kind in kinds:
            levels[holder].append(season.rules.structure_types[type_].level(level))
    return levels


def defence_of(season: Season, level: int, clan_id: int | None, effects: Effects) -> Breakdown:
    base = season.rules.structure_types[Kind.DEFENCES].level(level).defence
    return explain(base, effects.of_clan(clan_id), "defence", Kind.DEFENCES)


def defence_by_planet(
    season: Season, planet_ids: Collection[int] | None = None, effects: Effects | None = None
) -> dict[int, int]:
    """The defence of each planet that has any."""
    defences = working_structures(season, Kind.DEFENCES)
    if planet_ids is not None:
        defences = defences.filter(planet_id__in=planet_ids)
    effects = effects or Effects(season)
    return {
        planet: defence_of(season, level, clan, effects).value
        for planet, clan, level in defences.values_list("planet_id", "planet__clan_id", "level")
    }


def in_site_order(structures: Iterable[Structure]) -> list[Structure]:
    """An order that is the same on every database, for pages and for chance."""
    return sorted(structures, key=lambda structure: (structure.site is None, structure.site or 0, structure.type))


@cached_sql
def _held_by(season_id: int, player_ids: Collection[int]) -> QuerySet[Any, Any]:
    """Two halves, since each can use an index and their OR cannot."""
    working, columns = working_structures(season_id, *Kind), ("kind", "type", "level")
    captured = working.filter(captor__in=player_ids).values_list("captor", *columns)
    owned = working.filter(captor=None, planet__owner__in=player_ids).values_list("planet__owner", *columns)
    return captured.union(owned, all=True)
