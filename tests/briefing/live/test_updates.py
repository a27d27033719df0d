"""What open tabs are sent, and what that costs."""

import gzip
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services.closing import ban_player
from battles.models import Battle
from battles.services.room import enter_room
from briefing.live import updates
from briefing.live.galaxy import SharedGalaxy
from briefing.live.readers import Reader, page_state
from briefing.live.tabs import Stale, Tab
from briefing.live.updates import Updater
from briefing.map.selectors.galaxy import galaxy_document
from campaign.services.attacks import schedule_attack
from campaign.services.ships import send_ships
from campaign.services.treaties import offer_treaty
from core.events import latest_event_id
from market.services.orders import place_order
from seasons.lifecycle import pause_season
from seasons.membership.services import kick_member
from seasons.turns import run_turn_now
from tests.battles.support import finish, invade
from tests.support.world import fresh, make_player

MAP = "hud map my_battle"


class Tabs:
    def __init__(self, world):
        self.world, self.updater, self.all = world, Updater(), []

    def open(self, player=None, topics=MAP, language="en"):
        reader = Reader(player.pk, player.clan_id, player.role) if player else Reader()
        state, since = page_state(self.world.season, reader), latest_event_id(player)
        self.all.append(Tab(None, reader.player_id, language, state, since, frozenset(topics.split())))
        return self.all[-1]

    def round(self):
        """Each tab's messages, merged into one."""
        self.frames = self.updater.frames([tab for tab in self.all if not tab.hidden])
        heard = {tab: {} for tab in self.all}
        for tab, frames in self.frames.items():
            for frame in frames:
                for name, part in json.loads(gzip.decompress(frame) if isinstance(frame, bytes) else frame).items():
                    before = heard[tab].get(name)
                    heard[tab][name] = part if not before else before + part if name == "feed" else before | part
        return heard


@pytest.fixture
def tabs(world):
    world.give_influence(world.ada, "Alpha")
    world.give_influence(world.cy, "Delta")
    return Tabs(world)


def buy(world, player, name="Bravo", price=45):
    place_order(player=player, planet=world.planet(name), side="buy", quantity=2, price=price)


def attack_in_secret(world):
    schedule_attack(player=world.ada, planet=world.planet("Bravo"), ships=1, at=world.season.upcoming_turns(5)[-1])


def test_a_map_gets_the_galaxy_once_and_then_only_what_changed(world, tabs):
    tab = tabs.open(world.di)
    assert tabs.round()[tab]["galaxy"] == json.loads(json.dumps(galaxy_document(world.season)))
    assert tabs.round()[tab] == {}

    buy(world, world.ada, price=9)
    assert tabs.round()[tab] == {}
    buy(world, world.ada)
    (planet,) = tabs.round()[tab].pop("changes").pop("planets")
    assert (planet["name"], planet["leaders"]) == ("Bravo", [{"clan": world.red.pk, "total": 2}])
    assert not tab.stale


def test_public_news_is_made_once_for_each_language(world, tabs):
    english, also_english, german = tabs.open(world.bob), tabs.open(), tabs.open(language="de")
    tabs.round()
    world.give_influence(world.cy, "Echo")
    heard = tabs.round()
    assert "claimed" in heard[also_english]["feed"][0] and "claimed" not in heard[german]["feed"][0]
    assert "clan-legend" in heard[english]["regions"]
    assert tabs.frames[english][0] is tabs.frames[also_english][0]
    assert not any(tab.stale for tab in tabs.all)


def test_a_round_makes_as_many_queries_for_forty_tabs_as_for_two(world, tabs):
    def queries(name):
        tabs.round()
        world.give_influence(world.cy, name)
        with CaptureQueriesContext(connection) as made:
            assert all(heard["feed"] for heard in tabs.round().values())
        return len(made)

    tabs.open(world.ada), tabs.open(world.cy)
    few = queries("Echo")
    for number in range(38):
        tabs.open(make_player(f"watcher{number}", world.red))
    assert queries("Cobalt") == few


def test_the_top_bar_is_pushed_and_a_turn_makes_no_map_fetch_anything(world, tabs):
    own, other = tabs.open(world.ada), tabs.open(world.bob)
    tabs.round()
    buy(world, world.ada)
    heard = tabs.round()
    assert "910" in heard[own]["regions"]["hud"] and "regions" not in heard[other]
    run_turn_now()
    assert all("Turn 1" in heard["regions"]["hud"] for heard in tabs.round().values())
    assert not own.stale and not other.stale


def test_a_clans_secret_reaches_its_members_and_stirs_no_other_tab(world, tabs):
    mate, outsiders = tabs.open(world.bob), [tabs.open(who, f"{MAP} news me my_clan") for who in (world.cy, None)]
    spy = tabs.open(world.di, f"planet:{world.planet('Bravo').pk} player:{world.ada.pk} clan:{world.red.pk}")
    tabs.round()
    attack_in_secret(world)
    heard = tabs.round()
    assert "scheduled an attack" in heard[mate]["feed"][0]
    assert [(heard[tab], tab.stale) for tab in (*outsiders, spy)] == [({}, Stale.NOTHING)] * 3


