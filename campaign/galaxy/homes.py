"""Dealing each faction a home, as far from its rivals and as rich as the others."""

from collections.abc import Sequence
from random import Random

from django.utils.translation import gettext as _

from campaign.galaxy.battlefields import seated
from campaign.galaxy.document import Galaxy, GalaxyPlanet, GalaxyStructure
from campaign.galaxy.web import Web
from core.chance import stream
from core.files import FileError
from core.ruleset import Ruleset
from core.ruleset.structures import Kind

MOST_CANDIDATES = 150
SEARCH_EFFORT = 250_000  # About how many pairs of homes are compared.
TRIES_IN_A_ROW = 400
NEARBY = 2  # Links.


def deal_homes(galaxy: Galaxy, factions: Sequence[str], *, planets_each: int, seed: int, rules: Ruleset) -> Galaxy:
    """The galaxy with these owners and no others. Each home has a wormhole, a mine and nothing else."""
    planets = {planet.id: planet for planet in galaxy.planets}
    free = sorted(number for number, planet in planets.items() if not _has(planet, Kind.ARTEFACT))
    if len(factions) * planets_each > len(free):
        cause = _("%(needed)d starting planets are needed, and the galaxy has only %(free)d without an artefact")
        raise FileError(cause % {"needed": len(factions) * planets_each, "free": len(free)})
    web, chance = Web(galaxy.links), stream(seed, "homes")
    capitals = _Search(planets, web, free, len(factions), chance).best() if factions else []
    chance.shuffle(capitals)
    owners = _grown(dict(zip(factions, capitals, strict=True)), web, set(free), planets_each)

    def settled(planet: GalaxyPlanet) -> GalaxyPlanet:
        if planet.id not in owners:
            return planet.model_copy(update={"owner": ""})
        mines = [GalaxyStructure(type=Kind.MINE.value)] * bool(rules.galaxy.mine_percent and planet.map.sites[1:])
        structures = seated(mines, planet.map, chance, rules)
        return planet.model_copy(update={"owner": owners[planet.id], "chickens": False, "structures": structures})

    return Galaxy(planets=[settled(planet) for planet in galaxy.planets], links=galaxy.links)


def _has(planet: GalaxyPlanet, kind: Kind) -> bool:
    return any(structure.type == kind for structure in planet.structures)


class _Search:
    """Starts from random homes, and swaps one at a time while that makes them fairer."""

    def __init__(self, planets: dict[int, GalaxyPlanet], web: Web, free: list[int], count: int, chance: Random) -> None:
        self.count, self.chance = count, chance
        # A dead end is a poor home, and a planet with a lab or towers would lose them.
        plain = (Kind.WORMHOLE, Kind.MINE)
        good = [
            number
            for number in free
            if len(web.neighbours[number]) > 1 and all(each.type in plain for each in planets[number].structures)
        ]
        pool = good if len(good) >= 3 * count else free
        self.candidates = chance.sample(pool, min(len(pool), max(MOST_CANDIDATES, 2 * count)))
        artefacts = [number for number, planet in planets.items() if _has(planet, Kind.ARTEFACT)]
        self.hops, self.traits = {}, {}
        for number in self.candidates:
            hops = web.hops_from(number)
            nearby = [planets[other] for other, away in hops.items() if 0 < away <= NEARBY]
            self.hops[number] = {other: hops[other] for other in self.candidates}
            self.traits[number] = (
                2 * min((hops[artefact] for artefact in artefacts), default=0),
                sum(_has(planet, Kind.MINE) for planet in nearby),
                len(nearby) / 2,
            )

    def best(self) -> list[int]:
        rounds = max(1, min(40, SEARCH_EFFORT // (TRIES_IN_A_ROW * self.count**2)))
        return min((self._improved() for _round in range(rounds)), key=self._unfairness)

    def _improved(self) -> list[int]:
        homes = [self.chance.choice(self.candidates)]
        away = dict(self.hops[homes[0]])
        while len(homes) < self.count:
            homes.append(max(away, key=away.__getitem__))
            away = {other: min(hops, self.hops[homes[-1]][other]) for other, hops in away.items()}
        cost = self._unfairness(homes)
        for _try in range(min(TRIES_IN_A_ROW, SEARCH_EFFORT * 4 // self.count**2)):
            other, changed = self.chance.choice(self.candidates), list(homes)
            changed[self.chance.randrange(self.count)] = other
            if other not in homes and (new_cost := self._unfairness(changed)) <= cost:
                homes, cost = changed, new_cost
        return homes

    def _unfairness(self, homes: list[int]) -> float:
        """Unequal distances to the nearest rival weigh most, then closeness, then what lies around each."""
        rivals = [min((self.hops[home][other] for other in homes if other != home), default=0) for home in homes]
        spreads = (max(trait) - min(trait) for trait in zip(*(self.traits[home] for home in homes), strict=True))
        return 20 * (max(rivals) - min(rivals)) - 5 * min(rivals) + sum(spreads)


def _grown(capitals: dict[str, int], web: Web, free: set[int], planets_each: int) -> dict[int, str]:
    """The factions take turns to add the free planet that is nearest to their first."""
    owners = {planet: faction for faction, planet in capitals.items()}
    if planets_each > 1:
        nearest_first = {faction: iter(web.hops_from(planet)) for faction, planet in capitals.items()}
        for faction in [*capitals] * (planets_each - 1):
            owners[next(each for each in nearest_first[faction] if each in free and each not in owners)] = faction
    return owners
