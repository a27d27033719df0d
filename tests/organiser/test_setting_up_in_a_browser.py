"""From an empty `serve` to a running league, and the editor on a large galaxy."""

import csv
import re
from collections import Counter

import pytest
import requests
from playwright.sync_api import expect

from campaign.models import Backdrop
from campaign.selectors.galaxies import galaxy_of
from organiser.new_war import create_war, plan_war
from tests.organiser.support import address, superuser
from tests.organiser.test_in_browser import confirm, go
from tests.organiser.test_setting_up import EXAMPLE
from tests.support.site import wait_until
from tests.support.world import PASSWORD

pytestmark = pytest.mark.standalone

DRAWN = "#map[data-complete]"


def test_from_an_empty_site_to_a_running_league(browser, console, start_site):
    site = start_site("serve", "--port", 0).wait_until_healthy()
    with browser.new_context(base_url=site.url) as organiser, browser.new_context(base_url=site.url) as player:
        console.watch(organiser)
        console.watch(player)
        page = organiser.new_page()
        page.goto(wait_until(lambda: re.search(r"http\S+token=\S+", site.output))[0])
        page.locator("[name=username]").fill("host")
        page.locator("[name=password]").fill(PASSWORD)
        page.locator("[name=password]").press("Enter")
        page.wait_for_url(lambda url: "token" not in url)
        page.goto("/admin/")

        page.get_by_role("link", name="Create a season").click()
        page.get_by_label("League:").check()
        page.get_by_label("Name", exact=True).fill("The Lantern War")
        page.locator("summary", has_text="House rules").click()
        page.get_by_label("House rules").fill((EXAMPLE / "house-rules.md").read_text(encoding="utf-8"))
        page.get_by_role("button", name="Next").click()
        page.get_by_label("Roster", exact=True).set_input_files(EXAMPLE / "roster.csv")
        page.get_by_role("button", name="Next").click()
        page.get_by_label("Galaxy file").set_input_files(EXAMPLE / "galaxy.csv")
        page.get_by_label("Backdrop").set_input_files(EXAMPLE / "backdrop.webp")
        page.get_by_role("button", name="Next").click()
        page.get_by_label("Or turns at").fill("Tue 20:00, Sat 15:00")
        page.get_by_label("Or turns at").press("Enter")
        expect(page.get_by_text("Likely to end around")).to_be_visible()
        expect(page.get_by_text("New accounts: 40. Changed: 0. Unchanged: 0. New factions: 4.")).to_be_visible()
        expect(page.locator("#draft-balance tbody tr")).to_have_count(4)
        page.get_by_role("button", name="Create the season").click()

        page.get_by_role("link", name="Download the players' links").click()
        page.get_by_label("Reason").fill("To hand out")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the players' links").click()
        links = {
            row["name"]: row["link"]
            for row in csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        }
        go(page, "Administration")
        confirm(page, "Start the season")

        phone = player.new_page()
        phone.goto(links["Möwe"])
        phone.locator("[name=new_password]").fill(PASSWORD)
        phone.locator("[name=new_password]").press("Enter")
        phone.wait_for_url(lambda url: "token" not in url)
        with phone.expect_response(re.compile("/backdrops/")):
            phone.goto("/")
        phone.wait_for_selector(DRAWN)
        phone.get_by_role("link", name="House rules", exact=True).click()
        expect(phone.get_by_role("heading", name="Manners")).to_be_visible()

        confirm(page, "Run a turn now")
        page.get_by_role("link", name="Change the rules").click()
        page.get_by_label("Market", exact=True).check()
        page.get_by_label("Other rules").fill("ships.hangar = 5")
        page.get_by_role("button", name="Preview").click()
        expect(page.get_by_role("row", name="market.enabled true false")).to_be_visible()
        page.get_by_label("Reason").fill("Nobody trades")
        page.get_by_role("button", name="Change the rules").click()
        expect(page.get_by_text("Done: Change the rules.")).to_be_visible()
        phone.goto("/")
        phone.get_by_role("link", name="Changes to the rules").click()
        expect(phone.get_by_role("row", name="ships.hangar")).to_contain_text("5")
        expect(phone.get_by_role("link", name="Market")).to_have_count(0)
        assert player.request.get("/map.png").body().startswith(b"\x89PNG")

        go(page, "Players")
        page.get_by_role("link", name="Möwe", exact=True).click()
        page.get_by_role("link", name="Move to another clan").click()
        page.get_by_label("To", exact=True).select_option(label="Scarlet Drift")
        page.get_by_label("Reason").fill("Joined the wrong side")
        page.get_by_role("button", name="Move to another clan").click()
        expect(page.get_by_text("Done: Move to another clan.")).to_be_visible()
        phone.goto("/inbox/")
        expect(phone.get_by_text("The organiser has placed Möwe in Scarlet Drift.")).to_be_visible()

        go(page, "Status")
        page.get_by_role("button", name="Run the audit").click()
        expect(page.get_by_text("The audit found nothing wrong.")).to_be_visible()

    def read(route):
        return requests.get(f"{site.url}/api/v1/{route}/", timeout=60).json()

    assert len(links) == 40 and (read("season")["status"], read("season")["turn"]) == ("running", 1)
    assert sorted(len(clan["members"]) for clan in read("clans")["results"]) == [9, 10, 10, 11]
    assert sorted(Counter(planet["clan"] for planet in read("galaxy")["planets"]).values()) == [2, 2, 2, 2, 13]
    assert not console.unexpected()


