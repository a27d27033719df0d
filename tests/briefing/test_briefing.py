"""What needs a player, and what happened since they last did something."""

import pytest

from battles.matches.services.line_ups import sign_up
from battles.matches.services.reports import confirm_report, report_result
from campaign.plans.markers import place_marker
from campaign.services.research import queue_research
from campaign.services.ships import send_ships
from campaign.services.treaties import offer_treaty
from clans.models import JoinRequest, Player
from seasons.lifecycle import pause_season
from tests.battles.support import duel, enter, finish
from tests.campaign.test_plans import plan_attack
from tests.matches import support as matches
from tests.notifications.support import research_done
from tests.pages.forms import Visitor
from tests.support.world import PASSWORD, api_client, fresh, page_client

REFRESH = {"X-Live-Refresh": "regions"}


def todo(player, kind=None):
    items = api_client(player).get("/api/v1/briefing/").json()["todo"]
    return [item for item in items if kind in (None, item["kind"])]


def kinds(player):
    return [item["kind"] for item in todo(player)]


def test_what_is_due_first_comes_first_and_each_item_leads_somewhere(world):
    alpha = world.give_influence(world.bob, "Alpha")
    world.place("ship_factory", "Alpha", health_percent=0)
    world.give(world.cy, ships=1)
    attack = plan_attack(world)
    send_ships(player=world.cy, planet=alpha, ships=4)
    offer_treaty(player=world.cy, clan=world.red, kind="ceasefire")

    assert kinds(world.bob) == ["threat", "join_attack", "ruin", "idle_credits"]
    assert kinds(world.ada)[:5] == ["threat", "offer", "idle_research", "ruin", "idle_ships"]
    assert kinds(world.merc) == ["join_clan"]
    threat, joining = todo(world.bob)[:2]
    assert (threat["text"], threat["planet"]) == ("4 hostile ships are over Alpha, whose defence is 0.", alpha.pk)
    assert (joining["attack"], joining["planet"]) == (attack.pk, attack.planet_id)
    assert threat["due"] < joining["due"]
    for player in (world.ada, world.bob, world.cy, world.merc):
        assert {page_client(player).get(item["url"]).status_code for item in todo(player)} == {200}

    pause_season()
    assert (kinds(world.ada), kinds(world.bob)) == (["offer"], [])


def test_items_go_when_they_are_done(world):
    world.give(world.red, credits=5000)
    assert "can pay" in todo(world.ada, "idle_research")[0]["text"]
    queue_research(player=world.ada, project="deep_drilling")
    send_ships(player=world.ada, planet=world.planet("Alpha"), ships=3)
    assert {"idle_research", "idle_ships", "enter_room"} & set(kinds(world.ada)) == {"enter_room"}
    enter(world.ada)
    assert not todo(world.ada, "enter_room")


def test_a_running_battle_is_an_item(world):
    battle = duel(world)
    assert [item["battle"] for item in todo(world.cy, "battle")] == [battle.pk]
    finish(battle)
    assert not todo(world.cy, "battle")


def test_idle_ships_are_pointed_where_the_officers_want_them(world):
    world.give_influence(world.ada, "Cobalt")

    def target():
        return [world.season.planets.get(pk=it["planet"]).name for it in todo(world.bob, "idle_ships")]

    assert target() == ["Bravo"]
    place_marker(player=world.ada, planet=world.planet("Delta"), kind="attack")
    assert target() == ["Delta"]
    place_marker(player=world.ada, planet=world.planet("Delta"), kind="avoid")
    place_marker(player=world.ada, planet=world.planet("Bravo"), kind="avoid")
    assert target() == []


def test_idle_credits_get_a_use_that_they_can_pay_for(make_world):
    world = make_world(rules={"clans": {"probation_battles": 2}})

    def use():
        return [item["button"] for item in todo(world.bob, "idle_credits")]

    assert use() == []  # On probation, the treasury is closed.
    Player.objects.update(past_probation=True)
    assert use() == ["Pay in"]
    world.give_influence(world.bob, "Echo", 1)
    assert use() == ["Buy influence"]
    world.give_influence(world.bob, "Alpha")
    assert use() == ["Build"]
    world.place("mine", "Alpha")
    assert use() == ["Upgrade"]
    world.give(world.bob, credits=10 - world.wallet(world.bob).credits)
    assert use() == []