@pytest.mark.parametrize("removal", [kick_member, lambda player, member: ban_player(player=member)])
def test_whoever_is_out_hears_no_more_of_the_clan_and_fetches_their_page(world, tabs, removal):
    tab = tabs.open(world.bob)
    tabs.round()
    removal(player=world.ada, member=world.bob)
    attack_in_secret(world)
    assert "scheduled an attack" not in str(tabs.round()[tab])
    assert (tab.stale, tab.personal) == (Stale.EVERYTHING, True)


def test_news_wakes_only_the_pages_that_it_concerns(world, tabs):
    topics = {name: f"planet:{world.planet(name).pk} turn" for name in ("Bravo", "Cobalt")}
    pages = {name: tabs.open(world.di, topics.get(name, name)) for name in (*topics, "news", "market", "room", "me")}

    def woken(work):
        work()
        tabs.round()
        stale = {name for name, tab in pages.items() if tab.stale}
        for tab in pages.values():
            tab.stale = Stale.NOTHING
        return stale

    assert woken(lambda: buy(world, world.ada)) == {"Bravo", "market"}
    assert woken(lambda: enter_room(player=world.ada, autopilot=True)) == {"room"}
    assert woken(lambda: send_ships(player=world.di, planet=world.planet("Cobalt"), ships=1)) == {
        "Cobalt",
        "news",
        "me",
    }
    assert woken(lambda: offer_treaty(player=world.ada, clan=world.blue, kind="ceasefire")) == {"news", "me"}
    assert woken(run_turn_now) >= {"Bravo", "Cobalt", "news"}


def test_a_filled_order_reaches_its_owners_map_without_a_fetch(world, tabs):
    place_order(player=world.ada, planet=world.planet("Alpha"), side="sell", quantity=2, price=20)
    on_the_map, trading = tabs.open(world.ada, f"{MAP} me"), tabs.open(world.ada, "me my_credits")
    tabs.round()
    buy(world, world.cy, "Alpha")
    assert "traded 2 influence" in "".join(tabs.round()[on_the_map]["feed"])
    assert (on_the_map.stale, trading.stale) == (Stale.NOTHING, Stale.REGIONS)


def test_a_pause_makes_every_page_start_afresh(world, tabs):
    tab = tabs.open(world.ada, "hud")
    tabs.round()
    pause_season()
    assert "paused" in tabs.round()[tab]["regions"]["hud"]
    assert tab.stale == Stale.EVERYTHING


def test_a_hidden_tab_rests_and_then_catches_up_in_one_step(world, tabs):
    hidden, _watching = tabs.open(world.ada), tabs.open()
    tabs.round()
    hidden.hidden = True
    for name in ("Bravo", "Echo"):
        world.give_influence(world.cy, name)
        assert tabs.round()[hidden] == {}
    hidden.hidden = False
    heard = tabs.round()[hidden]
    assert len(heard["feed"]) == 2
    assert [planet["clan"] for planet in heard["galaxy"]["planets"]].count(world.blue.pk) == 3


def test_a_tab_that_is_too_far_behind_fetches_its_page(world, tabs, monkeypatch):
    monkeypatch.setattr(updates, "MOST_EVENTS", 2)
    tab = tabs.open(fresh(world.di), "hud")
    for _ in range(3):
        buy(world, world.ada, price=9)
    tabs.round()
    assert tab.stale == Stale.EVERYTHING


def test_results_are_patched_into_the_map_without_reading_the_rest_of_it(crowd, monkeypatch):
    tabs = Tabs(crowd)
    tabs.open()
    run_turn_now()
    tabs.round()
    monkeypatch.setattr(SharedGalaxy, "read_all", None)
    before = tabs.updater.shared_map.galaxy.document

    def raze(state):
        for structure in state.structures():
            structure.health, structure.destroyed_by = 0, 0

    for battle in Battle.objects.order_by("pk")[:6]:
        finish(battle, arrange=raze)
        tabs.round()
        assert tabs.updater.shared_map.galaxy.document == (now := galaxy_document(crowd.season))
    assert all(now[part] != before[part] for part in ("planets", "links", "players"))


def test_a_top_bar_is_drawn_only_when_its_figures_change(world, tabs, monkeypatch):
    buyer, _bystander = tabs.open(world.ada, "hud"), tabs.open(world.cy, "hud")
    tabs.round()
    drawn, render = [], updates._render
    monkeypatch.setattr(updates, "_render", lambda *what: drawn.append(what[0]) or render(*what))
    buy(world, world.ada)
    assert "910" in tabs.round()[buyer]["regions"]["hud"]
    assert drawn == ["components/hud.html"]


def test_the_call_to_battle_is_pushed_once_to_those_in_person(world, tabs):
    fighter, onlooker = tabs.open(world.ada), tabs.open(world.di)
    battle = invade(world, world.ada, "Bravo", in_person=True)
    heard = tabs.round()
    assert f'href="/battles/{battle.pk}/"' in heard[fighter]["call"]
    assert "call" not in heard[onlooker]
    buy(world, world.di, "Delta")
    assert "call" not in tabs.round()[fighter]
