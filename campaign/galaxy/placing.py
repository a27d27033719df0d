"""Dealing the positions and links that a table leaves out. Planets are indices here."""

from cmath import rect
from collections import Counter
from math import tau
from random import Random
from statistics import median

from campaign.galaxy.geometry import Grid, nearest_points
from campaign.galaxy.layout import lay_out
from campaign.galaxy.linking import link, spanning_tree
from campaign.galaxy.web import Web

Pair = tuple[int, int]

NEIGHBOURS = 8
MOST_LINKS_FOR_A_LOOP = 4
ROUNDS = 30
MOST_LANDMARKS, FEWEST_LANDMARKS = 60, 12
PULLS_A_ROUND = 20_000
LEAST_GAP = 0.45  # In lengths of a usual link.


def places_and_links(
    stated: dict[int, complex], links: list[Pair], owners: list[str], chance: Random
) -> tuple[list[complex], list[Pair]]:
    """A place for each of the planets, whose owners are given, and links that make them one web."""
    if not stated and not links:
        return _as_generated(owners, chance)
    places = _along_links(stated, links, chance) if links else dict(stated)
    points = _apart(places, stated, len(owners), chance)
    return points, sorted({*links, *_dealt_links(points, links)})


def _as_generated(owners: list[str], chance: Random) -> tuple[list[complex], list[Pair]]:
    """A generated galaxy's shape. Each owner's planets lie together, and the owners evenly round the rim."""
    bodies = lay_out(len(owners), chance)
    middle = sum(body.place for body in bodies) / len(bodies)
    radius = max(abs(body.place - middle) for body in bodies)
    groups: dict[str, list[int]] = {}
    for planet, owner in enumerate(owners):
        groups.setdefault(owner, []).append(planet)
    neutral, free, planet_at = groups.pop("", []), set(range(len(bodies))), dict[int, int]()
    for turn, planets in enumerate(groups.values()):
        anchor = middle + rect(radius, turn * tau / len(groups))
        nearest = sorted(free, key=lambda body: (abs(bodies[body].place - anchor), body))[: len(planets)]
        planet_at |= dict(zip(nearest, planets, strict=True))
        free.difference_update(nearest)
    planet_at |= dict(zip(sorted(free), neutral, strict=True))
    places = [bodies[body].place for body in sorted(planet_at, key=planet_at.__getitem__)]
    return places, [(planet_at[a], planet_at[b]) for a, b in link(bodies, chance)]


def _along_links(stated: dict[int, complex], links: list[Pair], chance: Random) -> dict[int, complex]:
    """Places for the linked planets, about as far apart as their links say: each pair in turn is pulled right.

    Only linked pairs and those with one of a few landmarks count, which keeps the time linear.
    """
    web = Web(links)
    planets = sorted(web.neighbours)
    if all(planet in stated for planet in planets):
        return dict(stated)
    landmarks = min(MOST_LANDMARKS, len(planets), max(FEWEST_LANDMARKS, PULLS_A_ROUND // len(planets)))
    hops = {planet: web.hops_from(planet) for planet in web.far_apart(planets, landmarks)}
    anchors = [planet for planet in planets if planet in stated]
    reach = web.hops_from(anchors[0]) if anchors else {}
    length = median([abs(stated[each] - stated[anchors[0]]) / reach[each] for each in anchors[1:]] or [1.0])
    centre = stated[anchors[0]] if anchors else 0j
    # The distances to four landmarks give a first shape without folds.
    west, east, north, south = ([*hops.values()] * 4)[:4]
    places = {
        planet: centre
        + length * (complex(west[planet] - east[planet], north[planet] - south[planet]) / 2)
        + length * rect(0.3, chance.uniform(0, tau))
        for planet in planets
    } | stated

    pulls = [(a, b, 1) for pair in links for a, b in (pair, pair[::-1])]
    pulls += [(planet, mark, away) for mark in hops for planet, away in hops[mark].items() if away > 1]
    pulls = [pull for pull in pulls if pull[0] not in stated]
    chance.shuffle(pulls)
    boldest = max(away for _planet, _other, away in pulls) ** 2
    for turn in range(ROUNDS):
        step = boldest * (0.1 / boldest) ** (turn / (ROUNDS - 1))
        for planet, other, away in pulls:
            if gap := places[planet] - places[other]:
                places[planet] -= gap * (1 - away * length / abs(gap)) * min(1.0, step / away**2) / 2
    return places


def _apart(places: dict[int, complex], stated: dict[int, complex], count: int, chance: Random) -> list[complex]:
    """All places. One that is dealt, or is still missing, moves until it has room."""
    if len(stated) == count:
        return [stated[planet] for planet in range(count)]
    points = list(stated.values())
    gaps = [abs(points[near[0]] - point) for point, near in zip(points, nearest_points(points, 1), strict=True) if near]
    grid = Grid(LEAST_GAP * median(gaps or [1.0]), points)
    final = dict(stated)
    for planet in sorted(range(count), key=lambda planet: planet not in places):
        if planet not in final:
            start = place = places[planet] if planet in places else chance.choice(grid.points)
            stride = grid.reach * (0.5 if planet in places else 2)
            while grid.near(place):
                place, stride = start + rect(stride, chance.uniform(0, tau)), stride * 1.2
            grid.add(place)
            final[planet] = place
    return [final[planet] for planet in range(count)]


def _dealt_links(points: list[complex], stated: list[Pair]) -> list[Pair]:
    """Short links that join everything. Where none is stated there are loops too."""
    if len({end for pair in stated for end in pair}) == len(points):
        return []
    clear = set()
    for a, near in enumerate(nearest_points(points, NEIGHBOURS)):
        for rank, b in enumerate(near):
            centre, radius = (points[a] + points[b]) / 2, abs(points[a] - points[b]) / 2
            if all(abs(points[third] - centre) > radius * 1.001 for third in near[:rank]):
                clear.add((min(a, b), max(a, b)))
    short_first = sorted(clear, key=lambda pair: (abs(points[pair[0]] - points[pair[1]]), pair))
    links, spare = spanning_tree(len(points), [*stated, *short_first])
    links += _bridges(points, Web(links).islands(range(len(points))))
    degrees = Counter(end for pair in links for end in pair)
    for a, b in () if stated else spare:
        if max(degrees[a], degrees[b]) < MOST_LINKS_FOR_A_LOOP:
            links.append((a, b))
            degrees.update((a, b))
    return links


def _bridges(points: list[complex], islands: list[list[int]]) -> list[Pair]:
    """Join heaps of planets that lie far apart, nearest first."""
    centres = [sum(points[planet] for planet in island) / len(island) for island in islands]
    waiting = {index: (abs(centres[index] - centres[0]), 0) for index in range(1, len(islands))}
    bridges = []
    while waiting:
        new = min(waiting, key=waiting.__getitem__)
        _distance, joined = waiting.pop(new)
        a = min(islands[joined], key=lambda planet: abs(points[planet] - centres[new]))
        b = min(islands[new], key=lambda planet: abs(points[planet] - points[a]))
        bridges.append((min(a, b), max(a, b)))
        waiting = {index: min(best, (abs(centres[index] - centres[new]), new)) for index, best in waiting.items()}
    return bridges
