import json

import pytest

from campaign.galaxy import galaxy_json
from campaign.galaxy.reading import read_galaxy_file
from core.ruleset import merged, standard
from tests.campaign.galaxy.samples import JSON, NAMES, SMALL_MAP, XML, assert_complete, complaint, document, read, types

pytestmark = pytest.mark.standalone


def test_json_and_xml_give_the_same_complete_galaxy():
    galaxy = read(JSON)
    assert [(each.id, each.name, each.x, each.y) for each in galaxy.planets] == [
        (id_, name, id_ / 8, 0.25) for id_, name in enumerate(NAMES)
    ]
    assert galaxy.links == [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (1, 3)]
    assert_complete(galaxy)
    assert read(XML) == galaxy
    assert read(JSON, seed=2) != galaxy


@pytest.mark.parametrize(
    "text",
    [
        XML.replace("0.25", "0,25"),
        XML.replace("0.25", " 2.5E-01\n"),
        XML.replace("xmlns:xsi=", "xmlns="),
        XML.replace("Vega ", "<![CDATA[Vega]]>"),
        XML.replace("<Galaxy ", "<!DOCTYPE Galaxy><!-- drawn by hand --><Galaxy "),
        XML.replace("</Links>", "<Link><PlanetIDs><int>1</int><int>0</int></PlanetIDs></Link></Links>"),
        XML.partition("\n")[2],
        JSON.replace('"name": "Vega"', '" name ": " Vega "'),
        JSON.replace("ö", "o\u0308"),
    ],
    ids=["comma", "exponent", "namespace", "cdata", "doctype", "both ways", "undeclared", "spaces", "decomposed"],
)
def test_other_spellings_mean_the_same(text):
    assert read(text) == read(JSON)


def test_an_id_may_be_written_with_a_point():
    assert read(document(id=0.0)) == read(JSON)


def test_any_whole_number_may_be_written_with_a_point():
    with_point = JSON.replace('"name": "Vega"', '"name": "Vega", "structures": [{"type": "mine", "level": 2.0}]')
    assert read(with_point) == read(with_point.replace("2.0", "2"))


def test_the_authors_own_keys_are_named_and_left_out():
    own = document(notes="mine", colour={"r": 1}) | {"author": "me"}
    own["planets"][1]["Name"] = own["planets"][1].pop("name")
    galaxy, warnings, _fit = read_galaxy_file(json.dumps(own).encode(), seed=1, rules=standard())
    assert galaxy == read(JSON) and warnings == ["These keys are not read: `notes`, `colour`, `author`."]


def test_rules_without_artefacts_deal_none_and_keep_none():
    rules = merged({"galaxy": {"artefacts": 0}})
    galaxy, warnings, _fit = read_galaxy_file(galaxy_json(read(JSON)).encode(), seed=1, rules=rules)
    for each in (galaxy, read(JSON, rules=rules)):
        assert not any("artefact" in types(planet) for planet in each.planets)
    assert "no artefacts" in warnings[0] and not rules.victory.ascension.enabled


def test_missing_names_are_dealt():
    galaxy = read(XML.replace("<Name>Vega </Name>", "").replace("<Name>Mira </Name>", "<Name />"))
    assert len({planet.name for planet in galaxy.planets} - {"", *NAMES}) == 2


def test_what_a_file_states_is_kept():
    stated = [{"type": "wormhole", "level": 2, "site": 0}, {"type": "defences", "level": 3, "site": None}]
    facts = {"name": '<b>"A" & B</b>', "map": SMALL_MAP, "chickens": True, "structures": stated, "external_map": "Dune"}
    galaxy = read(document(**facts))
    assert facts.items() <= json.loads(galaxy_json(galaxy))["planets"][0].items()
    assert read(galaxy_json(galaxy), seed=5) == galaxy


def test_a_dealt_map_has_room_for_stated_sites():
    for seed in range(8):
        galaxy = read(document(structures=[{"type": "mine", "site": 9}, {"type": "jump_gate"}]), seed=seed)
        assert types(galaxy.planets[0]) == ["wormhole", "mine", "jump_gate"]
        assert_complete(galaxy)


def test_artefacts_are_made_up_to_three_even_where_all_structures_are_stated():
    bare = document()
    for planet in bare["planets"]:
        planet["structures"] = [{"type": "artefact"}] if planet["id"] == 0 else []
    galaxy = read(bare)
    assert sorted(key for each in galaxy.planets for key in types(each)) == ["artefact"] * 3 + ["wormhole"] * 6
    assert "artefact" in types(galaxy.planets[5])


