"""An open map reads its clan's plans again when they have changed, and only then."""

import re

from briefing.live.tabs import Stale
from campaign.plans.markers import place_marker, remove_marker
from campaign.plans.sharing import share_plan
from campaign.services.attacks import cancel_attack
from campaign.services.ships import send_ships
from clans.services.board import write_post
from seasons.membership.services import kick_member
from seasons.turns import run_turn_now
from tests.briefing.live.test_updates import MAP, Tabs, buy
from tests.campaign.test_plans import plan_attack
from tests.support.world import fresh, page_client


def who_fetches(world, change):
    """Of a map for each clan's member, opened with the topics that its page names."""
    tabs = Tabs(world)
    for player in (fresh(world.bob), world.di):
        topics = re.search(r'id="map-plans" data-live="([^"]+)"', page_client(player).get("/").text)[1]
        tabs.open(player, f"{MAP} {topics}")
    tabs.round()
    change()
    tabs.round()
    return [name for name, tab in zip(("bob", "di"), tabs.all, strict=True) if tab.stale != Stale.NOTHING]


def test_only_the_maps_whose_plans_changed_fetch(world, time):
    def turn():
        time.advance(seconds=60)
        run_turn_now()

    def other_news():
        write_post(player=world.ada, text="Hello")
        send_ships(player=world.cy, planet=world.planet("Echo"), ships=1)
        buy(world, world.cy, "Bravo", price=9)
        turn()

    assert who_fetches(world, lambda: plan_attack(world, ahead=3)) == ["bob"]
    assert who_fetches(world, other_news) == []
    assert who_fetches(world, turn) == ["bob"]  # It launches.
    assert who_fetches(world, turn) == ["bob"]  # Its turn has come.
    assert who_fetches(world, lambda: kick_member(player=world.ada, member=world.bob)) == ["bob"]
    assert who_fetches(world, lambda: plan_attack(world, name="Delta")) == []


def test_an_allys_map_follows_what_is_shared_and_nothing_else(world):
    world.treaty(world.red, world.blue, "alliance")
    attack, marker = plan_attack(world), place_marker(player=world.ada, planet=world.planet("Echo"), kind="avoid")
    assert who_fetches(world, lambda: place_marker(player=world.ada, planet=marker.planet, kind="build")) == ["bob"]
    for change in (
        lambda: share_plan(player=world.ada, plan=marker, ally=world.blue),
        lambda: share_plan(player=world.ada, plan=attack, ally=world.blue),
        lambda: remove_marker(player=world.ada, marker=marker),
        lambda: cancel_attack(player=world.ada, attack=attack),
    ):
        assert who_fetches(world, change) == ["bob", "di"]
