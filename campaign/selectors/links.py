"""The web of links and wormholes."""

from collections.abc import Collection

from django.db.models import Q

from campaign.models import Link, Structure
from campaign.rules.shadow import doubled_strength
from core.models import Season
from core.ruleset.structures import Kind


def link_pairs(season: Season, touching: Collection[int] | None = None) -> list[tuple[int, int]]:
    links = Link.objects.filter(Q(season=season) if touching is None else Q(a__in=touching) | Q(b__in=touching))
    return list(links.order_by("pk").values_list("a_id", "b_id"))


def working_wormholes(season: Season, planet_ids: Collection[int] | None = None) -> dict[int, int]:
    """The link percentage of each planet whose wormhole works."""
    wormholes = Structure.objects.filter(season=season, kind=Kind.WORMHOLE, health_percent__gt=0)
    if planet_ids is not None:
        wormholes = wormholes.filter(planet_id__in=planet_ids)
    levels = season.rules.structures.wormhole.levels
    return {planet: levels[level - 1].link_percent for planet, level in wormholes.values_list("planet_id", "level")}


def link_strengths(season: Season, touching: Collection[int] | None = None) -> list[tuple[int, int, float]]:
    """Each link's planets and its strength from 0 to 1."""
    links = link_pairs(season, touching)
    wormholes = working_wormholes(season, None if touching is None else {planet for link in links for planet in link})
    return [(a, b, doubled_strength(wormholes.get(a), wormholes.get(b)) / 200) for a, b in links]
