"""Battles with people in them: clocks, taking over, pauses and lost workers."""

from datetime import timedelta

import pytest

from battles.engine.state import Capture
from battles.models import Battle
from battles.rules.stepping import ADMIRAL_TURNS_A_STEP, step_to
from battles.selectors.live import awaited, position_of, running_clocks
from battles.services import fighting
from battles.services.moves import give_orders
from battles.services.practice import start_practice
from battles.services.progress import store_step
from battles.services.seats import abandon_seats, finish_on_autopilot, set_autopilot
from clans.models import Player
from core import clock
from core.actions.jobs import run_due_jobs
from core.actions.refusals import Refusal
from core.models import Job
from seasons.lifecycle import pause_season, resume_season
from tests.battles.support import decide, duel, invade, problems, seat
from tests.support.world import fresh


@pytest.fixture
def battle(world):
    battle = duel(world, in_person=True)
    run_due_jobs()
    return battle


def wait(time, **duration):
    time.advance(**duration)
    run_due_jobs()


def move(player, battle, *orders, end_turn=True):
    give_orders(player=player, battle=battle, turn=fresh(battle).turn, orders=list(orders), end_turn=end_turn)
    run_due_jobs()


def test_the_autopilot_plays_a_missed_turn_and_keeps_the_seat_after_two_in_a_row(world, battle, time):
    wait(time, seconds=29)
    assert fresh(battle).turn == 0
    wait(time, seconds=1)
    assert (fresh(battle).turn, seat(battle, world.ada).autopilot) == (1, False)

    for player in (world.cy, world.ada, world.cy):
        move(player, battle)
    wait(time, seconds=30)
    assert not seat(battle, world.ada).autopilot
    move(world.cy, battle)
    wait(time, seconds=30)
    assert (fresh(battle).turn, seat(battle, world.ada).autopilot) == (7, True)

    with pytest.raises(Refusal, match="Take over"):
        move(world.ada, battle)
    set_autopilot(player=world.ada, battle=battle, autopilot=False)
    move(world.cy, battle)
    move(world.ada, battle)
    assert fresh(battle).turn == 9
    assert problems(world, replays=True) == []


def test_a_second_commander_is_played_in_turn_and_a_missed_turn_counts_once(world, time):
    world.give_influence(world.cy, "Alpha")
    battle = invade(world, world.ada, others=[world.cy, world.di], in_person=True)
    run_due_jobs()
    wait(time, seconds=30)
    assert (seat(battle, world.ada).missed_turns, fresh(battle).turn) == (1, 1)

    for player in (world.cy, world.di, world.ada):
        move(player, battle)

    assert (fresh(battle).turn, awaited(fresh(battle), battle.seats.all())) == (2, [1])


def test_handing_back_and_taking_over_wins_no_time(world, battle, time):
    time.advance(seconds=20)
    for autopilot in (True, False):
        set_autopilot(player=world.ada, battle=battle, autopilot=autopilot)
    wait(time, seconds=10)
    assert fresh(battle).turn == 1


def test_a_capture_to_decide_on_adds_time(world, time):
    world.give_influence(world.cy, "Alpha")
    world.place("mine", "Alpha")
    battle = invade(world, world.ada, in_person=True)
    state, seats = position_of(battle).state(), list(battle.seats.all())
    state.captures.append(Capture(1, 0, "structure", 1, 6, 0, False))

    store_step(battle, seats, step_to(state, {0}, [], []))

    assert running_clocks(fresh(battle), seats) == {0: time() + timedelta(seconds=40)}


def test_a_pause_stops_the_clock_but_not_a_practice_battle(world, battle, time):
    practice = start_practice(player=world.ada, level="recruit")
    time.advance(seconds=20)
    pause_season()
    wait(time, days=2)
    assert (fresh(battle).turn, fresh(practice).status) == (0, "finished")
    with pytest.raises(Refusal, match="paused"):
        move(world.ada, battle)

    resume_season()
    wait(time, seconds=9)
    assert fresh(battle).turn == 0
    wait(time, seconds=1)
    assert (fresh(battle).turn, fresh(battle).status) == (1, "running")


