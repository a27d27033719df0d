import re
from io import BytesIO
from itertools import product

import pytest
from defusedxml import ElementTree
from django.conf import settings
from PIL import Image

from core.art import CLAN_COLOURS, EMBLEM_COUNT, colours, planets, readable, sprites
from core.ruleset import standard
from core.ruleset.maps import BIOMES

pytestmark = [pytest.mark.standalone, pytest.mark.urls("core.art.urls")]

STATIC = settings.ASSETS / "static"
SHEETS = ("icons", "emblems", "units", "structures")


def symbols(sheet):
    return {symbol.get("id"): symbol for symbol in ElementTree.parse(STATIC / "art" / f"{sheet}.svg").getroot()}


def test_everything_in_the_standard_ruleset_has_a_picture_of_its_own():
    rules = standard()
    wanted = [
        *map(sprites.unit, [*rules.battle.units, *rules.battle.chickens.creatures]),
        *(sprites.structure(key) for key in rules.structure_types if not key.startswith("tech_")),
        *map(sprites.structure, ["stabilizer", "tech_a2", "ruin", "attacker_base", "defender_base"]),
        *map(sprites.deity, rules.battle.deities),
        *map(sprites.emblem, [None, *range(EMBLEM_COUNT)]),
        *map(sprites.rank, range(1, len(rules.players.rank_xp) + 2)),
    ]
    drawn = {sheet: symbols(sheet) for sheet in SHEETS}
    outlines = {tuple(path.get("d") for path in drawn[sheet][symbol]) for sheet, symbol in wanted}
    assert len(outlines) == len(wanted)


def test_keys_of_other_rulesets_get_a_stand_in():
    for sheet, symbol in (
        sprites.unit("walker"),
        sprites.structure("tower_flak"),
        sprites.structure("spaceport"),
        sprites.deity("nobody"),
        sprites.emblem(99),
        sprites.rank(99),
    ):
        assert symbol in symbols(sheet)


@pytest.mark.parametrize("sheet", SHEETS)
def test_symbols_hold_only_what_a_canvas_can_draw(sheet):
    parts = [part for symbol in symbols(sheet).values() for part in symbol]
    assert {part.tag.rpartition("}")[2] for part in parts} == {"path"}
    assert {name for part in parts for name in part.attrib} <= {
        "d",
        "fill",
        "fill-rule",
        "opacity",
        "stroke",
        "stroke-width",
    }


def test_every_icon_that_a_page_or_script_names_exists():
    naming = re.compile(r"""(?:{% icon |\bicon\(|\bicon=)["']([a-z_-]+)["']""")
    files = [*(settings.ASSETS / "templates").rglob("*.html"), *(STATIC / "js").rglob("*.js")]
    named = {(name, file.name) for file in files for name in naming.findall(file.read_text())}
    icons = symbols("icons")
    assert named
    assert not {(name, file) for name, file in named if f"icon-{name}" not in icons}


def test_clan_colours_differ_and_need_no_lightening():
    assert len(set(CLAN_COLOURS)) == EMBLEM_COUNT
    assert tuple(map(readable, CLAN_COLOURS)) == CLAN_COLOURS


@pytest.mark.parametrize("colour", ["#000000", "#0000ff", "#121A2E", "red", '"><b>'])
def test_any_colour_is_made_readable(colour):
    assert colours.contrast(readable(colour), colours.PANEL) >= 4.5


def test_text_tokens_meet_wcag_aa_on_every_surface():
    tokens = dict(re.findall(r"--([a-z-]+): (#[0-9a-f]{6});", (STATIC / "css/tokens.css").read_text()))
    inks = ["text", "text-soft", "text-muted", "accent", "good", "warn", "bad", "attacker", "defender", "neutral"]
    assert colours.contrast("#000000", "#ffffff") == pytest.approx(21)
    for ink, surface in product(inks, ["space", "surface", "surface-raised", "surface-high"]):
        assert colours.contrast(tokens[ink], tokens[surface]) >= 4.5, (ink, surface)


def test_a_planet_is_the_same_each_time_and_unlike_the_others():
    def pixels(biome, variant, is_moon):
        return planets.draw_planet(biome, variant, is_moon=is_moon, size=64).tobytes()

    worlds = list(product(BIOMES, (0, 1), (False, True)))
    assert len({pixels(*world) for world in worlds}) == len(worlds)
    assert pixels("lava", 3, False) == pixels("lava", 3, False)


def test_a_planet_is_served_as_a_picture_that_anyone_may_keep(client):
    response = client.get("/art/moon/ice/31/192.webp")
    picture = Image.open(BytesIO(response.content))
    assert (picture.format, picture.size) == ("WEBP", (192, 192))
    assert (picture.getpixel((0, 0))[3], picture.getpixel((96, 96))[3]) == (0, 255)
    assert "public" in response["Cache-Control"]
    assert "Cookie" not in response.get("Vary", "")


@pytest.mark.parametrize("path", ["star/ice/1/64", "planet/cheese/1/64", "planet/ice/32/64", "planet/ice/1/9000"])
def test_only_the_listed_pictures_are_drawn(client, db, path):
    assert client.get(f"/art/{path}.webp").status_code == 404
