import pytest
from playwright.sync_api import expect

from battles.models import Battle
from campaign.models import Structure
from core.ruleset.timetable import Timetable
from seasons.lifecycle import start_season
from tests.campaign.helpers import assert_audit_is_clean
from tests.support.site import wait_until

pytestmark = pytest.mark.standalone


def test_a_tower_goes_on_the_chosen_site_and_a_scheduled_attack_is_fought_with_nobody_online(
    new_page, make_world, time
):
    # With short turns, a socket that reports late would make Ada look present.
    world = make_world(start=False, timetable=Timetable(every_seconds=3600))
    start_season()
    alpha = world.give_influence(world.ada, "Alpha")
    page = new_page(world.ada, timezone_id="Asia/Tokyo")

    page.goto(f"/planets/{alpha.pk}/")
    page.get_by_label("Build in lane 3, field 5").check()
    page.locator("#shelf-tower > summary").click()
    page.locator("#offer-tower_autocannon").hover()
    expect(page.locator(".is-previewed")).to_have_count(3 * 4)
    page.locator("#offer-tower_autocannon button").click()
    expect(page.locator(".is-covered")).to_have_count(3 * 4)
    assert Structure.objects.get(kind="tower").site == 5

    page.goto("/attacks/")
    page.get_by_label("Planet", exact=True).select_option(label="Bravo")
    page.get_by_label("Turn, in Asia/Tokyo time").select_option(index=2)
    page.get_by_role("button", name="Schedule").click()
    expect(page.locator(".calendar__attack")).to_have_text("23:00 Bravo")
    page.close()

    for turn in (1, 2):
        time.advance(hours=1)
        wait_until(lambda wanted=turn: world.season.turn == wanted, what="the turn")
    battle = wait_until(lambda: Battle.objects.filter(status="finished").first(), what="the battle")
    assert (battle.planet.name, battle.seats.get().ships) == ("Bravo", 3)
    assert_audit_is_clean()
