"""What only a browser shows of forms: where the page lands, and what a live refresh does to a choice."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from campaign.models import ScheduledAttack
from clans.models import Treaty
from seasons.turns import run_turn_now
from tests.support.world import make_clan, make_player

pytestmark = pytest.mark.standalone


def shot(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"form-{name}.png"))


def test_building_on_a_phone_stays_at_the_structure_and_shows_the_answer(new_page, console, world):
    console.allow("status of 409")
    alpha = world.give_influence(world.ada, "Alpha")
    page = new_page(world.ada, width=390, height=844, reduced_motion="reduce")
    page.goto(f"/planets/{alpha.pk}/")
    page.locator("#offer-mine").get_by_role("button").click()
    expect(page.locator(".messages")).to_contain_text("Built: Mine.")
    mine = alpha.structures.get(type="mine")
    card = page.locator(f"#structure-{mine.pk}")
    expect(card).to_be_in_viewport()
    card.get_by_role("button", name="Upgrade").click()
    expect(page.locator(".messages")).to_contain_text("Upgraded: Mine.")
    expect(card).to_be_in_viewport()
    expect(page.locator(".messages")).to_be_in_viewport()
    shot(page, "upgraded")


def test_a_chosen_turn_that_passes_is_not_replaced_by_another(new_page, world, time):
    page = new_page(world.ada, width=390, height=844)
    page.goto("/attacks/")
    page.locator("#attack-planet").select_option(label="Alpha")
    page.locator("#attack-at").select_option(index=1)
    time.advance(seconds=60)
    run_turn_now()
    expect(page.locator("#turn-1")).to_have_count(0)
    expect(page.locator("#attack-at")).to_have_value("")
    page.locator("#attack-at").select_option(index=1)
    page.get_by_role("button", name="Schedule").click()
    expect(page.locator("main")).to_contain_text("cannot be recalled")
    shot(page, "question")
    assert not ScheduledAttack.objects.exists()
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("#coming")).to_contain_text("Launched")


def test_an_offer_follows_the_list_of_clans(new_page, world):
    green = make_clan("Green")
    make_player("eve", green)
    page = new_page(world.ada, width=390, height=844)
    page.goto("/diplomacy/")
    page.get_by_role("button", name="Show terms").click()
    expect(page.locator("#offer-form")).to_be_visible()
    page.locator("#with").select_option(str(green.pk))
    page.locator("#proposal-alliance").get_by_role("button").click()
    expect(page.locator(".messages")).to_contain_text("Nothing was sent")
    shot(page, "diplomacy")
    page.locator("#proposal-alliance").get_by_role("button").click()
    expect(page.locator(".messages")).to_contain_text("Your offer is with Green.")
    assert Treaty.objects.get().recipient == green
    page.locator("#with").select_option(str(world.blue.pk))
    page.get_by_role("button", name="Show terms").click()
    expect(page).to_have_url(f"/diplomacy/?with={world.blue.pk}#offer")
