from datetime import timedelta

import pytest

from campaign.models import Structure
from campaign.selectors.victory import VictoryProgress
from campaign.services.ships import send_ships
from campaign.services.victory import judge_season
from core.ruleset import standard
from core.ruleset.timetable import Timetable
from seasons.creation import create_season
from seasons.lifecycle import mark_started
from tests.campaign.helpers import end_season, refused, skip_to_turn
from tests.support.world import NAMES, START, line_galaxy, under_gate

OFF = {"enabled": False}


def verdict():
    return under_gate(judge_season)


@pytest.mark.parametrize(("turn", "percent"), [(0, 70), (102, 70), (103, 69), (219, 31), (220, 30), (9999, 30)])
def test_the_share_for_domination_falls(turn, percent):
    assert standard().victory.domination.percent_at(turn) == percent


def test_domination_rounds_its_planets_up(world):
    for name in NAMES[:4]:
        world.give_influence(world.ada, name)
    assert verdict() is None
    skip_to_turn(112)
    assert verdict() == (world.red.pk, "domination")


def test_ascension_takes_everything_on_own_planets_for_twenty_turns(make_world):
    names = [f"P{number}" for number in range(17)]
    world = make_world(rules={"victory": {"domination": OFF}}, galaxy=line_galaxy(names))
    for name, unit in zip(names, world.rules.technologies, strict=False):
        world.give_influence(world.cy if name == "P0" else world.ada, name)
        lab = world.place(f"tech_{unit}", name)
    world.give_influence(world.bob, names[-1], 501)
    world.treaty(world.red, world.blue, "research")
    Structure.objects.filter(planet__name="P0", kind="technology").update(captor=world.ada, captor_clan=world.red)
    assert (verdict(), VictoryProgress(world.season).ascent) == (None, None)

    world.give_influence(world.ada, "P0", 200)
    assert (verdict(), VictoryProgress(world.season).ascends_at_turn) == (None, 20)
    skip_to_turn(19)
    Structure.objects.filter(pk=lab.pk).update(health_percent=0)
    assert (verdict(), VictoryProgress(world.season).ascent) == (None, None)
    Structure.objects.filter(pk=lab.pk).update(health_percent=1)
    verdicts = []
    for turn in (19, 38, 39):
        skip_to_turn(turn)
        verdicts.append(verdict())
    assert verdicts == [None, None, (world.red.pk, "ascension")]


def test_wealth_counts_members_and_treasury_and_two_claims_give_one_winner(make_world):
    world = make_world(rules={"victory": {"wealth": {"enabled": True, "credits": 2500}}})
    world.give(world.blue, credits=499)
    assert verdict() is None
    world.give(world.di, credits=1)
    assert verdict() == (world.blue.pk, "wealth")
    for name in NAMES[:5]:
        world.give_influence(world.ada, name)
    assert verdict() == (world.red.pk, "domination")


def test_the_last_turn_goes_to_most_planets_then_most_influence(make_world):
    world = make_world(rules={"victory": {"domination": OFF}})
    world.give(world.red, credits=10**6)
    world.give_influence(world.ada, "Alpha")
    world.give_influence(world.cy, "Echo", 900)
    skip_to_turn(499)
    assert verdict() is None
    skip_to_turn(500)
    assert verdict() == (world.blue.pk, "last_turn")
    world.give_influence(world.ada, "Bravo")
    assert verdict() == (world.red.pk, "last_turn")


def test_an_end_date_ends_even_an_empty_galaxy(make_world, time):
    timetable = Timetable(every_seconds=60, ends_at=START + timedelta(days=1))
    make_world(rules={"victory": {"last_turn": OFF}}, timetable=timetable)
    skip_to_turn(600)
    assert verdict() is None
    time.advance(days=1)
    assert verdict() == (None, "last_turn")


def test_nothing_follows_the_end_and_the_next_season_starts_afresh(world):
    def create():
        return create_season(galaxy=line_galaxy(), rules=standard(), timetable=Timetable(every_seconds=60), seed=2)

    alpha = world.give_influence(world.ada, "Alpha")
    world.give(world.ada, credits=5, ships=5)
    with refused("season_exists"):
        create()
    assert end_season().clan == world.red
    with refused("season_ended"):
        send_ships(player=world.cy, planet=alpha, ships=1)
    create()
    under_gate(mark_started)
    with refused("past_season"):
        send_ships(player=world.cy, planet=alpha, ships=1)
    assert (world.wallet(world.ada).credits, world.wallet(world.ada).ships) == (1000, 3)
    assert world.influence(world.ada, "Alpha").points == 0
