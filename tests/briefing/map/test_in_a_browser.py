import io
from itertools import combinations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from playwright.sync_api import expect

from campaign.galaxy import generate_galaxy
from campaign.models import Fleet
from clans.icons import encode_icon
from clans.models import Clan
from clans.services.clans import edit_clan
from core.models import Season
from core.ruleset import standard
from seasons.creation import create_season
from seasons.lifecycle import end_season
from tests.briefing.map.test_pages import MARKUP
from tests.support.world import line_galaxy

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.standalone]

LABEL_BOXES = "scale => galaxyMap.scene.labelsAt(scale).map(({ box }) => box)"
PLACE_OF = "id => galaxyMap.camera.placeOf(galaxyMap.scene.galaxy.byId.get(id))"
MAGENTA_PIXELS = """() => {
  const canvas = document.getElementById("map-canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const magenta = (at) => data[at] > 240 && data[at + 1] < 16 && data[at + 2] > 240 && data[at + 3] > 240;
  return data.filter((_, at) => at % 4 === 0 && magenta(at)).length;
}"""
# For each planet, the clans whose outlines enclose it.
ENCLOSING_CLANS = """() => {
  const context = document.createElement("canvas").getContext("2d");
  const shapes = galaxyMap.scene.territories.map(({ clan, loops }) => {
    const outlines = loops.map(({ points }) => `M${points.map(({ x, y }) => `${100 * x} ${100 * y}`).join("L")}Z`);
    return { clan, path: new Path2D(outlines.join("")) };
  });
  return galaxyMap.scene.galaxy.planets.map(({ id, x, y }) => [
    id, shapes.filter(({ path }) => context.isPointInPath(path, 100 * x, 100 * y, "evenodd")).map(({ clan }) => clan),
  ]);
}"""


def expect_shown(page, planet, clan):
    expect(page.locator(f'#map[data-control~="{planet.pk}:{clan.pk if clan else 0}"]')).to_be_attached()


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def test_a_map_that_cannot_reach_the_server_says_so_and_tries_again(new_page, world, console):
    console.allow("ERR_FAILED")
    page = new_page()
    page.route_web_socket("**/ws/tab/**", lambda _socket: None)  # It could bring the galaxy first.
    page.route("**/api/v1/galaxy/?*", lambda route: route.abort())
    page.goto("/")
    expect(page.locator("#map-status")).to_contain_text("cannot be reached")
    page.unroute("**/api/v1/galaxy/?*")
    expect_shown(page, world.planet("Alpha"), None)
    expect(page.locator("#map-status")).to_be_hidden()


def test_planets_change_hands_live_and_in_the_timelapse(new_page, world):
    alpha, echo = world.planet("Alpha"), world.planet("Echo")
    page = new_page()
    page.goto("/")
    page.evaluate("window.neverReloaded = true")
    expect_shown(page, alpha, None)

    Season.objects.update(turn=1)
    world.give_influence(world.ada, "Alpha")
    expect(page.locator(f'.marker--flash[data-planet-id="{alpha.pk}"]')).to_be_attached()
    expect_shown(page, alpha, world.red)
    expect(page.locator("#feed")).to_contain_text("Red claimed Alpha.")

    Season.objects.update(turn=2)
    world.give_influence(world.cy, "Echo")
    expect_shown(page, echo, world.blue)

    page.get_by_role("button", name="Timelapse").click()
    page.get_by_role("slider").fill("1")
    expect_shown(page, echo, None)
    expect_shown(page, alpha, world.red)
    page.get_by_role("button", name="Back to the present").click()
    expect_shown(page, echo, world.blue)
    assert page.evaluate("window.neverReloaded")


