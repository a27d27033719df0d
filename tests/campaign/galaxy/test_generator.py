from functools import cache
from itertools import combinations, islice
from math import dist, sqrt
from random import Random

import pytest

from campaign.galaxy import galaxy_json, generate_galaxy
from campaign.galaxy.names import fresh_names
from campaign.galaxy.web import Web
from core.files import FileError
from core.ruleset import merged, standard
from tests.campaign.galaxy.samples import assert_complete, read, types

pytestmark = pytest.mark.standalone


@cache
def generated(planets, seed=1):
    return generate_galaxy(planets=planets, seed=seed, rules=standard())


@pytest.fixture(params=[(5, 0), (5, 1), (6, 2), (7, 3), (13, 4), (40, 5), (40, -6), (200, 7)], ids=str)
def galaxy(request):
    galaxy = generated(*request.param)
    assert len(galaxy.planets) == request.param[0]
    return galaxy


def places(galaxy):
    return {planet.id: (planet.x, planet.y) for planet in galaxy.planets}


def side(a, b, point):
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def test_it_is_complete_and_reads_back_unchanged_under_any_seed(galaxy):
    assert_complete(galaxy)
    assert read(galaxy_json(galaxy), seed=99) == galaxy


def test_it_is_one_web_whose_links_never_cross(galaxy):
    at = places(galaxy)
    assert len(Web(galaxy.links).hops_from(1)) == len(at)
    for first, second in combinations(galaxy.links, 2):
        a, b, c, d = (at[end] for end in (*first, *second))
        assert side(a, b, c) * side(a, b, d) >= 0 or side(c, d, a) * side(c, d, b) >= 0


def test_planets_keep_their_distance(galaxy):
    closest = min(dist(a, b) for a, b in combinations(places(galaxy).values(), 2))
    assert closest > 0.12 / sqrt(len(galaxy.planets))


def test_names_and_layouts_are_unique(galaxy):
    names = [planet.name for planet in galaxy.planets] + list({planet.system for planet in galaxy.planets})
    assert len(set(names)) == len(names)
    assert len({(each.map.lanes, each.map.length, each.map.sites) for each in galaxy.planets}) == len(galaxy.planets)
    assert all(6 <= len(planet.map.sites) <= 10 for planet in galaxy.planets)


def test_there_are_names_enough_for_the_largest_galaxy():
    names = set(islice(fresh_names(Random(1)), 8000))
    assert len(names) == 8000
    assert max(map(len, names)) <= 16


def test_a_moon_is_linked_to_its_planet_in_the_same_system():
    galaxy = generated(200, 7)
    moons = [planet for planet in galaxy.planets if planet.moon_of]
    assert 10 < len(moons) < 70
    for moon in moons:
        assert galaxy.planets[moon.moon_of - 1].system == moon.system
        assert (moon.moon_of, moon.id) in galaxy.links


def test_it_has_loops_and_chokepoints():
    galaxy = generated(200, 7)
    assert 1.2 * 200 < len(galaxy.links) < 1.7 * 200

    def detour(link):
        return Web(other for other in galaxy.links if other != link).hops_from(link[0]).get(link[1], 200)

    assert sum(8 <= detour(link) < 200 for link in galaxy.links) >= 5


@pytest.mark.parametrize("seed", range(4))
def test_artefact_worlds_lie_far_apart(seed):
    galaxy = generated(60, seed)
    worlds = [planet for planet in galaxy.planets if "artefact" in types(planet)]
    for a, b in combinations(worlds, 2):
        assert Web(galaxy.links).hops_from(a.id)[b.id] >= 4
        assert dist((a.x, a.y), (b.x, b.y)) > 0.3


def test_the_ruleset_says_how_much_is_dealt():
    shares = {"artefacts": 4, "chicken_percent": 10, "mine_percent": 50, "technology_percent": 20}
    planets = generate_galaxy(planets=44, seed=1, rules=merged({"galaxy": shares})).planets
    dealt = [key for planet in planets for key in types(planet)]
    assert (dealt.count("artefact"), dealt.count("mine"), sum(planet.chickens for planet in planets)) == (4, 20, 4)
    assert sorted(key[-1] for key in set(dealt) if key.startswith("tech_")) == ["2"] * 8


def test_the_seed_decides():
    assert generate_galaxy(planets=40, seed=5, rules=standard()) == generated(40, 5)
    assert places(generated(40, 5)) != places(generated(40, -6))


@pytest.mark.parametrize("planets", [-1, 0, 4, 5001, 10**30])
def test_a_size_out_of_range_is_refused(planets):
    with pytest.raises(FileError, match="from 5 to 5,000 planets"):
        generated(planets)
