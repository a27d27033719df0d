"""Pages that are left open."""

import pytest
from playwright.sync_api import expect

from clans.services.board import write_post
from market.services.orders import place_order
from seasons.lifecycle import pause_season, resume_season
from seasons.membership.services import kick_member
from seasons.turns import run_turn_now

pytestmark = pytest.mark.standalone


def test_an_open_map_follows_the_war_without_a_request(new_page, world):
    world.give_influence(world.ada, "Alpha")
    page = new_page(world.bob, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("button", name="Hide the guide").click()
    expect(page.locator("#guide aside")).to_have_count(0)
    expect(page.locator("#map[data-complete]")).to_be_attached()
    asked = []
    page.on("request", lambda request: request.resource_type == "fetch" and asked.append(request.url))

    echo = world.planet("Echo")
    place_order(player=world.bob, planet=world.planet("Bravo"), side="buy", quantity=2, price=45)
    world.give_influence(world.cy, "Echo")
    run_turn_now()

    expect(page.locator(f'#map[data-control~="{echo.pk}:{world.blue.pk}"]')).to_be_attached()
    expect(page.locator("#feed li").first).to_contain_text("Blue claimed Echo")
    expect(page.locator("#clan-legend")).to_contain_text("Blue")
    expect(page.locator("#hud")).to_contain_text("910")
    expect(page.locator("#season-state")).to_contain_text("Turn 2 in")
    assert asked == []


def test_a_kick_takes_the_clans_board_off_an_open_page(new_page, world, console):
    console.allow("status of 403")
    write_post(player=world.ada, text="Blue is next")
    page = new_page(world.bob)
    page.goto(f"/clans/{world.red.pk}/board/")
    expect(page.get_by_text("Blue is next")).to_be_visible()
    kick_member(player=world.ada, member=world.bob)
    expect(page.get_by_text("Blue is next")).to_have_count(0)
    expect(page.locator("#account-menu").get_by_text("My clan")).to_have_count(0)


def test_a_pause_reaches_forms_outside_the_live_regions_and_keeps_what_is_typed(new_page, world):
    page = new_page(world.merc)
    page.goto("/clans/new/")
    page.get_by_label("Name", exact=True).fill("Half a thought")
    found = page.get_by_role("button", name="Found the clan")
    pause_season()
    expect(found).to_be_disabled()
    resume_season()
    expect(found).to_be_enabled()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Half a thought")
