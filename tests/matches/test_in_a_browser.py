"""Two players on phones, and a referee. Set MATCH_SCREENSHOTS to a folder to keep a picture of each step."""

import os
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from accounts.services.game_names import set_game_name
from battles.services.stopped_time import SETTLED
from campaign.models import Planet
from core import clock
from core.models import Heartbeat
from seasons.turns import run_turn_now
from tests.matches.support import make_referee, match_of, reported, state
from tests.site.scene import picture

pytestmark = pytest.mark.standalone

PHONE = {"width": 390, "height": 800}


def press(page, name, confirming=False):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    if folder := os.environ.get("MATCH_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)
    page.get_by_role("button", name=name, exact=True).click()
    if confirming:
        page.get_by_role("dialog").get_by_role("button").last.click()


def test_two_players_on_phones_go_from_an_attack_to_a_changed_map(new_page, make_league, time):
    world = make_league(structures={"mine": {"advantage": "+100 points"}})
    alpha = world.give_influence(world.cy, "Alpha")
    world.place("mine", "Alpha")
    Planet.objects.update(external_map="Comet Catcher")
    set_game_name(player=world.cy, game_name="[B]Cyrus")
    ada = new_page(world.ada, timezone_id="America/Lima", **PHONE)
    cy = new_page(world.cy, timezone_id="Europe/Berlin", **PHONE)

    ada.goto(f"/planets/{alpha.pk}/")
    ada.locator("#send-ships").get_by_role("button").first.click()
    ada.get_by_role("dialog").get_by_role("button").last.click()
    expect(ada.locator("#fleets")).to_contain_text("ada")
    run_turn_now()

    cy.goto("/matches/")
    cy.locator("#my-matches").get_by_role("link", name="Alpha").click()
    press(cy, "Sign up to defend")
    expect(cy.locator("#team-defender")).to_contain_text("+100 points")
    ada.get_by_role("navigation").get_by_role("link", name="Matches").click()
    ada.locator("#my-matches").get_by_role("link", name="Alpha").click()
    expect(ada.locator("#team-defender")).to_contain_text("[B]Cyrus")
    expect(ada.locator("#propose")).to_contain_text("America/Lima")

    ada.get_by_role("textbox", name="Message").fill("Tomorrow, <b>my</b> afternoon?")
    press(ada, "Send")
    expect(cy.locator("#match-chat")).to_contain_text("Tomorrow, <b>my</b> afternoon?")
    ada.get_by_label("Day and time").fill("2030-01-08T14:00")
    press(ada, "Propose")
    expect(cy.locator("#proposals")).to_contain_text("8:00")
    press(cy, "Accept")
    expect(ada.locator("#agreed-time")).to_contain_text("2:00")

    battle = world.season.battles.get()
    soon = match_of(battle).time - timedelta(minutes=5)
    Heartbeat.objects.update_or_create(name=SETTLED, defaults={"seen_at": soon})  # Or the leap would be an outage.
    time.time = soon
    assert f"{clock.now():%H:%M}" == "18:55"
    for page in (ada, cy):
        page.reload()
        press(page, "Check in")
    expect(ada.locator("#team-defender")).to_contain_text("Checked in")

    ada.locator("#report-result summary").click()
    ada.get_by_role("radio", name="Attackers won").check()
    ada.get_by_label("Score").fill("2:1")
    ada.get_by_label("Screenshot").set_input_files(
        {"name": "end.png", "mimeType": "image/png", "buffer": picture().read()}
    )
    press(ada, "Report the result", confirming=True)
    expect(cy.locator("#next-step")).to_contain_text("2:1")
    expect(cy.get_by_role("img", name="Screenshot")).to_be_visible()
    press(cy, "Confirm the result", confirming=True)

    expect(ada.locator("#result")).to_contain_text("Victory")
    cy.goto("/")
    expect(cy.locator(f"#map[data-control~='{alpha.pk}:{world.red.pk}']")).to_be_visible()


def test_a_dispute_goes_to_a_ruling(new_page, world):
    battle = reported(world)
    referee = new_page(make_referee(), locale="de", **PHONE)
    cy = new_page(world.cy, **PHONE)
    referee.goto("/matches/queue/")

    cy.goto(f"/battles/{battle.pk}/")
    cy.locator("#dispute summary").click()
    cy.get_by_label("What happened instead?").fill("Ada resigned in minute 12.")
    cy.get_by_label("Address of the replay").fill("https://replays.example.org/12")
    press(cy, "Send to the referees")

    expect(referee.locator("#queue")).to_contain_text("Ada resigned in minute 12.")
    referee.get_by_role("link", name="Über diese Partie entscheiden").click()
    referee.locator("input[value=defender]").check()
    press(referee, "Vorschau")
    expect(referee.locator("#preview")).to_contain_text("cy: +16 Wertung")
    assert state(battle) == ("disputed", None)
    referee.locator("textarea[name=reason]").fill("The replay shows it.")
    press(referee, "So entscheiden")

    expect(cy.locator("#result")).to_contain_text("Victory")
    expect(cy.locator("#refereed")).to_contain_text("The replay shows it.")
    assert world.planet("Alpha").clan == world.blue
