import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.models import ControlChange
from campaign.rules.control import NEUTRAL, Control, Stake, clan_totals, decide_control, lead, points_to_take
from campaign.services.attacks import schedule_attack
from campaign.services.control import Cause, check_control
from campaign.services.ships import bomb_planet, send_ships
from campaign.services.structures import repair_structure, upgrade_structure
from clans.models import Player
from seasons.membership.belongings import sell_mercenary_influence, settle_leaver
from tests.campaign.helpers import assert_audit_is_clean, play_turn, set_battle, time_of_turn
from tests.support.world import NAMES, fresh, make_player, under_gate


def decide(stakes, incumbent=NEUTRAL, planets=None):
    def order(key):
        return (planets or {}).get(key, 0), key

    stakes = [Stake(*stake) for stake in stakes]
    return decide_control(stakes, militia=50, incumbent=Control(*incumbent), clan_order=order, player_order=order)


def holder(world, name):
    planet = world.planet(name)
    return planet.clan, planet.owner


@pytest.mark.parametrize(
    ("stakes", "incumbent", "planets", "expected"),
    [
        ([(1, 10, 50)], NEUTRAL, None, NEUTRAL),
        ([(1, 10, 50)], (10, 1), None, NEUTRAL),
        ([(1, 10, 25), (2, 10, 26)], NEUTRAL, None, (10, 2)),
        ([(1, None, 999), (2, 10, 51)], NEUTRAL, None, (10, 2)),
        ([(1, 10, 60), (2, 10, 40), (3, 20, 99)], NEUTRAL, None, (10, 1)),
        ([(1, 10, 80), (2, 20, 80)], (20, 2), {20: 9}, (20, 2)),
        ([(1, 10, 80), (2, 20, 80)], NEUTRAL, {10: 1}, (20, 2)),
        ([(1, 10, 80), (2, 20, 80)], NEUTRAL, None, (10, 1)),
        ([(1, 10, 80), (2, 10, 80)], (10, 2), None, (10, 2)),
        ([(1, 10, 80), (2, 10, 80)], NEUTRAL, {1: 1}, (10, 2)),
    ],
)
def test_who_controls_and_who_owns(stakes, incumbent, planets, expected):
    assert decide(stakes, incumbent, planets) == expected


@given(st.lists(st.integers(0, 200), min_size=3, max_size=3))
def test_the_points_to_take_a_planet_are_enough_and_no_more(totals):
    stakes = [Stake(clan, clan, total) for clan, total in enumerate(totals, start=1)]
    before = decide(stakes)
    if before.clan != 3 and (needed := points_to_take(clan_totals(stakes), 3, militia=50)):
        assert decide([*stakes, (4, 3, needed)], before).clan == 3
        assert decide([*stakes, (4, 3, needed - 1)], before).clan != 3


def test_the_lead_is_over_the_runner_up():
    assert [lead(totals) for totals in ({}, {1: 70}, {1: 70, 2: 90, 3: 5}, {1: 9, 2: 9})] == [
        (None, 0),
        (1, 70),
        (2, 20),
        (None, 0),
    ]


def test_one_point_on_every_empty_planet_takes_none(world):
    for name in NAMES:
        world.give_influence(world.ada, name, 1)
    play_turn()
    assert not world.red.planets.exists()
    assert world.give_influence(world.ada, "Foxtrot", 499).clan is None
    assert world.give_influence(world.ada, "Foxtrot", 1).clan == world.red


def test_defences_fall_with_the_clan_but_not_with_the_owner(world):
    world.give_influence(world.ada, "Alpha")
    world.place("defences", "Alpha")
    mine = world.place("mine", "Alpha")
    assert world.give_influence(world.bob, "Alpha", 101).structures.filter(type="defences").exists()
    assert fresh(mine).holder_id == world.bob.pk
    assert world.give_influence(world.cy, "Alpha", 201).clan == world.red
    assert not world.give_influence(world.cy, "Alpha", 1).structures.filter(type="defences").exists()
    assert fresh(mine).holder_id == world.cy.pk
    assert ControlChange.objects.count() == 2


def test_control_waits_for_a_running_battle(world):
    alpha = world.give_influence(world.ada, "Alpha")
    set_battle(alpha)
    assert world.give_influence(world.cy, "Alpha", 500).clan == world.red
    set_battle(alpha, None)
    under_gate(lambda season: check_control(season, None, Cause.BATTLE))
    assert holder(world, "Alpha") == (world.blue, world.cy)


def test_only_the_owners_real_influence_casts_shadow(world):
    world.give_influence(world.ada, "Bravo", 403)
    world.give_influence(world.bob, "Bravo", 400)
    play_turn()
    play_turn()
    assert [world.influence(world.ada, name).shadow for name in NAMES[:4]] == [100, 0, 100, 0]
    assert world.influence(world.bob, "Alpha").total == 0
    assert holder(world, "Cobalt") == (world.red, world.ada)
    assert_audit_is_clean()


def test_a_wormholes_change_recasts_its_links_at_once(world):
    bravo = world.give_influence(world.ada, "Bravo", 400)
    world.give(world.ada, credits=400)
    wormhole = upgrade_structure(player=world.ada, structure=bravo.structures.get())
    assert world.influence(world.ada, "Alpha").shadow == 150
    bomb_planet(player=world.cy, planet=bravo)
    assert (world.influence(world.ada, "Alpha").shadow, holder(world, "Alpha")) == (0, (None, None))
    repair_structure(player=world.ada, structure=wormhole)
    assert (world.influence(world.ada, "Alpha").shadow, world.wallet(world.ada).credits) == (100, 0)
    assert_audit_is_clean()


def test_a_planet_lost_to_shadow_still_casts_for_whoever_has_most_real_influence(world):
    world.give_influence(world.ada, "Alpha", 400)
    world.give_influence(world.cy, "Bravo", 90)
    play_turn()
    assert (holder(world, "Bravo")[0], world.influence(world.cy, "Alpha").shadow) == (world.red, 22)
    for _ in range(3):
        play_turn()
    assert (holder(world, "Bravo")[0], world.influence(world.cy, "Alpha").shadow) == (world.red, 22)
    assert ControlChange.objects.filter(planet__name="Bravo").count() == 2
    assert_audit_is_clean()


def test_a_leaver_loses_their_fleet_and_costs_the_clan_no_planet(world):
    eve = make_player("eve", world.red)
    world.give_influence(eve, "Alpha", 401)
    play_turn()
    send_ships(player=eve, planet=world.planet("Cobalt"), ships=1)
    schedule_attack(player=eve, planet=world.planet("Cobalt"), ships=2, at=time_of_turn(9))

    def leave(season):
        settle_leaver(season, eve, [world.ada, world.bob])
        Player.objects.filter(pk=eve.pk).update(clan=None, role="")

    under_gate(leave)
    assert [world.influence(player, "Alpha").points for player in (world.ada, world.bob, eve)] == [200, 200, 0]
    assert (holder(world, "Alpha")[0], holder(world, "Bravo")[0]) == (world.red, world.red)
    assert (world.wallet(eve).ships, eve.fleets.count()) == (2, 0)
    assert_audit_is_clean()


def test_a_mercenary_holds_no_planet_and_sells_out_on_joining(world):
    assert world.give_influence(world.merc, "Alpha", 200).clan is None
    under_gate(lambda season: sell_mercenary_influence(season, world.merc))
    assert (world.influence(world.merc, "Alpha").points, world.wallet(world.merc).credits) == (0, 2600)
    assert_audit_is_clean()