def test_a_battle_paused_before_its_first_step_still_gets_its_clock(world, time):
    battle = duel(world, in_person=True)
    pause_season()
    resume_season()
    run_due_jobs()
    wait(time, seconds=30)
    assert fresh(battle).turn == 1


def test_a_result_waits_for_the_end_of_a_pause(world):
    battle = duel(world)
    decide(battle, "attacker")
    pause_season()
    run_due_jobs()
    assert fresh(battle).status == "running"
    resume_season()
    run_due_jobs()
    assert fresh(battle).status == "finished"


def test_after_a_days_outage_the_deadline_has_autopilots_finish(world, battle, time):
    wait(time, days=1)
    assert fresh(battle).status == "finished"
    assert problems(world, replays=True) == []


def test_nobody_takes_over_a_battle_that_the_organiser_has_finishing(world, battle):
    finish_on_autopilot(battle=battle)
    with pytest.raises(Refusal, match="deadline"):
        set_autopilot(player=world.ada, battle=battle, autopilot=False)
    run_due_jobs()
    assert fresh(battle).status == "finished"


def test_the_autopilot_finishes_for_an_account_closed_in_mid_battle(world, battle):
    move(world.ada, battle, {"deploy": "b1", "lane": 1})
    Player.objects.filter(pk=world.cy.pk).update(is_active=False)
    abandon_seats(world.cy)
    run_due_jobs()
    assert fresh(battle).turn == 2

    move(world.ada, battle, {"resign": True}, end_turn=False)

    assert (fresh(battle).winner, world.influence(world.cy, "Alpha").points) == ("defender", 100)
    assert (fresh(world.ada).rating, fresh(world.cy).rating) == (1484, 1500)
    assert problems(world, replays=True) == []


def test_a_side_resigns_when_all_its_players_agree_even_from_autopilot(world):
    battle = invade(world, world.ada, others=[world.bob], in_person=True)
    set_autopilot(player=world.bob, battle=battle, autopilot=True)
    move(world.ada, battle, {"resign": True}, end_turn=False)
    assert fresh(battle).status == "running"
    move(world.bob, battle, {"resign": True}, end_turn=False)
    assert (fresh(battle).winner, fresh(battle).outcome["reason"]) == ("defender", "resigned")


def test_a_step_that_a_player_overtook_is_dropped(world, monkeypatch):
    battle = duel(world)

    def compute_while_ada_takes_over(function, *args, background):
        monkeypatch.undo()
        step = function(*args)
        set_autopilot(player=world.ada, battle=battle, autopilot=False)
        return step

    monkeypatch.setattr(fighting, "compute", compute_while_ada_takes_over)
    run_due_jobs()

    assert (fresh(battle).status, fresh(battle).turn, battle.log.count()) == ("running", 0, 0)


def test_a_worker_killed_in_a_step_loses_no_move(world, battle, monkeypatch):
    set_autopilot(player=world.cy, battle=battle, autopilot=True)

    def die(*args):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(fighting, "set_timer", die)
        move(world.ada, battle, {"deploy": "e1", "lane": 2})
    assert (fresh(battle).turn, battle.log.count()) == (1, 1)

    run_due_jobs()
    assert fresh(battle).turn == 2
    assert [2, 1, "attacker", "e1"] in [unit[:4] for unit in fresh(battle).board["units"]]
    assert problems(world, replays=True) == []


def test_an_unattended_practice_against_an_admiral_goes_in_short_background_steps(world):
    battle = start_practice(player=world.ada, level="admiral")
    set_autopilot(player=world.ada, battle=battle, autopilot=True)
    assert Job.objects.get(due_at__lte=clock.now()).kind == fighting.unattended_practice.key
    fighting.unattended_practice.handler(battle.pk)
    assert Battle.objects.get().turn == ADMIRAL_TURNS_A_STEP
