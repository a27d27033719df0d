import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.services.room import enter_room
from briefing.map.table import PAGE_SIZE
from campaign.services.ships import send_ships
from clans.models import Clan
from seasons.lifecycle import end_season, pause_season
from tests.briefing.map.test_api import plot_in_secret
from tests.support.caches import clear_caches
from tests.support.world import line_galaxy, page_client

MARKUP = "<img src=x onerror=alert(1)>"


def page_of(player, address="/", **headers):
    response = page_client(player).get(address, headers=headers)
    assert response.status_code == 200
    return response.text


def listed(query):
    return [row.planet.name for row in page_client().get(f"/?view=table&{query}").context["table"].rows]


def test_without_a_season_the_page_says_so(db):
    assert "No season yet" in page_of(None)
    assert "No season yet" in page_of(None, "/?view=table&planet=1")


def test_a_season_in_preparation_shows_its_galaxy(make_world):
    world = make_world(start=False)
    page = page_of(world.ada, f"/?planet={world.planet('Alpha').pk}")
    assert "has not started" in page
    assert 'id="map-canvas"' in page


def test_a_pause_and_the_winner_are_announced(world):
    world.give_influence(world.cy, "Echo")
    pause_season()
    assert "The season is paused." in page_of(None)
    end_season()
    assert re.search(r'class="winner__name"><bdi>Blue<', page_of(None))


def test_victory_progress_lists_the_enabled_conditions_only(make_world):
    world = make_world(rules={"victory": {"ascension": {"enabled": False}}})
    for player, name in ((world.ada, "Alpha"), (world.cy, "Delta"), (world.di, "Echo")):
        world.give_influence(player, name)
    contest = page_client().get("/").context["contest"]
    [goal] = contest.goals
    assert (goal.condition, goal.needed) == ("domination", contest.victory_progress.domination.needed)
    assert goal.leaders == contest.largest_clans == [(world.blue, 2), (world.red, 1)]
    assert contest.neutral_count == 3


def test_likely_targets_follow_the_fleets(world):
    assert page_client().get("/").context["targets"] == []
    send_ships(player=world.ada, planet=world.planet("Delta"), ships=2)
    enter_room(player=world.ada, autopilot=True, mercenary=False)
    assert page_client().get("/").context["targets"] == [(world.planet("Delta"), 2)]


def test_the_feed_keeps_a_clans_secrets(world):
    plot_in_secret(world)
    assert "scheduled an attack" in page_of(world.bob)
    assert "scheduled an attack" not in page_of(world.cy) + page_of(None)


def test_a_form_in_the_panel_returns_to_the_map(world):
    delta = world.planet("Delta")
    address = f"/?planet={delta.pk}&layer=reach"
    panel = page_of(world.ada, address, X_Planet_Panel="1")
    assert "<html" not in panel
    assert f'name="action_page" value="{address.replace("&", "&amp;")}"' in panel
    refused = page_client(world.ada).post(reverse("send-ships", args=[delta.pk]), {"ships": 99, "action_page": address})
    assert refused.status_code >= 400
    assert f'id="planet-panel-{delta.pk}"' in refused.text


def test_a_planet_that_is_not_there(world):
    assert "no such planet" in page_of(None, "/?planet=987654")
    assert page_client().get("/?planet=987654", headers={"X-Planet-Panel": "1"}).status_code == 404
    assert page_client().get("/?planet=NaN").status_code == 400


def test_the_table_searches_and_sorts(make_world):
    world = make_world(galaxy=line_galaxy(["Österö", "bravo", "Alpha", "Delta"]))
    world.give_influence(world.ada, "bravo", 300)
    world.give_influence(world.cy, "Österö", 100)
    world.place("mine", "Österö")
    assert listed("") == listed("sort=nonsense&page=NaN") == ["Alpha", "bravo", "Delta", "Österö"]
    assert listed("q=öSTER") == listed("q=blue") == listed("q=cy") == ["Österö"]
    assert listed("q=%00") == []
    assert listed("sort=clan") == ["Österö", "bravo", "Alpha", "Delta"]
    assert listed("sort=-clan") == listed("sort=-influence") == ["bravo", "Österö", "Alpha", "Delta"]
    assert listed("sort=-income")[0] == "Österö"


def test_the_table_has_pages(make_world):
    make_world(galaxy=line_galaxy([f"P{number:03}" for number in range(PAGE_SIZE + 1)]))
    assert len(listed("")) == PAGE_SIZE
    assert listed("page=2") == [f"P{PAGE_SIZE:03}"]


def test_markup_in_names_stays_text(make_world):
    world = make_world(galaxy=line_galaxy([MARKUP, "Bravo"]))
    Clan.objects.filter(pk=world.red.pk).update(name=MARKUP)
    planet = world.give_influence(world.ada, MARKUP)
    pages = page_of(world.cy, f"/?planet={planet.pk}") + page_of(None, f"/?view=table&q={MARKUP}")
    end_season()
    pages += page_of(None)
    assert "&lt;img src=x" in pages
    assert MARKUP not in pages


@pytest.mark.parametrize("query", ["planet={}", "view=table&sort=-income&q=planet"])
def test_query_counts_do_not_grow(make_world, query):
    names = [f"Planet {number}" for number in range(22)]
    world = make_world(galaxy=line_galaxy(names))
    send_ships(player=world.cy, planet=world.planet(names[0]), ships=1)
    enter_room(player=world.cy, autopilot=True, mercenary=False)
    client, address = page_client(world.cy), "/?" + query.format(world.planet(names[0]).pk)
    counts = []
    for batch in (names[:2], names[2:21]):
        for number, name in enumerate(batch):
            world.give_influence((world.ada, world.cy, world.bob, world.di)[number % 4], name)
            world.place("mine", name)
        client.get(address)
        clear_caches()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
