"""Two seasons through the admin alone. Only the players' own moves are made by services."""

import pytest
from playwright.sync_api import expect

from campaign.galaxy import galaxy_json
from campaign.models import Planet
from campaign.services.ships import send_ships
from clans.models import Player
from core.models import Season
from seasons.audit import audit_site
from tests.battles.support import enter
from tests.organiser.support import superuser
from tests.support.world import PASSWORD, api_client, line_galaxy, page_client

pytestmark = pytest.mark.standalone


def confirm(page, label, fields=()):
    page.get_by_role("link", name=label, exact=True).click()
    for name, value in {**dict(fields), "Reason": "The evening's plan"}.items():
        page.get_by_label(name, exact=True).fill(value)
    page.get_by_role("button", name=label).click()
    expect(page.get_by_text(f"Done: {label}.")).to_be_visible()


def create_season(page, name, planets, galaxy_file=None):
    go(page, "Administration")
    page.get_by_role("link", name="Create a season").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name="Where").click()
    if galaxy_file:
        page.get_by_label("Galaxy file").set_input_files(galaxy_file)
    else:
        page.get_by_label("Planets to generate").fill(str(planets))
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#draft-counts")).to_contain_text(f"{planets} planets")
    page.get_by_label("Reason").fill("A new season")
    page.get_by_role("button", name="Create the season").click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def go(page, section):
    page.get_by_role("banner").get_by_role("link", name=section).click()


def test_an_organiser_runs_a_season_and_starts_the_next(new_page, tmp_path):
    page = new_page(superuser(), permissions=["clipboard-read", "clipboard-write"])
    galaxy_file = tmp_path / "ours.json"
    galaxy_file.write_text(galaxy_json(line_galaxy()), encoding="utf-8-sig")
    page.goto("/admin/")
    create_season(page, "Winter", 6, galaxy_file)
    confirm(page, "Start the season")

    go(page, "Invitations")
    confirm(page, "Invite players", {"For whom": "Ada"})
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied.")).to_be_visible()
    page_client().post(page.evaluate("navigator.clipboard.readText()"), {"username": "ada", "password": PASSWORD})
    assert Player.objects.get(username="ada").invitation.note == "Ada"

    api_client(Player.objects.get(username="ada")).post("/api/v1/clans/", {"name": "Red", "tag": "RED"})
    ada = Player.objects.get(username="ada")
    send_ships(player=ada, planet=Planet.objects.get(name="Bravo"), ships=3)
    enter(ada, in_person=True)
    go(page, "Administration")
    confirm(page, "Run a turn now")
    go(page, "Battles")
    page.locator("#result_list tbody a").first.click()
    confirm(page, "Call off")

    go(page, "Players")
    page.get_by_role("link", name="ada", exact=True).click()
    credits = ada.wallets.get().credits
    confirm(page, "Correct a balance", {"Amount": "250", "Note": "For the battle that was called off"})
    expect(page.get_by_text(f"Credits: {credits + 250}.")).to_be_visible()

    go(page, "Administration")
    confirm(page, "End the season")
    create_season(page, "Spring", 12)
    confirm(page, "Start the season")

    go(page, "Status")
    page.get_by_role("button", name="Run the audit").click()
    expect(page.get_by_text("The audit found nothing wrong.")).to_be_visible()
    assert list(Season.objects.order_by("pk").values_list("status", flat=True)) == ["ended", "running"]
    assert not audit_site(replays=True)
