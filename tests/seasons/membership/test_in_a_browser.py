import pytest
from playwright.sync_api import expect

from clans.services.clans import edit_clan
from tests.support.world import fresh

pytestmark = pytest.mark.standalone


def test_founding_a_clan_and_making_a_treaty_on_a_phone(world, new_page):
    world.give_influence(world.merc, "Alpha", 10)
    page = new_page(world.merc, width=390)
    page.goto("/clans/new/")
    page.get_by_label("Name", exact=True).fill("<b>Comets</b>")
    page.get_by_label("Tag", exact=True).fill("CMT")
    page.get_by_label("Colour 5", exact=True).check()
    page.get_by_label("Emblem 7", exact=True).check()
    expect(page.locator("#clan-preview strong")).to_have_text("<b>Comets</b>")
    expect(page.locator("#clan-preview .emblem")).to_have_attribute("color", "#b583ff")
    page.get_by_role("button", name="Found the clan").click()
    expect(page.get_by_role("dialog")).to_contain_text("sold to the locals for 80 credits")
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Comets</b>")
    assert (fresh(world.merc).clan.colour, fresh(world.merc).clan.emblem) == ("#b583ff", 6)

    other = new_page(world.ada, width=390)
    other.goto("/diplomacy/")
    page.goto(f"/clans/{world.red.pk}/")
    page.get_by_role("group", name="Alliance").get_by_role("button").click()
    other.locator("#waiting").get_by_role("button", name="Accept").click()
    expect(page.locator("#treaties")).to_contain_text("Alliance · in force")
    assert [tab.evaluate("document.documentElement.scrollWidth") for tab in (page, other)] == [390, 390]


def test_applying_on_a_phone_and_being_accepted_live(world, new_page):
    edit_clan(player=world.ada, takes_applications=True)
    applicant, officer = new_page(world.merc, width=390), new_page(world.ada, width=390)
    for page in (officer, applicant):
        page.goto(f"/clans/{world.red.pk}/")
    applicant.get_by_label("A word to the officers").fill("I play most evenings.")
    applicant.get_by_role("button", name="Apply to join").click()
    expect(applicant.locator("#application")).to_be_visible()
    expect(officer.locator("#join-requests")).to_contain_text("I play most evenings.")
    officer.get_by_role("button", name="Accept").click()
    expect(applicant.locator("#roster")).to_contain_text("merc")