@pytest.mark.parametrize(
    ("first_planet", "message"),
    [
        ({"id": 1}, "duplicate id: entries 1 and 2 of the planets both have the id 1"),
        ({"id": True}, "entry 1 of the planets, `id`: must be a whole number, not true"),
        ({"id": 10**30}, "`id`: must be less than 2147483648"),
        ({"id": 0.5}, "`id`: must be a whole number, not 0.5"),
        ({"x": 1.5}, "planet 0 (Vega), `x`: must be at most 1, not 1.5"),
        ({"x": float("nan")}, "planet 0 (Vega), `x`: must be a finite number, not nan"),
        ({"y": "0.5"}, '`y`: must be a number without quotes, not "0.5"'),
        ({"name": "n" * 61}, "longer than 60 characters"),
        ({"name": "a\0b"}, r"`a\x00b` holds a NUL character"),
        ({"name": "\x1b[2J"}, r"planet 0 (\x1b[2J), `name`: a name cannot hold control characters"),
        ({"name": "\ud800"}, r"\ud800"),
        ({"chikens": True}, "planet 0 (Vega): unknown key `chikens`; did you mean `chickens`?"),
        ({"moon_of": 77}, "`moon_of` names planet 77, which is not in the file"),
        ({"moon_of": 0}, "which is a moon itself"),
        ({"map": SMALL_MAP | {"biome": "dessert"}}, "did you mean `desert`?"),
        ({"map": SMALL_MAP | {"sites": [{"lane": 0, "field": 1}]}}, "is not in the defender's half"),
        ({"map": SMALL_MAP, "structures": [{"type": "mine"}]}, "need 2 sites, counted from site 0, but its map has 1"),
        ({"structures": [{"typ": "mine"}]}, "`structures[1]`: unknown key `typ`; did you mean `type`?"),
        ({"structures": [{"type": "mines"}]}, "unknown structure type `mines`; did you mean `mine`?"),
        ({"structures": [{"type": "mine", "level": 4}]}, "`mine` has no level 4; its highest is 3"),
        ({"structures": [{"type": "artefact", "site": 0}]}, "`artefact` stands on no site"),
        ({"structures": [{"type": "tech_a2"}, {"type": "tech_b2"}]}, "2 structures of the kind `technology`"),
        ({"structures": [{"type": "mine", "site": 1}, {"type": "wormhole", "site": 1}]}, "stands on site 1"),
    ],
)
def test_a_mistake_in_a_planet_is_named(first_planet, message):
    assert message in complaint(document(**first_planet))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (document() | {"links": [[0, 1], [2, 9999]]}, "link 2 names planet 9999, which is not in the file"),
        (document() | {"links": [[3, 3]]}, "link 1 joins planet 3 to itself"),
        (document() | {"links": [[0, 1, 2]]}, "link 1: must be two planet ids"),
        (document() | {"links": [[0, 1], [1, 2], [2, 3], [4, 5]]}, "2 islands: no link connects planet 4 (Spica), pla"),
        (document() | {"format": 2}, "`format`: must be 1, not 2"),
        ({"planets": [], "links": []}, "needs at least 2 planets, and the file has 0"),
        ({"planets": []}, "the key `links` is missing"),
        ({"planet": [], "links": []}, "unknown key `planet`; did you mean `planets`?"),
        ([], "this is not a galaxy"),
        ("title,x,y", "this is not a galaxy; a galaxy is a CSV table with a `name` column, JSON that"),
        ({"stars": [{"id": 1}]}, "JSON of another format, with no `planets`; a galaxy is a CSV table"),
        ({"type": "FeatureCollection", "features": []}, "JSON of another format"),
        (b"PK\x03\x04\0\0", "save the sheet as CSV"),
        (document(x=None), "planet 0 (Vega), `x`: needs a value, and null is none"),
        (
            '{"planets": [],\n"links": [1,]}',
            "line 2, column 13: not valid JSON (a comma after the last entry; remove it)",
        ),
        ('{"links": 1, "links": 2}', "the key `links` is given twice"),
        ('{"links": ' + "9" * 5000 + "}", "thousands of digits"),
        ("// mine\n" + JSON, "line 1, column 1: not valid JSON (JSON has no comments; remove this one) near `// mine`"),
        ("<html/>", "it starts with <html>, not <Galaxy>"),
        (XML.replace("Vega ", "A & B"), "line 13, column 18: not valid XML"),
        (XML.replace("<ID>2</ID>", ""), "line 15: the planet has no <ID>"),
        (XML.replace("<ID>2</ID>", "<ID>2</ID><ID>7</ID>"), "line 15: the planet has more than one <ID>"),
        (XML.replace("<X>0.125", "<X>NaN"), 'line 14: <X> must be a number, not "NaN"'),
        (XML.replace("<int>5</int>", ""), "line 9: link 5 needs two <int> in <PlanetIDs>, and has 1"),
        (XML.replace("<int>5<", "<int>9999<"), "link 5 names planet 9999, which is not in the file"),
        ('<!DOCTYPE Galaxy [<!ENTITY a "b">]><Galaxy>&a;</Galaxy>', "declares XML entities"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_in_a_file_is_named(content, message):
    assert message in complaint(content)


def test_two_planets_cannot_share_a_map():
    twins = document(map=SMALL_MAP)
    twins["planets"][3]["map"] = SMALL_MAP
    assert "planet 3 (Mira): its map is the same as that of planet 0" in complaint(twins)
