"""Dealing from a seed whatever a draft leaves out. What it states is kept, unless the rules switch it off."""

from itertools import cycle
from math import dist
from random import Random

from campaign.galaxy.battlefields import MapDealer, seated, sites_needed
from campaign.galaxy.document import Draft, DraftPlanet, Galaxy, GalaxyPlanet, GalaxyStructure
from campaign.galaxy.names import fresh_names
from campaign.galaxy.web import Web
from core.chance import stream
from core.ruleset import Ruleset
from core.ruleset.campaign import FEWEST_ARTEFACTS
from core.ruleset.structures import FIXTURES, Kind, technology_key


def complete(draft: Draft, *, seed: int, rules: Ruleset) -> Galaxy:
    # Chance runs over the planets by id, so that the order of a file's entries changes nothing.
    planets = sorted(draft.planets, key=lambda planet: planet.id)
    links = _without_repeats(draft.links)
    structures = {planet.id: list(planet.structures or ()) for planet in planets}
    artefact_worlds = _deal_artefacts(planets, Web(links), structures, stream(seed, "artefacts"), rules)
    ordinary = [planet for planet in planets if planet.id not in artefact_worlds]
    if rules.structures.enabled:
        _deal_buildings(ordinary, structures, stream(seed, "buildings"), rules)
    else:
        structures = {planet: _fixtures_among(own) for planet, own in structures.items()}
    open_to_chickens = [planet for planet in ordinary if planet.chickens is None and not planet.owner]
    infested = set(_share(open_to_chickens, rules.galaxy.chicken_percent, stream(seed, "chickens")))

    taken_names = [name for planet in planets for name in (planet.name, planet.system)]
    names = fresh_names(stream(seed, "planet names"), taken=taken_names)
    maps = MapDealer(planet.map for planet in planets if planet.map)
    chance = stream(seed, "maps")
    finished = {}
    for planet in planets:
        own = structures[planet.id]
        moon = planet.moon_of is not None
        planet_map = planet.map or maps.deal(chance, moon=moon, least_sites=sites_needed(own, rules))
        dealt = {
            "name": planet.name or next(names),
            "map": planet_map,
            "chickens": rules.chickens.enabled and (planet.chickens or planet.id in infested),
            "structures": seated(own, planet_map, chance, rules),
        }
        finished[planet.id] = GalaxyPlanet.model_validate(dict(planet) | dealt)
    return Galaxy(planets=[finished[planet.id] for planet in draft.planets], links=links)


def _without_repeats(links: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Links have no direction, and some files list both."""
    return list(dict.fromkeys((min(link), max(link)) for link in links))


def _fixtures_among(structures: list[GalaxyStructure]) -> list[GalaxyStructure]:
    return [structure.model_copy(update={"level": 1}) for structure in structures if structure.type in FIXTURES]


def _share(planets: list[DraftPlanet], percent: int, chance: Random) -> list[int]:
    return chance.sample([planet.id for planet in planets], len(planets) * percent // 100)


def _deal_artefacts(
    planets: list[DraftPlanet], web: Web, structures: dict[int, list[GalaxyStructure]], chance: Random, rules: Ruleset
) -> set[int]:
    """Add the artefacts that are lacking, each as far as can be from the others. Gives all artefact worlds."""
    worlds = [planet for planet in planets if any(each.type == Kind.ARTEFACT for each in structures[planet.id])]
    remoteness = {planet.id: float("inf") for planet in planets}

    def keep_away_from(world: DraftPlanet) -> None:
        # Far both in links and on the map: either alone can pick two planets that face each other across a void.
        hops = web.hops_from(world.id)
        for planet in planets:
            distance = hops[planet.id] * dist((world.x, world.y), (planet.x, planet.y))
            remoteness[planet.id] = min(remoteness[planet.id], distance)

    wanted = min(FEWEST_ARTEFACTS if worlds else rules.galaxy.artefacts, len(planets))
    held = {world.id for world in worlds}
    if len(held) >= wanted:
        return held
    for world in worlds:
        keep_away_from(world)
    while len(held) < wanted:
        free = [planet for planet in planets if planet.id not in held]
        free = [planet for planet in free if not planet.owner] or free
        free = [planet for planet in free if planet.structures is None] or free
        world = max(free, key=lambda planet: remoteness[planet.id]) if held else _on_the_rim(free, chance)
        structures[world.id].append(GalaxyStructure(type=Kind.ARTEFACT.value))
        held.add(world.id)
        keep_away_from(world)
    return held


def _on_the_rim(planets: list[DraftPlanet], chance: Random) -> DraftPlanet:
    start = chance.choice(planets)
    return max(planets, key=lambda planet: dist((start.x, start.y), (planet.x, planet.y)))


def _deal_buildings(
    planets: list[DraftPlanet], structures: dict[int, list[GalaxyStructure]], chance: Random, rules: Ruleset
) -> None:
    """At most a mine and a technology a planet, so that most sites stay free to build on."""
    unstated = [planet for planet in planets if planet.structures is None]
    units = chance.sample(sorted(rules.technologies), len(rules.technologies))
    # Lower tiers go first, as a higher one is useless alone, and none repeats until all have been dealt.
    technologies = [technology_key(unit) for unit in sorted(units, key=lambda unit: rules.battle.units[unit].tier)]
    by_id = {planet.id: planet for planet in unstated}
    mines = [(planet_id, Kind.MINE.value) for planet_id in _share(unstated, rules.galaxy.mine_percent, chance)]
    labs = zip(_share(unstated, rules.galaxy.technology_percent, chance), cycle(technologies), strict=False)
    for planet_id, key in (*mines, *labs):
        planet_map, enlarged = by_id[planet_id].map, [*structures[planet_id], GalaxyStructure(type=key)]
        if planet_map is None or sites_needed(enlarged, rules) <= len(planet_map.sites):
            structures[planet_id] = enlarged
