import pytest

from campaign.models import Fleet, Structure
from campaign.selectors.ships import ShipChecks
from campaign.services.attacks import schedule_attack
from campaign.services.fleets import gain_idle_ships, gain_ships_for_battle
from campaign.services.ships import bomb_planet, engage_fleet, send_ships
from seasons.lifecycle import mark_paused
from tests.campaign.helpers import assert_audit_is_clean, play_turn, refused, set_battle, skip_to_turn, time_of_turn
from tests.support.world import NAMES, under_gate


def send(world, player, name, ships=1):
    return send_ships(player=player, planet=world.planet(name), ships=ships)


def reach(world, player):
    ship_checks = ShipChecks(world.season, player)
    return [name for name in NAMES if world.planet(name).pk in ship_checks.reach]


def ruin(world, name, kind):
    world.planet(name).structures.filter(kind=kind).update(health_percent=0)


def reward(player):
    return under_gate(lambda season: gain_ships_for_battle(season, [player]))[player.pk]


def test_reach_needs_the_wormhole_on_the_clans_side(world):
    assert reach(world, world.ada) == NAMES
    world.give_influence(world.bob, "Bravo")
    ruin(world, "Cobalt", "wormhole")
    assert reach(world, world.ada) == ["Alpha", "Cobalt"]
    with refused("out_of_reach"):
        send(world, world.ada, "Delta")
    ruin(world, "Bravo", "wormhole")
    assert reach(world, world.ada) == []


@pytest.mark.parametrize(("kind", "reached"), [("alliance", ["Bravo", "Delta", "Foxtrot"]), ("ceasefire", ["Bravo"])])
def test_partners_are_safe_and_only_allies_lend_their_links(world, kind, reached):
    world.give_influence(world.ada, "Alpha")
    echo = world.give_influence(world.cy, "Echo")
    send(world, world.cy, "Delta")
    world.treaty(world.red, world.blue, kind)
    assert reach(world, world.ada) == reached
    for planet in (echo, world.planet("Alpha")):
        with refused("friendly_planet"):
            send_ships(player=world.ada, planet=planet, ships=1)
        with refused("friendly_planet"):
            bomb_planet(player=world.ada, planet=planet)
    with refused("friendly_fleet"):
        engage_fleet(player=world.ada, planet=world.planet("Delta"), clan=world.blue)


def test_one_gate_and_a_full_hangar_let_two_pass(world):
    world.give_influence(world.ada, "Alpha")
    world.place("jump_gate", "Alpha")
    with refused("out_of_reach"):
        send(world, world.ada, "Echo", 3)
    with refused("out_of_reach"):
        send(world, world.bob, "Echo")
    send(world, world.ada, "Echo")
    send(world, world.ada, "Delta")
    with refused("out_of_reach"):
        send(world, world.ada, "Echo")
    assert send(world, world.ada, "Bravo").gate_ships == 0
    engage_fleet(player=world.cy, planet=world.planet("Echo"), clan=world.red)
    assert ShipChecks(world.season, world.ada).free_gate_ships == 1
    ruin(world, "Alpha", "jump_gate")
    assert ShipChecks(world.season, world.ada).free_gate_ships == 0
    assert_audit_is_clean()


def test_who_cannot_send(world):
    with refused("no_clan"):
        send(world, world.merc, "Alpha")
    with refused("not_enough_ships"):
        send(world, world.ada, "Alpha", 4)
    under_gate(mark_paused)
    with refused("season_paused"):
        send(world, world.ada, "Alpha")


def test_a_running_battle_closes_the_orbit(world):
    send(world, world.cy, "Alpha")
    alpha = world.planet("Alpha")
    set_battle(alpha)
    for service, more in ((send_ships, {"ships": 1}), (engage_fleet, {"clan": world.blue}), (bomb_planet, {})):
        with refused("planet_in_battle"):
            service(player=world.ada, planet=alpha, **more)


