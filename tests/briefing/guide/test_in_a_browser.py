import re

import pytest
from playwright.sync_api import expect

from battles.models import Battle
from clans.models import Clan, SiteSettings
from core.ruleset.timetable import Timetable
from seasons.audit import audit_site
from seasons.lifecycle import start_season
from seasons.turns import run_turn_now
from tests.support.world import PASSWORD, World

HOURLY = Timetable(every_seconds=3600)


@pytest.mark.standalone
def test_from_play_now_to_a_first_result_on_a_phone(new_page):
    World(timetable=Timetable(every_seconds=4), start=False)
    start_season()
    SiteSettings.objects.create(guests_allowed=True)
    page = new_page(width=390)
    page.goto("/")
    page.get_by_role("button", name="Play now").click()
    guide = page.locator("#guide")
    guide.get_by_role("button", name=re.compile("^Attack")).click()
    expect(guide).to_contain_text(re.compile("Victory|Defeat"))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    guide.get_by_role("button", name="Watch the replay").click()
    expect(page).to_have_url(re.compile(f"/battles/{Battle.objects.get(status='finished').pk}/"))
    expect(guide).to_contain_text("Learn to command")
    assert audit_site() == []


def test_a_new_player_wins_a_planet_and_the_open_map_shows_it(page):
    world = World(timetable=HOURLY, seed=1)
    alpha, guide = world.planet("Alpha"), page.locator("#guide")
    page.goto("/")
    page.get_by_role("link", name="Join the war").click()
    page.get_by_label("Name").fill("newcomer")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    guide.get_by_role("link", name="Start my own").click()
    page.get_by_label("Name").fill("Green")
    page.get_by_label("Tag").fill("GRN")
    page.get_by_role("button", name="Found the clan").click()
    expect(guide).to_contain_text("Send your first ships")

    page.goto(f"/?planet={alpha.pk}")
    page.locator("#send-ships").get_by_label("Ships").fill("3")
    page.locator("#send-ships").get_by_role("button").click()
    page.get_by_role("dialog").locator("button[value=yes]").click()
    guide.get_by_role("button", name="Fight on autopilot").click()
    expect(guide).to_contain_text("Your ships are bound for Alpha")
    expect(page.locator(f'#map[data-control~="{alpha.pk}:0"]')).to_be_attached()

    page.evaluate("window.neverReloaded = true")
    run_turn_now()
    green = Clan.objects.get(name="Green")
    expect(page.locator(f'#map[data-control~="{alpha.pk}:{green.pk}"]')).to_be_attached()
    expect(guide).to_contain_text("Victory: Alpha is yours")
    expect(page.locator(".hud__bell .badge")).to_have_text("1")  # One line tells the whole battle.
    assert page.evaluate("window.neverReloaded")
    assert audit_site() == []