def test_the_editor_by_pointer_and_by_keyboard_on_500_planets(new_page):
    season, _players = create_war(plan=plan_war(planets=500, factions=["Owls", "Larks"], seed=1))
    before = galaxy_of(season)
    first, page = before.planets[0], new_page(superuser(), width=1000, height=600, reduced_motion="reduce")

    def find(name):
        page.get_by_label("Find a planet").fill(name)
        page.keyboard.press("Enter")

    def spot(planet_id):
        return page.evaluate(
            """(id) => {
              const { x, y } = draftView.camera.placeOf(draftView.galaxy.byId.get(id));
              const { left, top } = draftView.canvas.getBoundingClientRect();
              return [x + left, y + top];
            }""",
            planet_id,
        )

    page.goto(address("edit_galaxy", season))
    page.wait_for_selector(DRAWN)
    find(first.name)
    x, y = spot(first.id)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 25, y, steps=3)
    page.mouse.up()
    assert spot(first.id) == pytest.approx([x + 25, y], abs=1)
    page.get_by_label("Owner at the start").select_option("Owls")
    expect(page.locator("#draft-balance tr", has_text="Owls").locator("td").first).to_have_text("1")

    page.locator("#map-canvas").focus()
    for key in ("n", "d", "F2", "Control+a"):
        page.keyboard.press(key)
    page.keyboard.type("Outpost")
    page.keyboard.press("Escape")
    page.get_by_label("Structure", exact=True).select_option("mine")
    page.get_by_role("button", name="Add a structure").click()
    page.get_by_label("Level of Mine").select_option("3")
    page.get_by_role("button", name="Remove the link to").click()
    expect(page.get_by_text("1 planet is cut off from the rest: Outpost.")).to_be_visible()
    expect(page.locator(".marker--island")).to_have_count(1)
    expect(page.get_by_role("button", name="Save the galaxy")).to_be_disabled()
    page.locator("#map-canvas").press("l")
    find(before.planets[1].name)
    for key in ("x", "Control+z"):
        page.keyboard.press(key)
    page.get_by_label("Backdrop").first.set_input_files(EXAMPLE / "backdrop.webp")
    expect(page.get_by_role("button", name="Remove the picture")).to_be_visible()
    page.get_by_role("button", name="Save the galaxy").click()
    expect(page.get_by_text("Done: Edit the galaxy.")).to_be_visible()

    after = galaxy_of(season)
    moved, outpost = after.planets[0], after.planets[-1]
    assert moved.owner == "Owls" and moved.x > first.x and after.planets[1:-1] == before.planets[1:]
    assert outpost.name == "Outpost" and [each.level for each in outpost.structures if each.type == "mine"] == [3]
    assert set(after.links) - set(before.links) == {(2, 501)} and Backdrop.objects.get().width > 1
