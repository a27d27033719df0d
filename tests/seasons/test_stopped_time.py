"""A pause, an outage or an edit of the timetable costs no clock, plan or end date its time."""

from datetime import time as time_of_day
from datetime import timedelta

import pytest

from battles.models import Battle
from battles.selectors.room import room_entry
from battles.services.closing import call_off_battle
from battles.services.practice import start_practice
from battles.services.stopped_time import make_up_for_outage
from campaign.services.attacks import cancel_attack, schedule_attack
from core.actions.jobs import run_due_jobs
from core.ruleset.timetable import Timetable
from market.services.orders import cancel_order, place_order
from planetwars.sweep.tasks import record_heartbeat
from seasons.lifecycle import change_timetable, pause_season, resume_season, start_season
from tests.battles.support import duel, enter, problems
from tests.support.world import START, fresh

EVENINGS = Timetable(times=(time_of_day(19), time_of_day(20)))


@pytest.fixture
def start(make_world):
    def started(timetable=None, **rules):
        world = make_world(start=False, timetable=timetable, rules=rules)
        start_season()
        return world

    return started


def plan(world, name, turn):
    return schedule_attack(
        player=world.ada, planet=world.planet(name), ships=1, at=world.season.upcoming_turns(turn)[-1]
    )


def play_until(world, time, turn):
    run_due_jobs()
    while world.season.turn < turn:
        time.time = world.season.next_turn_at
        record_heartbeat()
        run_due_jobs()
    return list(Battle.objects.order_by("pk").values_list("name", "season_turn"))


@pytest.mark.parametrize("timetable", [None, EVENINGS], ids=["interval", "listed times"])
@pytest.mark.parametrize("stop", ["pause", "outage"])
def test_attacks_keep_their_turns(start, time, timetable, stop):
    world = start(timetable, influence={"militia": 9999})
    plan(world, "Alpha", 3), plan(world, "Delta", 6)
    record_heartbeat()
    if stop == "pause":
        pause_season()
    time.advance(days=4, minutes=7)
    if stop == "pause":
        resume_season()
    assert play_until(world, time, 6) == [("Alpha", 3), ("Delta", 6)]
    assert problems(world) == []


def test_an_outage_leaves_a_later_attack_at_its_time(start, time):
    world = start()
    attack = plan(world, "Alpha", 60)
    record_heartbeat()
    time.advance(minutes=10)
    run_due_jobs()
    assert fresh(attack).at == attack.at


@pytest.mark.parametrize("stop", ["pause", "outage"])
def test_the_end_date_moves(start, time, stop):
    world = start(Timetable(every_seconds=60, ends_at=START + timedelta(minutes=30)))
    record_heartbeat()
    if stop == "pause":
        pause_season()
    time.advance(days=1)
    if stop == "pause":
        resume_season()
    run_due_jobs()
    assert (world.season.status, world.season.timetable.ends_at) == ("running", time() + timedelta(minutes=30))


@pytest.mark.parametrize("first", ["the sweep", "the battle's job", "a pause"])
def test_after_two_hours_down_the_clocks_go_on_where_they_were(world, time, first):
    battle, practice = duel(world, in_person=True), start_practice(player=world.bob, level="recruit")
    run_due_jobs()
    before = [fresh(battle), fresh(practice)]
    record_heartbeat()
    time.advance(hours=2)
    if first == "the sweep":
        assert [make_up_for_outage(), make_up_for_outage()] == [True, False]
    if first == "a pause":
        pause_season()
        resume_season()
    run_due_jobs()

    for old in before:
        now = fresh(old)
        assert (now.turn, now.deadline - old.deadline) == (0, timedelta(hours=2))
        assert not now.seats.filter(autopilot=True).exists() and not now.seats.filter(missed_turns=1).exists()
    time.advance(seconds=world.rules.battle.turn_seconds)
    run_due_jobs()
    assert fresh(battle).turn == 1


def test_a_short_silence_is_no_outage_and_one_inside_a_pause_counts_once(world, time):
    battle = duel(world, in_person=True)
    record_heartbeat()
    time.advance(seconds=120)
    assert not make_up_for_outage()
    pause_season()
    time.advance(hours=1)
    resume_season()
    make_up_for_outage()
    assert fresh(battle).deadline - battle.deadline == timedelta(hours=1)


def test_an_attack_that_waits_on_a_battle_called_off_in_a_pause_launches_on_resuming(world):
    battle = duel(world)
    attack = schedule_attack(player=world.bob, planet=battle.planet, ships=2, at=world.season.next_turn_at)
    pause_season()
    call_off_battle(battle=battle)
    assert fresh(attack).status == "scheduled"
    resume_season()
    assert fresh(attack).status == "launched"


def test_a_pause_does_not_count_as_being_away_from_the_room(world, time):
    enter(world.ada)
    time.advance(days=6)
    pause_season()
    time.advance(days=30)
    resume_season()
    assert room_entry(world.season, world.ada)
    time.advance(days=1)
    assert not room_entry(world.season, world.ada)


def test_an_order_and_an_attack_can_be_taken_back_in_a_pause(world):
    attack = plan(world, "Alpha", 5)
    order = place_order(player=world.ada, planet=world.planet("Alpha"), side="buy", quantity=5, price=10)
    pause_season()
    cancel_attack(player=world.ada, attack=attack)
    cancel_order(player=world.ada, order=order)
    assert (world.wallet(world.ada).credits, world.wallet(world.ada).ships) == (1000, 3)


@pytest.mark.parametrize(
    ("edit", "seconds"),
    [
        ({"ends_at": START + timedelta(days=9)}, 60),
        ({"time_zone": "Europe/Berlin"}, 60),
        ({"quiet_from": time_of_day(2), "quiet_until": time_of_day(3)}, 60),
        ({"quiet_from": time_of_day(12), "quiet_until": time_of_day(13)}, 3600),
        ({"every_seconds": 90}, 130),
    ],
)
def test_an_edit_moves_the_next_turn_only_if_it_changes_when_turns_fall(start, time, edit, seconds):
    world = start()
    time.advance(seconds=40)
    change_timetable(timetable=Timetable(**{"every_seconds": 60} | edit))
    assert world.season.next_turn_at == START + timedelta(seconds=seconds)


def test_a_turn_that_quiet_hours_held_back_stays_until_they_are_lifted(start, time):
    quiet = Timetable(every_seconds=60, quiet_from=time_of_day(12), quiet_until=time_of_day(13))
    world = start(quiet)
    time.advance(minutes=10)
    change_timetable(timetable=quiet.model_copy(update={"ends_at": START + timedelta(days=9)}))
    assert world.season.next_turn_at == START + timedelta(hours=1)
    change_timetable(timetable=Timetable(every_seconds=60))
    assert world.season.next_turn_at == START + timedelta(minutes=11)