def test_nothing_is_said_of_systems_that_are_off(make_world):
    world = make_world(rules={name: {"enabled": False} for name in ("market", "research", "structures", "treaties")})
    world.give_influence(world.ada, "Alpha")
    world.give_influence(world.ada, "Echo", 1)
    assert kinds(world.ada) == ["idle_ships"]


def test_joining_does_what_the_briefing_showed(world):
    attack = plan_attack(world, ahead=2)
    page, form = Visitor(world.bob).open("/briefing/"), f"join-attack-{attack.pk}"
    world.give(world.bob, ships=2)
    assert "Your attack on Bravo is planned" in page.submit(form).words
    assert world.wallet(world.bob).ships == 2
    assert "already joined" in page.submit(form, action_token="another").words


@pytest.mark.parametrize(("address", "headers"), [("/briefing/", REFRESH), ("/api/v1/galaxy/outlook/", {})])
def test_an_open_tab_is_no_visit(world, time, address, headers):
    client = page_client(world.cy)
    research_done(world.blue, "Before")
    time.advance(minutes=2)
    client.get("/briefing/")
    left = fresh(world.cy).last_visit_at
    for hour in range(3):
        for _ in range(3):
            time.advance(minutes=20)
            client.get(address, headers=headers)
        research_done(world.blue, f"Hour {hour}")
    assert fresh(world.cy).last_visit_at == left
    for page in (client.get("/briefing/", headers=REFRESH), client.get("/briefing/"), client.get("/briefing/")):
        assert "Hour 0" in page.text and "Hour 2" in page.text and "Before" not in page.text


def test_gains_and_losses_come_first_and_all_the_rest_can_be_reached(world, time):
    time.advance(hours=1)
    finish(duel(world))
    for number in range(45):
        place_marker(player=world.cy, planet=world.planet("Echo"), kind="build" if number else "avoid")
    visitor = Visitor(world.cy)
    page = visitor.open("/briefing/")
    assert page.words.index("Red took Alpha from Blue") < page.words.index("marked Echo")
    assert "to be avoided" not in page.words and 'href="/briefing/?news=2#news"' in page.html
    assert "to be avoided" in visitor.open("/briefing/?news=3").words
    happened = api_client(world.cy).get("/api/v1/briefing/").json()["happened"]
    assert (happened["battles"], happened["victories"], happened["turns"]) == (1, 0, 1)


@pytest.mark.parametrize(("heading_for", "arrives_at"), [("", "/briefing/"), ("?next=/market/", "/market/")])
def test_signing_in_leads_to_the_briefing(world, heading_for, arrives_at):
    client = page_client()
    assert client.post(f"/login/{heading_for}", {"username": "ada", "password": PASSWORD}).url == arrives_at
    assert 'id="map-canvas"' in client.get("/").text


def test_a_match_is_an_item_for_whoever_must_act(make_world):
    world = make_world(rules=matches.league())
    world.give_influence(world.cy, "Alpha", 100)
    battle = matches.attack(world, world.ada)

    def waiting():
        people = (world.ada, world.cy, world.merc)
        return [[it["kind"] for it in todo(player) if it["battle"] == battle.pk] for player in people]

    assert waiting() == [[], ["fill_match"], []]
    sign_up(player=world.cy, battle=battle)
    assert waiting() == [["play_match"], ["play_match"], []]
    report_result(player=world.ada, battle=battle, winner="attacker")
    assert waiting() == [[], ["confirm_match"], []]
    confirm_report(player=world.cy, battle=battle)
    assert waiting() == [[], [], []]
    inbox = api_client(world.ada).get("/api/v1/notifications/").json()["results"]
    assert sum(line["text"].startswith("You won the battle of Alpha") for line in inbox) == 1


def test_applications_and_invitations_wait_for_those_who_can_answer(world):
    JoinRequest.objects.create(clan=world.red, player=world.merc, kind="application")
    JoinRequest.objects.create(clan=world.blue, player=world.merc, kind="invitation")
    asked = [{"application", "invitation"} & set(kinds(it)) for it in (world.ada, world.bob, world.cy, world.merc)]
    assert asked == [{"application"}, set(), set(), {"invitation"}]
