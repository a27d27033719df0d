"""An attack says what became of it, and asks before it surprises."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from battles.events import WAIT_REASONS
from battles.models import Battle
from battles.services.closing import call_off_battle
from battles.services.room import leave_room
from campaign.models import Fleet, ScheduledAttack
from campaign.selectors.attack_progress import WAITING_FOR
from campaign.services.attacks import cancel_attack, schedule_attack
from campaign.services.ships import engage_fleet
from seasons.membership.services import remove_from_clan
from seasons.turns import run_turn_now
from tests.battles.support import enter, finish, invade
from tests.campaign.helpers import end_season, time_of_turn
from tests.pages.forms import Visitor
from tests.support.world import api_client, fresh, under_gate


def plan(world, turn=1, ships=3, player=None):
    return schedule_attack(player=player or world.ada, planet=world.planet("Alpha"), ships=ships, at=time_of_turn(turn))


def told(world, attack):
    body = api_client(world.bob).get(f"/api/v1/attacks/{attack.pk}/").json()
    return body["stage"], body["waiting_for"], body["battle"]


def fortify(world):
    world.give_influence(world.cy, "Alpha")
    world.place("defences", "Alpha", level=3)


@pytest.mark.parametrize(("winner", "stage"), [("attacker", "won"), ("defender", "lost")])
def test_an_attack_is_followed_to_its_battle(world, time, winner, stage):
    attack = plan(world, turn=2)
    assert told(world, attack) == ("planned", None, None)
    time.advance(seconds=60)
    run_turn_now()
    assert told(world, attack) == ("launched", None, None)
    time.advance(seconds=60)
    run_turn_now()
    battle = Battle.objects.get()
    assert told(world, attack) == ("launched", None, battle.pk)
    finish(battle, winner)
    assert told(world, attack) == (stage, None, battle.pk)
    assert api_client(world.ada).get("/api/v1/attacks/?status=done").json()["results"][0]["stage"] == stage
    page = Visitor(world.bob).open("/attacks/")
    assert stage.capitalize() in page.words and f'href="{reverse("battle", args=[battle.pk])}"' in page.html


def test_an_attack_that_is_too_small_waits_and_comes_home(make_world):
    world = make_world(rules={"ships": {"orbit_turns": 2}})
    fortify(world)
    attack = plan(world)
    run_turn_now()
    assert (fresh(attack).status, told(world, attack)) == ("done", ("waiting", "too_few_ships", None))
    words = Visitor(world.ada).open("/attacks/").words
    assert "It needs more ships to match the defence." in words and "Done" not in words
    leave_room(player=world.ada)
    assert told(world, attack) == ("waiting", "too_few_ships", None)
    world.planet("Alpha").structures.filter(type="defences").update(level=1)
    assert told(world, attack) == ("waiting", "not_in_room", None)
    run_turn_now(), run_turn_now()
    assert told(world, attack) == ("returned", None, None)


def test_an_attack_waits_for_another_battle_and_outlasts_one_that_is_called_off(world):
    battle = invade(world, world.bob)
    attack = plan(world)
    assert told(world, attack) == ("waiting", "other_battle", None)
    call_off_battle(battle=battle)
    assert told(world, attack) == ("launched", None, None)
    run_turn_now()
    call_off_battle(battle=Battle.objects.get(status="running"))
    assert told(world, attack)[::2] == ("waiting", None)


def test_the_other_ends_of_an_attack(world):
    taken_back, shot_down = plan(world, turn=5, ships=1), plan(world, ships=1)
    cancel_attack(player=world.ada, attack=taken_back)
    engage_fleet(player=world.cy, planet=world.planet("Alpha"), clan=world.red)
    deserted, cut_short = plan(world, ships=1), plan(world, ships=1, player=world.bob)
    under_gate(lambda season: remove_from_clan(fresh(world.ada)))
    assert told(world, cut_short)[0] == "launched"
    end_season()
    stages = [told(world, attack)[0] for attack in (taken_back, shot_down, deserted, cut_short)]
    assert stages == ["cancelled", "lost", "cancelled", "cancelled"]


def test_stored_attacks_get_their_endings_from_the_ledger(world):
    shot_down = plan(world, ships=1)
    engage_fleet(player=world.cy, planet=world.planet("Alpha"), clan=world.red)
    fought = plan(world, ships=1)
    enter(world.ada)
    run_turn_now()
    battle = finish(Battle.objects.get(), "defender")
    waiting = plan(world, ships=1)
    ScheduledAttack.objects.update(ending="", battle_id=None, status="done")
    migration = import_module("campaign.migrations.0003_end_earlier_attacks")
    migration.end_earlier_attacks(apps, SimpleNamespace(connection=connection))
    endings = [(fresh(attack).ending, fresh(attack).battle_id) for attack in (shot_down, fought, waiting)]
    assert endings == [("destroyed", None), ("fought", battle.pk), ("", None)]


def schedule(page, world, turn, ships=3):
    values = {"attack-planet": world.planet("Alpha").pk, "attack-ships": ships}
    return page.submit("schedule-form", **values, **{"attack-at": time_of_turn(turn).isoformat()})


def test_scheduling_asks_about_a_launch_and_about_too_few_ships(world):
    fortify(world)
    question = schedule(Visitor(world.ada).open("/attacks/"), world, turn=1)
    assert "cannot be recalled" in question.words
    assert "Alpha has a defence of 9, so there is no battle until 6 more ships join." in question.words
    assert not ScheduledAttack.objects.exists() and world.wallet(world.ada).ships == 3
    answer = question.confirm()
    assert "until 6 more ships join" in answer.words and Fleet.objects.get().ships == 3


def test_an_attack_that_is_large_enough_for_a_later_turn_asks_nothing(world):
    assert "Your attack on Alpha is planned." in schedule(Visitor(world.ada).open("/attacks/"), world, turn=3).words


def test_a_turn_that_came_near_asks_and_one_that_passed_is_refused(world, time):
    page = Visitor(world.ada).open("/attacks/")
    time.advance(seconds=60)
    run_turn_now()
    question = schedule(page, world, turn=2)
    assert "cannot be recalled" in question.words
    time.advance(seconds=60)
    run_turn_now()
    refusal = question.confirm()
    assert refusal.status == 409 and "has passed or moved" in refusal.words
    assert not ScheduledAttack.objects.exists()


def test_sending_fewer_ships_than_the_defence_asks(world):
    world.give_influence(world.cy, "Alpha")
    world.place("defences", "Alpha")
    page = Visitor(world.ada).open(reverse("planet", args=[world.planet("Alpha").pk]))
    question = page.submit("send-ships", **{"send-ships": 2})
    assert "until 1 more ship joins" in question.words and not Fleet.objects.exists()
    assert "Your fleet is in orbit" in page.submit("send-ships").words


def test_the_guide_counts_down_to_the_attack_and_names_the_home(world):
    world.give_influence(world.ada, "Bravo")
    assert "Your home is Bravo" in Visitor(world.ada).open("/clans/").words
    plan(world, turn=5)
    guide = Visitor(world.ada).open("/clans/").element("guide")
    assert time_of_turn(5).isoformat() in guide and time_of_turn(1).isoformat() not in guide


def test_each_of_the_autohosts_causes_has_words():
    assert WAIT_REASONS.keys() <= WAITING_FOR.keys()
