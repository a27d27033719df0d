"""Where a generated galaxy's stars, planets and moons lie. The unit is the least distance between two stars."""

from cmath import phase, rect
from dataclasses import dataclass
from math import asin, cos, tau
from random import Random

from campaign.galaxy.geometry import Grid

SYSTEM_SIZES = (2, 3, 3, 3, 4, 4, 5)
ORBIT_RADII = {2: 0.24, 3: 0.28, 4: 0.32, 5: 0.34}
MOON_DISTANCE = 0.26
MOON_CHANCE = 0.3
VOID = 0.16  # How far clusters are pushed apart, as a share of the distance between them.
SPARE_PLACES = 3.0  # Places scattered for each star, out of which the galaxy's shape is cut.
STARS_FOR_ARMS = 30
STARS_FOR_FULL_ARMS = 130
CORE = 0.4  # The share of the radius over which the arms grow out of the core.


@dataclass(frozen=True)
class Body:
    place: complex
    cluster: int
    system: int
    moon_of: int | None


def lay_out(count: int, chance: Random) -> list[Body]:
    sizes = _system_sizes(count, chance)
    stars = _spiral(_scatter(round(len(sizes) * SPARE_PLACES), chance), len(sizes), chance)
    bodies: list[Body] = []
    for system, ((cluster, star), size) in enumerate(zip(_clustered(stars, chance), sizes, strict=True)):
        for offset, is_moon in _orbits(size, chance):
            bodies.append(Body(star + offset, cluster, system, len(bodies) - 1 if is_moon else None))
    return bodies


def _system_sizes(count: int, chance: Random) -> list[int]:
    sizes = []
    while count:
        sizes.append(chance.choice([size for size in SYSTEM_SIZES if size == count or size <= count - 2]))
        count -= sizes[-1]
    return sizes


def _scatter(count: int, chance: Random) -> list[complex]:
    """Places at least 1 apart and in no visible pattern, grown outwards from the middle."""
    grid = Grid(1.0, [0j])
    waiting = [0j]
    while len(grid.points) < count:
        waiting.sort(key=abs, reverse=True)
        origin = waiting.pop() if waiting else max(grid.points, key=abs)
        for _attempt in range(30):
            place = origin + rect(chance.uniform(1.0, 1.1), chance.uniform(0, tau))
            if not grid.near(place):
                grid.add(place)
                waiting.append(place)
    return grid.points


def _spiral(places: list[complex], count: int, chance: Random) -> list[complex]:
    """The places nearest to the core and the arms. A small galaxy has no room for arms, and is round."""
    middle = sum(sorted(places, key=abs)[:count]) / count
    places = [place - middle for place in places]
    radius = max(map(abs, places))
    arms = chance.choice((3, 4) if count < STARS_FOR_FULL_ARMS else (2, 3, 4))
    twist = chance.choice((-1, 1)) * chance.uniform(11, 14) / arms
    turn = chance.uniform(0, tau)
    strength = min(1.0, count / STARS_FOR_FULL_ARMS) ** 2 if count >= STARS_FOR_ARMS else 0.0

    def remoteness(place: complex) -> float:
        out = abs(place) / radius
        off_arm = (1 - cos(arms * (phase(place) - twist * out) + turn)) / 2
        return out**4 + strength * off_arm * min(1.0, out / CORE) ** 2

    return sorted(places, key=remoteness)[:count]


def _clustered(stars: list[complex], chance: Random) -> list[tuple[int, complex]]:
    """Each star with its cluster. Clusters gather round hubs that are far apart, and voids open between them."""
    wanted = max(1, round(len(stars) ** 0.7 / 1.6))
    hubs = [chance.choice(stars)]
    nearest = [(abs(star - hubs[0]), 0) for star in stars]
    while len(hubs) < wanted:
        hubs.append(stars[nearest.index(max(nearest))])
        nearest = [min(old, (abs(star - hubs[-1]), len(hubs) - 1)) for star, old in zip(stars, nearest, strict=True)]
    placed = [(hub, star + hubs[hub] * VOID) for star, (_distance, hub) in zip(stars, nearest, strict=True)]
    return sorted(placed, key=lambda entry: entry[0])


def _orbits(size: int, chance: Random) -> list[tuple[complex, bool]]:
    """A system's bodies round its star, and whether each is a moon of the one before."""
    moons = [False]
    while len(moons) < size:
        moons.append(not moons[-1] and chance.random() < MOON_CHANCE)
    radius = MOON_DISTANCE / 2 if moons == [False, True] else ORBIT_RADII[size]
    moon_step = 2 * asin(min(1.0, MOON_DISTANCE / (2 * radius)))
    planet_step = (tau - moon_step * sum(moons)) / (size - sum(moons))
    angle, bodies = chance.uniform(0, tau), []
    for index, is_moon in enumerate(moons):
        angle += moon_step if is_moon else planet_step
        paired = is_moon or any(moons[index + 1 : index + 2])
        wobble = 0 if paired else rect(chance.uniform(0, 0.05), chance.uniform(0, tau))
        bodies.append((rect(radius, angle) + wobble, is_moon))
    return bodies
