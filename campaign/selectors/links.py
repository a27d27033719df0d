"""The web of links and wormholes."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet

from campaign.models import Link
from campaign.rules.shadow import doubled_strength
from campaign.selectors.structures import working_on, working_structures
from core.fast_queries.cached_sql import cached_sql
from core.models import Season
from core.ruleset.structures import Kind


def link_pairs(season: Season, touching: Collection[int] | None = None) -> list[tuple[int, int]]:
    return _all_links(season.pk) if touching is None else _links_touching(touching)


def with_neighbours(season: Season, planet_ids: Collection[int]) -> set[int]:
    return {*planet_ids, *(end for link in link_pairs(season, planet_ids) for end in link)}


def working_wormholes(season: Season, planet_ids: Collection[int] | None = None) -> dict[int, int]:
    """The link percentage of each planet whose wormhole works."""
    wormholes = _all_wormholes(season.pk) if planet_ids is None else _wormholes_on(planet_ids)
    levels = season.rules.structures.wormhole.levels
    return {planet: levels[level - 1].link_percent for planet, level in wormholes}


def link_strengths(season: Season, touching: Collection[int] | None = None) -> list[tuple[int, int, float]]:
    """Each link's planets and its strength from 0 to 1."""
    links = link_pairs(season, touching)
    wormholes = working_wormholes(season, None if touching is None else {planet for link in links for planet in link})
    return [(a, b, doubled_strength(wormholes.get(a), wormholes.get(b)) / 200) for a, b in links]


@cached_sql
def _all_links(season_id: int) -> QuerySet[Any, Any]:
    return Link.objects.filter(season=season_id).order_by("pk").values_list("a_id", "b_id")


@cached_sql
def _links_touching(planet_ids: Collection[int]) -> QuerySet[Any, Any]:
    return Link.objects.filter(Q(a__in=planet_ids) | Q(b__in=planet_ids)).order_by("pk").values_list("a_id", "b_id")


@cached_sql
def _all_wormholes(season_id: int) -> QuerySet[Any, Any]:
    return working_structures(season_id, Kind.WORMHOLE).values_list("planet_id", "level")


@cached_sql
def _wormholes_on(planet_ids: Collection[int]) -> QuerySet[Any, Any]:
    return working_on(planet_ids, Kind.WORMHOLE).values_list("planet_id", "level")
