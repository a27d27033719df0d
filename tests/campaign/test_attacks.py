from datetime import timedelta

import pytest

from campaign.models import Fleet
from campaign.selectors.attacks import coming_operations
from campaign.services.attacks import cancel_attack, launch_attacks, schedule_attack
from core.events import visible_events
from core.ruleset.timetable import Timetable
from seasons.lifecycle import set_timetable
from tests.campaign.helpers import assert_audit_is_clean, end_season, play_turn, refused, set_battle, time_of_turn
from tests.support.world import START, fresh, under_gate


def plan(world, player=None, *, turn=3, ships=2):
    return schedule_attack(player=player or world.ada, planet=world.planet("Delta"), ships=ships, at=time_of_turn(turn))


def kinds(reader):
    return set(visible_events(reader).values_list("kind", flat=True))


def test_ships_launch_one_turn_early_and_only_once(world):
    attack, share = plan(world), plan(world, world.bob, ships=1)
    assert [operation.ships for operation in coming_operations(world.season, world.red.pk)] == [3]
    assert (play_turn(), Fleet.objects.exists()) == ([], False)
    assert "attack_scheduled" in kinds(world.bob) - kinds(world.cy)
    assert play_turn() == []
    under_gate(launch_attacks)
    assert sorted(Fleet.objects.values_list("ships", flat=True)) == [1, 2]
    assert "ships_sent" in kinds(world.cy)
    with refused("attack_not_scheduled"):
        cancel_attack(player=world.ada, attack=attack)
    assert [play_turn(), play_turn()] == [[attack, share], []]
    assert_audit_is_clean()


def test_an_attack_for_the_next_turn_launches_at_once(world):
    attack = plan(world, turn=0)
    assert (attack.status, attack.at, Fleet.objects.get().ships) == ("launched", time_of_turn(1), 2)


def test_only_its_player_cancels_and_only_once(world):
    attack = plan(world)
    assert (world.wallet(world.ada).ships, world.wallet(world.ada).ships_set_aside) == (1, 2)
    for player, code in ((world.cy, "not_found"), (world.bob, "not_your_attack")):
        with refused(code):
            cancel_attack(player=player, attack=attack)
    cancel_attack(player=world.ada, attack=attack)
    with refused("attack_not_scheduled"):
        cancel_attack(player=world.ada, attack=attack)
    assert world.wallet(world.ada).ships == 3


def test_what_cannot_be_scheduled(world):
    for code, more in (("time_has_passed", {"turn": -60}), ("too_far_ahead", {"turn": 1001})):
        with refused(code):
            plan(world, **more)
    with refused("not_enough_ships"):
        plan(world, ships=4)
    world.give_influence(world.ada, "Alpha")
    with refused("out_of_reach"):
        plan(world)


@pytest.mark.parametrize("told", ["attack_out_of_reach", "attack_on_friend"])
def test_reach_and_treaties_are_checked_again_at_launch(world, told):
    world.give_influence(world.cy, "Delta")
    attack = plan(world, turn=2)
    if told == "attack_on_friend":
        world.treaty(world.red, world.blue, "ceasefire")
    else:
        world.give_influence(world.bob, "Alpha")
    play_turn()
    assert (fresh(attack).status, world.wallet(world.ada).ships) == ("failed", 3)
    assert told in kinds(world.ada) - kinds(world.bob)
    assert_audit_is_clean()


def test_a_launch_waits_for_the_planets_battle(world):
    delta = world.planet("Delta")
    set_battle(delta)
    attack = plan(world, turn=1)
    assert (play_turn(), fresh(attack).status) == ([], "scheduled")
    set_battle(delta, None)
    under_gate(lambda season: launch_attacks(season, delta))
    assert play_turn() == [attack]


def test_a_new_timetable_moves_an_attack_to_the_next_turn_there_is(world):
    soon, late = plan(world, turn=5, ships=1), plan(world, turn=70, ships=1)
    under_gate(lambda season: set_timetable(season, Timetable(every_seconds=3600)))
    times = [operation.at for operation in coming_operations(world.season, world.red.pk)]
    assert times == [START + timedelta(hours=1), START + timedelta(hours=2)]
    assert [play_turn(), play_turn()] == [[soon], [late]]


def test_the_seasons_end_drops_attacks(world):
    attack = plan(world)
    end_season()
    assert (fresh(attack).status, world.wallet(world.ada).ships) == ("cancelled", 3)
    assert_audit_is_clean()
