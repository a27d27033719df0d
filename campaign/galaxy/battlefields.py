"""Dealing each planet a map of its own, and its structures their sites."""

from collections.abc import Iterable
from functools import cache
from random import Random

from campaign.galaxy.document import GalaxyStructure
from core.ruleset import Ruleset
from core.ruleset.maps import BIOMES, Biome, PlanetMap, Site, site_fields
from core.ruleset.structures import Kind

SITE_COUNTS = range(6, 11)
LANES = (3, 3, 3, 4, 4, 5)
LENGTHS = (8, 8, 9, 9, 10, 10, 11, 12)
MOON_BIOMES: tuple[Biome, ...] = ("barren", "barren", "barren", "ice", "ice", "desert", "lava", "toxic")


class MapDealer:
    """Deals maps that differ from all before them in their layout, not only in their look."""

    def __init__(self, taken: Iterable[PlanetMap]) -> None:
        self._layouts = {(each.lanes, each.length, frozenset(each.sites)) for each in taken}

    def deal(self, chance: Random, *, moon: bool, least_sites: int) -> PlanetMap:
        while True:
            lanes, length = chance.choice(LANES), chance.choice(LENGTHS)
            count, possible = max(least_sites, chance.choice(SITE_COUNTS)), _possible_sites(lanes, length)
            if count > len(possible):
                continue
            sites = tuple(possible[index] for index in sorted(chance.sample(range(len(possible)), count)))
            if (layout := (lanes, length, frozenset(sites))) not in self._layouts:
                self._layouts.add(layout)
                biome = chance.choice(MOON_BIOMES if moon else BIOMES)
                return PlanetMap(lanes=lanes, length=length, biome=biome, look=chance.getrandbits(31), sites=sites)


@cache
def _possible_sites(lanes: int, length: int) -> list[Site]:
    return [Site(lane=lane, field=field) for lane in range(lanes) for field in site_fields(length)]


def with_wormhole(structures: list[GalaxyStructure]) -> list[GalaxyStructure]:
    if any(structure.type == Kind.WORMHOLE for structure in structures):
        return structures
    return [GalaxyStructure(type=Kind.WORMHOLE.value), *structures]


def sites_needed(structures: list[GalaxyStructure], rules: Ruleset) -> int:
    """The fewest sites that hold these structures and a wormhole, where some have chosen theirs."""
    on_sites = [each for each in with_wormhole(structures) if rules.structure_types[each.type].needs_site]
    return max([len(on_sites), *(each.site + 1 for each in on_sites if each.site is not None)])


def seated(
    structures: list[GalaxyStructure], planet_map: PlanetMap, chance: Random, rules: Ruleset
) -> list[GalaxyStructure]:
    """The structures and a wormhole, each on a site if it needs one."""
    free = sorted(set(range(len(planet_map.sites))) - {structure.site for structure in structures})
    chance.shuffle(free)
    return [
        structure.model_copy(update={"site": free.pop()})
        if structure.site is None and rules.structure_types[structure.type].needs_site
        else structure
        for structure in with_wormhole(structures)
    ]
