"""Leading a clan from a phone."""

import re

from playwright.sync_api import expect

from campaign.models import ScheduledAttack
from core.ruleset.timetable import Timetable
from tests.support.world import PASSWORD, World

PHONE = {"width": 390, "height": 844, "has_touch": True}


def test_a_leader_plans_an_attack_in_two_taps_and_a_member_joins_in_one(new_page):
    world = World(timetable=Timetable(every_seconds=3600))
    alpha, leader, member = world.planet("Alpha"), new_page(**PHONE), new_page(world.bob, **PHONE)
    member.goto("/briefing/")
    leader.goto("/login/")
    leader.get_by_label("Name").fill("ada")
    leader.get_by_label("Password").fill(PASSWORD)
    leader.get_by_role("button", name="Sign in").tap()
    expect(leader.locator(".nav > a")).to_have_text(["Briefing", "Galaxy", "Plans", "Battle room"])

    leader.locator("#todo").get_by_role("link", name="Plan an attack").tap()
    leader.get_by_role("button", name="Schedule").tap()
    expect(leader.locator(".messages")).to_contain_text("Your attack on Alpha is planned")
    leader.goto("/")
    badges = leader.locator(f'.marker--plan[data-planet-id="{alpha.pk}"]')
    expect(badges).to_contain_text("3/1")

    expect(member.locator("#hud .badge")).to_have_text("1")
    member.locator("#todo").get_by_role("button", name=re.compile("^Join")).tap()
    expect(member.locator(".messages")).to_contain_text("Your attack on Alpha is planned")
    shares = ScheduledAttack.objects.order_by("pk")
    assert [(it.player, it.planet, it.ships, it.at) for it in shares] == [
        (player, alpha, 3, shares[0].at) for player in (world.ada, world.bob)
    ]
    expect(badges).to_contain_text("6/1")
    assert member.evaluate("document.documentElement.scrollWidth") == 390


def test_a_mention_is_completed_by_a_tap(new_page):
    world = World(timetable=Timetable(every_seconds=3600))
    page = new_page(world.ada, **PHONE)
    page.goto(f"/clans/{world.red.pk}/board/")
    for typed, offered in (("@b", "@bob"), ("take #co", "#Cobalt")):
        page.get_by_label("New post").press_sequentially(typed)
        page.get_by_role("button", name=offered).tap()
    expect(page.get_by_label("New post")).to_have_value("@bob take #Cobalt ")
    page.get_by_role("button", name="Post to the board").tap()
    expect(page.locator("#posts").get_by_role("link", name="#Cobalt")).to_be_visible()
