import pytest

from campaign.models import Fleet, ScheduledAttack, Structure
from campaign.services.ships import send_ships
from core.models import Season
from seasons.ai.fleets import command_fleets, desire
from seasons.ai.temperaments import conduct
from tests.seasons.support import council_of, hand_to_ai
from tests.support.world import fresh, make_player

PLAIN = {"engaging": 0, "bombing": 0, "scheming": 0, "senders": 1}


@pytest.fixture(autouse=True)
def red_is_ai(world):
    hand_to_ai(world, world.red, "conqueror")
    world.give_influence(world.ada, "Alpha")


def command(world, **traits):
    command_fleets(council_of(world, world.red, **PLAIN | traits))


def in_orbit(clan):
    return sorted(Fleet.objects.filter(clan=clan).values_list("planet__name", "ships"))


def outgrow_the_truce(world):
    Season.objects.update(turn=conduct().truce_turns)


def test_one_hangar_goes_to_a_planet_in_reach(world):
    command(world)
    assert in_orbit(world.red) == [("Bravo", 3)]


@pytest.mark.parametrize(("level", "fleets"), [(2, [("Bravo", 3), ("Bravo", 3)]), (3, [])])
def test_it_sends_enough_for_the_defences_or_nothing(world, level, fleets):
    world.place("defences", "Bravo", level=level)
    command(world)
    assert in_orbit(world.red) == fleets


def test_a_fleet_that_waits_is_reinforced(world):
    world.place("defences", "Bravo", level=2)
    send_ships(player=world.ada, planet=world.planet("Bravo"), ships=3)
    command(world)
    assert in_orbit(world.red) == [("Bravo", 3), ("Bravo", 3)]


def test_it_schedules_attacks(world):
    command(world, scheming=1)
    attack = ScheduledAttack.objects.get()
    assert (attack.planet.name, attack.at, in_orbit(world.red)) == ("Bravo", world.season.upcoming_turns(2)[1], [])


def test_a_newcomers_first_planet_is_left_alone_for_a_while(world):
    world.give_influence(world.cy, "Bravo")
    mine = world.place("mine", "Bravo")
    command(world, bombing=1)
    assert (in_orbit(world.red), fresh(mine).working) == ([], True)
    outgrow_the_truce(world)
    command(world)
    assert in_orbit(world.red) == [("Bravo", 3)]


def test_a_second_planet_has_no_shelter(world):
    world.give_influence(world.cy, "Cobalt")
    world.give_influence(world.cy, "Bravo")
    command(world)
    assert in_orbit(world.red) == [("Bravo", 3)]


def test_it_bombs(world):
    world.give_influence(world.cy, "Bravo")
    world.place("mine", "Bravo")
    outgrow_the_truce(world)
    command(world, bombing=1)
    assert Structure.objects.filter(planet__name="Bravo", health_percent=0).count() == 1


def test_it_engages_a_fleet_over_its_planet(world):
    world.give_influence(world.cy, "Bravo")
    outgrow_the_truce(world)
    send_ships(player=world.cy, planet=world.planet("Alpha"), ships=2)
    command(world, engaging=1)
    assert in_orbit(world.blue) == []


def test_boxed_in_by_a_partner_it_uses_its_jump_gate(world):
    world.give_influence(world.cy, "Bravo")
    world.treaty(world.red, world.blue, "ceasefire")
    world.place("jump_gate", "Alpha")
    command(world)
    assert Fleet.objects.get().gate_ships == 2


def test_a_person_in_the_clan_keeps_their_ships(world):
    person = make_player("eve", world.red)
    world.give(person, ships=20)
    command(world, senders=3)
    assert (len(in_orbit(world.red)), world.wallet(person).ships) == (1, 23)


def test_an_enemys_planet_is_wanted_more(world):
    bravo = world.give_influence(world.cy, "Bravo")
    at_peace = desire(council_of(world, world.red), fresh(bravo))
    world.treaty(world.red, world.blue, "war")
    assert desire(council_of(world, world.red), fresh(bravo)) == pytest.approx(at_peace * conduct().grudge)