def test_search_opens_a_planet_from_which_ships_are_sent(new_page, make_world):
    world = make_world(galaxy=line_galaxy(["Alpha", f"Crème {MARKUP}", "Cobalt"]))
    Clan.objects.filter(pk=world.blue.pk).update(name=MARKUP)
    target = world.give_influence(world.cy, f"Crème {MARKUP}")
    page = new_page(world.ada, reduced_motion="reduce")
    page.goto("/")
    expect_shown(page, target, world.blue)

    place = page.evaluate(PLACE_OF, target.pk)
    page.locator("#map-canvas").hover(position=place)
    expect(page.locator("#map-tip")).to_have_text(target.name + MARKUP)
    page.get_by_role("combobox").fill("creme")
    expect(page.get_by_role("option")).to_contain_text(target.name)
    assert page.locator('img[src="x"]').count() == 0
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Send ships").click()
    with page.expect_navigation():
        page.get_by_role("dialog").locator(".button--primary").click()

    assert Fleet.objects.filter(planet=target, player=world.ada, ships__gt=0).exists()
    expect(page.locator(".planet-panel h2")).to_have_text(target.name)
    expect(page.locator(f'.marker--selected[data-planet-id="{target.pk}"]')).to_be_attached()
    page.locator("#map-canvas").press("Shift+ArrowLeft")
    expect(page.locator(".planet-panel h2")).to_have_text("Alpha")
    page.keyboard.press("Escape")
    expect(page.locator(".planet-panel")).to_have_count(0)


def test_a_busy_galaxy_on_a_phone(new_page, make_world):
    world = make_world(galaxy=generate_galaxy(planets=40, seed=3, rules=standard()))
    holders = {}
    for planet in world.season.planets.order_by("number")[:30]:
        player = (world.ada, world.cy)[planet.number // 4 % 2]
        holders[world.give_influence(player, planet.name, 600).pk] = player.clan_id
    page = new_page(world.ada, width=390, height=844, has_touch=True, reduced_motion="reduce")
    page.goto("/")
    expect_shown(page, planet, player.clan)

    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert {pk: clans for pk, clans in page.evaluate(ENCLOSING_CLANS) if clans} == {
        pk: [clan] for pk, clan in holders.items()
    }
    for layer in ("Influence", "My reach", "Income", "Control"):
        page.get_by_role("radio", name=layer).check()
        far, near, close = (page.evaluate(LABEL_BOXES, scale) for scale in (14, 45, 150))
        assert 0 < len(far) < len(near)
        assert len(close) >= 40
        for boxes in (far, near, close):
            assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    page.locator("#map-canvas").tap(position=page.evaluate(PLACE_OF, planet.pk))
    expect(page.locator(".planet-panel h2")).to_have_text(planet.name)

    before, touches = page.evaluate("galaxyMap.camera.view.k"), page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80)):
        fingers = [{"x": 195 + side * spread, "y": 240} for side in (-1, 1)]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.evaluate("galaxyMap.camera.view.k") == pytest.approx(2 * before)


def test_without_scripts_the_table_stands_in(new_page, world):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    expect(page.locator("#map")).to_be_hidden()
    page.get_by_role("link", name="Planet", exact=True).click()
    expect(page.get_by_role("rowheader").first).to_contain_text("Foxtrot")


def test_a_clans_own_icon_is_drawn_on_the_map(new_page, world):
    world.give_influence(world.ada, "Alpha")
    page = new_page(reduced_motion="reduce")
    page.goto("/")
    expect(page.locator("#map[data-complete]")).to_be_attached()
    assert page.evaluate(MAGENTA_PIXELS) == 0

    icon = io.BytesIO()
    Image.new("RGB", (64, 64), "magenta").save(icon, "PNG")
    edit_clan(player=world.ada, icon=encode_icon(SimpleUploadedFile("icon.png", icon.getvalue())))
    page.reload()
    expect(page.locator("#map[data-complete]")).to_be_attached()
    assert page.evaluate(MAGENTA_PIXELS) > 100


def test_the_map_outlives_its_socket_and_its_season(new_page, world):
    alpha, sockets = world.planet("Alpha"), []
    page = new_page(reduced_motion="reduce")

    def connect(socket):
        """The first socket carries nothing, so only coming back can bring the news."""
        sockets.append(socket.connect_to_server() if sockets else socket)

    page.route_web_socket("**/ws/tab/", connect)
    page.goto(f"/?planet={alpha.pk}")
    expect_shown(page, alpha, None)
    page.evaluate("window.neverReloaded = true")
    world.give_influence(world.ada, "Alpha")
    sockets[0].close(code=1012)
    expect_shown(page, alpha, world.red)
    expect(page.locator(".planet-panel__head")).to_contain_text("Red")

    end_season()
    expect(page.locator(".winner")).to_contain_text("Red")
    assert page.evaluate("window.neverReloaded")
    create_season(galaxy=line_galaxy(["Nova", "Orbis"]), rules=standard(), timetable=world.season.timetable, seed=2)
    expect_shown(page, world.planet("Nova"), None)
    expect(page).to_have_url("/")
