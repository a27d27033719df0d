"""Battles worth looking at, on the largest map."""

from campaign.galaxy import Galaxy
from tests.battles.support import invade
from tests.support.world import line_galaxy, make_player

WEAK_BASES = {"battle": {"base_health": 20, "turn_seconds": 600}}
REFEREED = {"autohost": {"referee": True}}


def wide_galaxy():
    """As the usual one, but with 5 lanes of 12 fields, and chickens on Bravo."""
    document = line_galaxy().model_dump(mode="json")
    sites = [{"lane": lane, "field": field} for lane, field in [(0, 9), (1, 8), (2, 10), (3, 8), (4, 9), (2, 6)]]
    for planet, biome in zip(document["planets"], ["terran", "toxic", "lava", "ice", "desert", "ocean"], strict=True):
        planet["map"] |= {"lanes": 5, "length": 12, "biome": biome, "sites": sites}
        planet["chickens"] = planet["name"] == "Bravo"
    return Galaxy.model_validate(document)


def siege(world, **options):
    """Four of Red invade Blue's Alpha, which has two towers and three other structures."""
    world.give_influence(world.cy, "Alpha", 100)
    for type_key in ("tower_laser", "mine", "tower_mortar", "tech_b2"):
        world.place(type_key, "Alpha")
    recruits = [make_player(name, world.red) for name in ("eli", "fay")]
    recruits += [make_player(name, world.blue) for name in ("gus", "hal")]
    return invade(world, world.ada, others=[world.bob, world.cy, world.di, *recruits], **options)
