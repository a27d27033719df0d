"""Galaxies as a spreadsheet's table."""

import csv
import io
from itertools import combinations
from math import dist
from random import Random
from statistics import mean

import pytest

from campaign.galaxy import galaxy_json, generate_galaxy
from campaign.galaxy.backdrop import Picture, frame_for
from campaign.galaxy.geometry import nearest_points
from campaign.galaxy.homes import deal_homes
from campaign.galaxy.reading import read_galaxy_file
from campaign.galaxy.web import Web
from core.files import FileError
from core.ruleset import standard
from tests.campaign.galaxy.samples import CSV, assert_complete, complaint, read, types

pytestmark = pytest.mark.standalone

ROWS = list(csv.reader(io.StringIO(CSV)))


def written(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def places(galaxy):
    return {planet.id: (planet.x, planet.y) for planet in galaxy.planets}


def is_one_web(galaxy):
    return len(Web(galaxy.links).islands(places(galaxy))) == 1


def test_a_table_says_everything_about_its_planets():
    galaxy = read(CSV)
    vega, _, _, mira, spica, algol = galaxy.planets
    assert (vega.name, vega.owner, vega.external_map, algol.owner) == ("Vega", "Red", "Comet Catcher", "Blue")
    assert [(each.type, each.level) for each in vega.structures] == [("wormhole", 1), ("mine", 2)]
    assert types(mira)[:3] == ["wormhole", "defences", "ship_factory"] and "mine" not in types(spica)
    assert galaxy.links == [(1, 2), (2, 3), (2, 4), (3, 4), (4, 5), (5, 6)]
    assert (vega.x, vega.y, algol.x, mira.y) == (0.04, 0.5, 0.96, 0.592)
    assert read(galaxy_json(galaxy), seed=9) == galaxy


@pytest.mark.parametrize(
    "text",
    [
        written(ROWS, delimiter=";").replace("212.5", "212,5"),
        written(ROWS, delimiter="\t").encode("utf-16"),
        written(ROWS, quoting=csv.QUOTE_ALL).encode("cp1252"),
        written([row[::-1] for row in ROWS]),
        written([["Our map, by name"], [], *ROWS[:3], [""] * 7, *ROWS[3:], [], ROWS[0]]),
        "sep=;\n" + written(ROWS, delimiter=";"),
        written([[*row, "Notes, if any" if row is ROWS[0] else "a; b"] for row in ROWS], delimiter=";"),
        CSV.replace("name,x,y,links,owner", " Planet , X (px),Y,LINKS,Faction"),
        CSV.replace("Castor, Mira", "castor\nMIRA;"),
        CSV.replace("1100", '"1,100"'),
        CSV.replace("1100", "1 100"),
        CSV.replace("1100", "１１００"),
        f"```csv\n{CSV}```",
        CSV.replace("Mira,,,\n", "Mira,Neutral,-\n"),
        CSV.replace("mine 2", "Mine (level 2)").replace("Ship factory", "Schiffswerft"),
    ],
    ids=lambda text: str(text)[:25],
)
def test_however_it_was_saved_it_is_the_same_galaxy(text):
    assert read(text) == read(CSV)


def test_all_mistakes_are_told_at_once_with_row_and_column():
    text = """Our galaxy

Name;X;Y;Links;Structures;Onwer
Vega;1;1;Mirra
Mira;east;2;Mira;mines
vega;1;1;;mine 9
;4;
Spica;5;5;;;;more
"""
    assert complaint(text).split("\n") == [
        "unknown column `Onwer`; did you mean `owner`?",
        "row 4, column `Links`: `Mirra` is not a planet in the file; did you mean `Mira`?",
        "row 5, column `Structures`: unknown structure type `mines`; did you mean `mine`?",
        "row 5, column `X`: `east` is not a number",
        "row 5, column `Links`: a planet cannot be linked to itself",
        "row 6, column `Name`: `vega` is already in row 4",
        "row 6, column `Structures`: `mine` has no level 9; its highest is 3",
        "row 6, column `X`: the planet in row 4 has the same position",
        "row 7, column `Name`: the name is missing",
        "row 7, column `Y`: a position needs both x and y, or neither",
        "row 8, column `Structures`: the row has more cells than the header; put quotes around a cell that holds `;`",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name;x;y\nA;1,250;3\nB;7;9", "row 2, column `x`: `1,250` could be a fraction or 1250"),
        ("name,links\nA,B\nB,C\nC\nD,E\nE", "row 5, column `links`: an island: no link connects D, E to the rest"),
        ('name,notes\nA,"open\nB,\nC,', "row 2: a quote is never closed"),
        ("name,links,Links\nA,B,\nB,,", "`links` and `Links` both mean `links`"),
        (f"name\nA\n{'n' * 61}", "row 3, column `name`: "),
        ("name,x,y\nA,1,2\nB,3,4\nTotal,4,6", "row 4, column `name`: `Total` looks like a row of totals"),
        ("name\nA", "at least 2 planets"),
        ("name\n" + "\n".join(map(str, range(5001))), "limit of 5,000 rows"),
    ],
    ids=lambda text: text[:25],
)
def test_a_mistake_in_a_table_is_named(text, message):
    assert message in complaint(text)