def test_engaging_costs_the_whole_clans_fleet(world):
    alpha = world.give_influence(world.ada, "Alpha")
    send(world, world.cy, "Alpha", 2)
    send(world, world.di, "Alpha", 2)
    send(world, world.cy, "Echo")
    with refused("not_enough_ships"):
        engage_fleet(player=world.ada, planet=alpha, clan=world.blue)
    with refused("out_of_reach"):
        engage_fleet(player=world.ada, planet=world.planet("Echo"), clan=world.blue)
    world.give(world.ada, ships=2)
    assert engage_fleet(player=world.ada, planet=alpha, clan=world.blue) == 4
    assert (world.wallet(world.ada).ships, alpha.fleets.count()) == (1, 0)
    with refused("no_fleet"):
        engage_fleet(player=world.ada, planet=alpha, clan=world.blue)
    assert_audit_is_clean()


def test_bombs_cost_more_against_defences_and_spare_ruins_and_artefacts(world):
    foxtrot = world.give_influence(world.ada, "Foxtrot", 600)
    world.place("defences", "Foxtrot", level=2)
    ruin(world, "Foxtrot", "wormhole")
    with refused("not_enough_ships") as caught:
        bomb_planet(player=world.cy, planet=foxtrot)
    assert str(caught.value) == "Bombing Foxtrot takes 5 ships; you have 3."
    world.give(world.cy, ships=5)
    assert bomb_planet(player=world.cy, planet=foxtrot).type == "defences"
    with refused("nothing_to_bomb"):
        bomb_planet(player=world.cy, planet=foxtrot)
    assert world.wallet(world.cy).ships == 3
    assert sorted(foxtrot.structures.values_list("type", flat=True)) == ["artefact", "wormhole"]
    assert_audit_is_clean()


def test_bombs_can_hit_any_structure(world):
    alpha = world.give_influence(world.ada, "Alpha")
    world.place("mine", "Alpha")
    world.place("tower_railgun", "Alpha")
    world.give(world.cy, ships=100)
    hit = set()
    for turn in range(10):
        skip_to_turn(turn)
        hit.add(bomb_planet(player=world.cy, planet=alpha).kind)
        Structure.objects.update(health_percent=100)
    assert hit == {"wormhole", "mine", "tower"}


def test_ships_come_home_to_a_full_hangar_when_the_planet_turns_friendly(world):
    send(world, world.ada, "Alpha", 2)
    world.give(world.ada, ships=2)
    alpha = world.give_influence(world.bob, "Alpha")
    set_battle(alpha)
    play_turn()
    assert Fleet.objects.exists()
    set_battle(alpha, None)
    play_turn()
    assert (world.wallet(world.ada).ships, Fleet.objects.exists()) == (5, False)
    assert_audit_is_clean()


def test_ships_wait_ten_turns_even_if_they_lose_their_reach(world):
    send(world, world.ada, "Echo")
    world.give_influence(world.ada, "Alpha")
    skip_to_turn(9)
    play_turn()
    assert Fleet.objects.exists()
    play_turn()
    assert world.wallet(world.ada).ships == 3


def test_battles_fill_the_hangar_as_far_as_it_has_room(world):
    world.give_influence(world.ada, "Alpha")
    assert reward(world.ada) == 0
    schedule_attack(player=world.ada, planet=world.planet("Bravo"), ships=1, at=time_of_turn(9))
    assert reward(world.ada) == 0
    send(world, world.ada, "Bravo", 2)
    assert reward(world.ada) == 1
    world.place("ship_factory", "Alpha")
    world.place("fleet_command", "Alpha")
    assert [reward(world.ada), reward(world.ada), reward(world.bob)] == [2, 0, 0]
    send(world, world.ada, "Bravo", 3)
    Fleet.objects.all().delete()
    ruin(world, "Alpha", "ship_factory")
    ruin(world, "Alpha", "fleet_command")
    assert [reward(world.ada) for _ in range(3)] == [1, 1, 0]


def test_a_member_gains_ships_for_each_two_turns_without_a_battle(world):
    world.give_influence(world.ada, "Alpha")
    world.place("ship_factory", "Alpha")
    players = (world.ada, world.bob, world.cy, world.merc)
    for player in players:
        world.give(player, ships=-3)

    def turn(*fighting):
        under_gate(lambda season: gain_idle_ships(season, [player.pk for player in fighting]))
        return [world.wallet(player).ships for player in players]

    assert [turn(), turn(world.cy), turn(), turn()] == [[0, 0, 0, 0], [2, 1, 0, 0], [2, 1, 0, 0], [3, 2, 1, 0]]
