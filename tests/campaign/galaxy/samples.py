"""Small files, and reading them."""

import json

import pytest

from campaign.galaxy import read_galaxy
from core.files import FileError
from core.ruleset import standard

NAMES = ("Vega", "Röte", "Castor", "Mira", "Spica", "Algol")
LINKS = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [1, 3]]
SMALL_MAP = {"lanes": 3, "length": 8, "biome": "ice", "look": 1, "sites": [{"lane": 0, "field": 4}]}


def document(**first_planet):
    planets = [{"id": id_, "name": name, "x": id_ / 8, "y": 0.25} for id_, name in enumerate(NAMES)]
    planets[0] |= first_planet
    return {"planets": planets, "links": [list(link) for link in LINKS]}


JSON = json.dumps(document(), indent=1, ensure_ascii=False)
XML = "\n".join(
    [
        '<?xml version="1.0" encoding="utf-16"?>',
        '<Galaxy xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">',
        "<Factions><Faction><Name>Blue</Name></Faction></Factions>",
        "<Links>",
        *(f"<Link><PlanetIDs><int>{a}</int><int>{b}</int></PlanetIDs></Link>" for a, b in LINKS),
        "</Links>",
        "<Planets>",
        *(
            f"<Planet><Name>{name} </Name><ID>{id_}</ID><Position><X>{id_ / 8}</X><Y>0.25</Y></Position></Planet>"
            for id_, name in enumerate(NAMES)
        ),
        "</Planets>",
        "</Galaxy>",
    ]
)
CSV = """name,x,y,links,owner,map,structures
Vega,100,200,Röte,Red,Comet Catcher,mine 2
Röte,300,212.5,"Castor, Mira",,,
Castor,500,100,Mira,,,
Mira,500,300,Spica,,,"defences, Ship factory"
Spica,700,200,Algol,,,none
Algol,1100,200,,Blue,,
"""
TOML = '# Größere Hangars\n[galaxy]\nplanets = 77\n\n[structures.mine.name]\nen = "Pit"\nde = "Förderturm"\n'


def read(content, *, seed=1, rules=None):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    return read_galaxy(content.encode() if isinstance(content, str) else content, seed=seed, rules=rules or standard())


def complaint(content):
    with pytest.raises(FileError) as caught:
        read(content)
    return str(caught.value)


def types(planet):
    return [structure.type for structure in planet.structures]


def assert_complete(galaxy):
    assert len({planet.map for planet in galaxy.planets}) == len(galaxy.planets)
    assert sum("artefact" in types(planet) for planet in galaxy.planets) >= min(3, len(galaxy.planets))
    for planet in galaxy.planets:
        assert 0 < len(planet.name) <= 60
        assert types(planet).count("wormhole") == 1
        sites = [each.site for each in planet.structures if each.type not in ("artefact", "defences")]
        assert len(set(sites)) == len(sites)
        assert set(sites) <= set(range(len(planet.map.sites)))
        assert all(each.site is None for each in planet.structures if each.type in ("artefact", "defences"))