def test_a_name_may_hold_a_comma_and_a_lone_planet_gets_a_link():
    text = 'name,links,size\n"Eye, the",B\nB,\nC,"B, Eye, the"\nD,'
    galaxy, warnings, _fit = read_galaxy_file(text.encode(), seed=1, rules=standard())
    assert {(1, 2), (1, 3), (2, 3)} < set(galaxy.links) and len(galaxy.links) == 4
    assert warnings == [
        "These columns are not read: `size`.",
        "row 5, column `links`: the planet has no link, so it is linked to the nearest",
    ]


@pytest.mark.parametrize("count", [2, 7, 120])
@pytest.mark.parametrize("stated", ["", "x y", "links", "links and some x y", "some x y"])
def test_what_is_left_out_is_dealt(count, stated):
    model = generate_galaxy(planets=max(5, count), seed=4, rules=standard())
    rows, web = [("name", "x", "y", "links")], Web(model.links if count > 2 else [(1, 2)])
    for planet in model.planets[:count]:
        placed = "x y" in stated and ("some" not in stated or planet.id % 3 == 0)
        links = ";".join(f"P{other}" for other in web.neighbours[planet.id]) if "links" in stated else ""
        rows.append((f"P{planet.id}", *((planet.x * 900, planet.y * 900) if placed else ("", "")), links))
    galaxy = read(written(rows))
    assert_complete(galaxy)
    assert is_one_web(galaxy) and galaxy == read(written(rows))
    at = places(galaxy)
    lengths, distances = (
        [dist(at[a], at[b]) for a, b in galaxy.links],
        [dist(*pair) for pair in combinations(at.values(), 2)],
    )
    assert all(0 <= value <= 1 for place in at.values() for value in place)
    assert min(distances) > mean(lengths) / 6
    if count > 100:
        assert mean(lengths) < mean(distances) / 4 and len(galaxy.links) > count
    if "links" in stated and count > 2:
        assert galaxy.links == sorted(model.links)


def test_heaps_that_lie_far_apart_are_joined():
    rows = [(f"P{heap}.{n}", heap * 10**6 + n % 5, n // 5) for heap in range(3) for n in range(20)]
    galaxy = read(written([("name", "x", "y"), *rows]))
    assert is_one_web(galaxy) and sum((a - 1) // 20 != (b - 1) // 20 for a, b in galaxy.links) == 2


def test_the_tree_finds_the_nearest_points():
    chance = Random(1)
    points = [complex(chance.random() ** 5, chance.random()) for _ in range(150)]
    for point, found in zip(points, nearest_points(points, 4), strict=True):
        assert found == sorted(range(150), key=lambda other: abs(points[other] - point))[1:5]


def test_positions_in_a_pictures_pixels_lie_on_their_spots_and_others_within_it():
    galaxy, _warnings, fit = read_galaxy_file(CSV.encode(), seed=1, rules=standard())
    left, top, width, height = frame_for(Picture(b"", 1200, 800), galaxy, fit)
    vega = galaxy.planets[0]
    assert ((vega.x - left) / width * 1200, (vega.y - top) / height * 800) == pytest.approx((100, 200))
    left, top, width, height = frame_for(Picture(b"", 300, 600), galaxy, fit)
    assert height == pytest.approx(2 * width)
    assert all(left < planet.x < left + width and top < planet.y < top + height for planet in galaxy.planets)


@pytest.mark.parametrize(("planets", "count", "seed"), [(24, 2, 1), (40, 3, 2), (50, 4, 3), (50, 4, 4), (200, 6, 5)])
def test_dealt_homes_are_equally_far_apart_and_equally_rich(planets, count, seed):
    factions = [f"F{number}" for number in range(count)]
    galaxy = generate_galaxy(planets=planets, seed=seed, rules=standard())
    dealt = deal_homes(galaxy, factions, planets_each=1, seed=seed, rules=standard())
    homes, web = [planet for planet in dealt.planets if planet.owner], Web(galaxy.links)
    assert sorted(home.owner for home in homes) == factions
    assert all(types(home) == ["wormhole", "mine"] and not home.chickens for home in homes)
    (distance,) = {min(web.hops_from(home.id)[other.id] for other in homes if other != home) for home in homes}
    assert distance >= 3
    assert_complete(dealt)


def test_larger_homes_are_of_one_size_and_too_many_are_refused():
    galaxy = generate_galaxy(planets=20, seed=1, rules=standard())
    dealt = deal_homes(galaxy, "ABC", planets_each=4, seed=1, rules=standard())
    assert "".join(sorted(planet.owner for planet in dealt.planets)) == "AAAABBBBCCCC"
    with pytest.raises(FileError, match="18 starting planets are needed, and the galaxy has only 17"):
        deal_homes(galaxy, "ABC", planets_each=6, seed=1, rules=standard())
