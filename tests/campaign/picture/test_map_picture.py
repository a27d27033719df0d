import os
import subprocess
import sys
from datetime import timedelta
from io import BytesIO

import pytest
from django.conf import settings
from PIL import Image

from campaign.galaxy.backdrop import Frame
from campaign.picture import png
from campaign.picture.chart import Chart
from campaign.picture.emblems import emblem_mask
from campaign.picture.lettering import Lettering
from campaign.picture.painting import paint
from campaign.picture.reading import read_scene
from campaign.picture.scene import Body, Holder, Scene
from campaign.services.attacks import schedule_attack
from campaign.services.backdrops import set_backdrop
from campaign.views.map_picture import PAINTINGS
from core import clock
from core.art import EMBLEM_COUNT
from core.files.pictures import encode_webp
from seasons.lifecycle import end_season
from seasons.turns import run_turn_now
from tests.support.world import page_client

STATIC = settings.STATICFILES_DIRS[0]


@pytest.fixture
def painted(monkeypatch):
    """The scenes that were painted. Each gets a cheap picture of its own."""
    scenes = []
    monkeypatch.setattr(png, "paint", lambda scene, *_: scenes.append(scene) or repr(scene).encode())
    return scenes


def ground_beside(world, response, planet_name):
    """The colour a little to the upper left of a planet, clear of its globe and its name."""
    chart = Chart(read_scene(world.season, world.season.turn))
    index = [body.name for body in chart.scene.bodies].index(planet_name)
    spot = chart.points[index] - (1 + 1j) * chart.unit * 0.55
    return Image.open(BytesIO(response.content)).getpixel((round(spot.real), round(spot.imag)))


def test_territories_have_their_clans_colours_now_and_at_an_earlier_turn(world):
    world.give_influence(world.ada, "Cobalt")
    run_turn_now()
    world.give_influence(world.cy, "Cobalt", 900)
    now, then = page_client().get("/map.png"), page_client().get("/map.png?turn=0")
    assert now["Content-Type"] == "image/png" and Image.open(BytesIO(now.content)).size == (1600, 1000)
    (red_now, _, blue_now), (red_then, _, blue_then) = (ground_beside(world, it, "Cobalt") for it in (now, then))
    assert red_then > red_now + 15 and blue_now > blue_then + 15


def test_the_organisers_picture_lies_behind_the_map(world):
    green = encode_webp(Image.new("RGB", (40, 20), "#00ff00"), quality=90)
    set_backdrop(season=world.season, webp=green, frame=Frame(0, 0, 0.5, 1))
    response = page_client().get("/map.png")
    assert ground_beside(world, response, "Bravo")[1] > 140 > ground_beside(world, response, "Echo")[1]


def test_the_standings_are_in_order_and_name_the_winner(world):
    for player, name, points in ((world.ada, "Alpha", 60), (world.cy, "Echo", 70)):
        world.give_influence(player, name, points)
    scene = read_scene(end_season(), 0)
    assert [(holder.name, holder.planets) for holder in scene.holders] == [("Blue", 1), ("Red", 1)]
    assert scene.note == "Won by Blue"


def test_a_public_state_is_painted_once_and_a_secret_changes_nothing(world, painted):
    world.give_influence(world.ada, "Alpha")
    first = page_client().get("/map.png")
    schedule_attack(player=world.ada, planet=world.planet("Bravo"), ships=2, at=clock.now() + timedelta(hours=1))
    assert page_client(world.ada).get("/map.png").content == first.content == png.map_png(world.season)
    assert page_client().get("/map.png", headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert len(painted) == 1
    world.give_influence(world.cy, "Echo")
    assert page_client().get("/map.png", headers={"If-None-Match": first["ETag"]}).status_code == 200
    page_client().get("/map.png", headers={"Accept-Language": "de"})
    assert [scene.turn for scene in painted] == ["Turn 0", "Turn 0", "Runde 0"]


def test_only_new_pictures_count_against_the_limit(world, painted, settings, time_machine):
    time_machine.move_to(0, tick=False)
    settings.RATE_LIMITS_ON = True
    for _ in range(PAINTINGS.most):
        run_turn_now()
    statuses = [page_client().get(f"/map.png?turn={turn}").status_code for turn in range(PAINTINGS.most + 1)]
    assert statuses == [200] * PAINTINGS.most + [429]
    assert page_client().get(f"/map.png?turn={PAINTINGS.most - 1}").status_code == 200


@pytest.mark.parametrize(("query", "status"), [("turn=1", 404), ("turn=-1", 400), ("turn=x", 400), ("season=99", 404)])
def test_a_turn_or_season_that_there_is_not_is_refused(world, query, status):
    assert page_client().get(f"/map.png?{query}").status_code == status


def test_each_page_offers_the_picture_as_its_preview(world, settings):
    settings.PUBLIC_URL = "https://wars.example.org"
    address = f"https://wars.example.org/map.png?season={world.season.pk}&amp;turn=0"
    assert f'<meta property="og:image" content="{address}">' in page_client().get("/rules/").text


@pytest.mark.standalone
@pytest.mark.parametrize("places", [[(3, 3)], [(0, 0), (0, 0)], [(0, 0), (0, 1e-9), (0, 1e9)]])
def test_a_galaxy_with_no_breadth_is_still_painted(places):
    bodies = tuple(Body("星", x, y, 0, "ice", 0) for x, y in places)
    scene = Scene("", "w" * 80, "Turn 1", "", "", "", "", bodies, (), (Holder("星", "星", "#ff5d5d", 0, len(bodies)),))
    assert Image.open(BytesIO(paint(scene, b"", STATIC))).size == (1600, 1000)


@pytest.mark.standalone
def test_letters_that_the_fonts_lack_are_left_out_and_long_names_are_cut():
    lettering = Lettering(STATIC)
    assert lettering.line("Żuk 星 Легион Ω", 20, widest=999, display=True).text == "Żuk Легион Ω"
    assert (line := lettering.line("w" * 60, 20, widest=100)).cut and line.width <= 100


@pytest.mark.standalone
def test_every_emblem_is_a_shape_of_its_own():
    masks = [emblem_mask(STATIC, emblem) for emblem in range(EMBLEM_COUNT)]
    assert len({mask.tobytes() for mask in masks}) == EMBLEM_COUNT
    assert all(0.15 < mask.histogram()[255] / mask.width**2 < 0.7 for mask in masks)


@pytest.mark.standalone
def test_painting_loads_in_a_process_without_django_settings():
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    subprocess.run([sys.executable, "-c", "import campaign.picture.painting"], check=True, env=environment)
