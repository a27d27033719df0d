"""Planned orders are kept on the server, secret, and played by a clock that runs out."""

import pytest

from battles.models import PlannedOrders
from battles.selectors.replays import log_of
from battles.services.practice import start_practice
from battles.services.seats import set_autopilot
from core.actions.jobs import run_due_jobs
from seasons.lifecycle import pause_season, resume_season
from tests.battles.support import duel, invade, problems, seat
from tests.battles.test_clocks import move, wait
from tests.support.world import World, api_client, fresh, page_client

TROOPER, INCOME = {"deploy": "b1", "lane": 0}, {"upgrade": "income"}


@pytest.fixture
def battle(world):
    battle = duel(world, in_person=True)
    run_due_jobs()
    return battle


@pytest.fixture
def two_a_side(world):
    """Ada has commanders 0 and 1, against Cy's 2 and Di's 3."""
    world.give_influence(world.cy, "Alpha")
    battle = invade(world, world.ada, others=[world.cy, world.di], in_person=True)
    run_due_jobs()
    return battle


def plan(player, battle, *orders, **more):
    body = {"turn": fresh(battle).turn, "orders": list(orders), **more}
    return api_client(player).put(f"/api/v1/battles/{battle.pk}/planned-orders/", body)


def read(player, battle, query=""):
    return api_client(player).get(f"/api/v1/battles/{battle.pk}/planned-orders/{query}")


def played(battle, turn=0):
    return {entry["commander"]: entry["orders"] for entry in log_of(fresh(battle)) if entry["turn"] == turn}


def test_a_run_out_clock_plays_the_last_plan_as_a_turn_in_person(world, battle, time):
    plan(world.ada, battle, INCOME)
    answer = plan(world.ada, battle, TROOPER, INCOME).json()
    assert (answer["options"]["gold"], len(answer["planned"]["pieces"])) == (50, 1)
    assert read(world.ada, battle).json() == answer
    wait(time, seconds=30)

    own = seat(battle, world.ada)
    assert played(battle) == {0: [TROOPER, INCOME]}
    assert (own.missed_turns, own.turns_in_person, own.gave_orders) == (0, 1, True)

    move(world.cy, battle)
    assert read(world.ada, battle).json()["orders"] == []
    wait(time, seconds=30)
    assert seat(battle, world.ada).missed_turns == 1
    assert problems(world, replays=True) == []


def test_a_plan_that_was_all_undone_leaves_the_turn_to_the_autopilot(world, battle, time):
    plan(world.ada, battle, {"raid": "all"})
    plan(world.ada, battle)
    wait(time, seconds=30)
    assert {"raid": "all"} not in played(battle)[0]
    assert seat(battle, world.ada).missed_turns == 1


def test_a_second_commanders_plan_goes_before_the_autopilot_that_takes_the_seat(time):
    world = World(rules={"battle": {"missed_turn_limit": 1}})
    world.give_influence(world.cy, "Alpha")
    battle = invade(world, world.ada, others=[world.cy, world.di], in_person=True)
    run_due_jobs()
    plan(world.ada, battle, TROOPER, commander=1)
    wait(time, seconds=30)
    assert list(played(battle)) == [1, 0]
    assert (played(battle)[1], seat(battle, world.ada).autopilot) == ([TROOPER], True)


def test_an_order_whose_lane_a_team_mate_took_is_left_out(world, two_a_side, time):
    plan(world.ada, two_a_side, TROOPER, INCOME, commander=1)
    move(world.ada, two_a_side, TROOPER)
    kept = read(world.ada, two_a_side, "?commander=1").json()
    assert (kept["orders"], kept["dropped"]) == ([INCOME], "The base field of that lane is not free.")
    wait(time, seconds=30)
    assert played(two_a_side) == {0: [TROOPER], 1: [INCOME]}


def test_given_orders_replace_the_plan_but_a_vote_does_not(world, two_a_side):
    move(world.ada, two_a_side)
    move(world.ada, two_a_side)
    plan(world.cy, two_a_side, INCOME)
    move(world.cy, two_a_side, {"resign": True}, end_turn=False)
    assert read(world.cy, two_a_side).json()["orders"] == [INCOME]
    move(world.cy, two_a_side, INCOME, end_turn=False)
    assert read(world.cy, two_a_side).json()["orders"] == []


def test_a_plan_outlasts_a_pause_and_a_spell_on_autopilot(world, two_a_side, time):
    move(world.ada, two_a_side)
    move(world.ada, two_a_side)
    plan(world.cy, two_a_side, TROOPER)
    set_autopilot(player=world.cy, battle=two_a_side, autopilot=True)
    assert plan(world.cy, two_a_side, INCOME).json()["code"] == "on_autopilot"
    set_autopilot(player=world.cy, battle=two_a_side, autopilot=False)
    pause_season()
    wait(time, hours=2)
    assert plan(world.cy, two_a_side, INCOME).json()["code"] == "season_paused"
    resume_season()
    wait(time, seconds=30)
    assert played(two_a_side, 1)[2] == [TROOPER]


def test_the_deadline_plays_the_plan_before_the_autopilots_finish(world, time):
    lesson = start_practice(player=world.ada, level="recruit", guided=True)
    wait(time, days=6)
    plan(world.ada, lesson, {"raid": "all"})
    wait(time, days=1)
    assert (played(lesson), fresh(lesson).status) == ({0: [{"raid": "all"}]}, "finished")


def test_nobody_else_can_tell_that_there_is_a_plan(world, battle):
    def public():
        paths = (f"/api/v1/battles/{battle.pk}/", f"/api/v1/battles/{battle.pk}/replay/")
        return [api_client(world.cy).get(path).json() for path in paths]

    before = public()
    plan(world.ada, battle, {"raid": "all"})
    assert public() == before
    assert read(world.cy, battle).json()["orders"] == []
    assert read(world.cy, battle, "?commander=0").json()["code"] == "not_your_commander"
    assert read(world.bob, battle).json()["code"] == "spectator"

    world.cy.is_staff = world.cy.is_superuser = True
    world.cy.save()
    record = page_client(world.cy).get(f"/admin/battles/plannedorders/{PlannedOrders.objects.get().pk}/change/")
    assert record.status_code == 200 and b"raid" not in record.content


def test_a_refused_plan_names_its_cause_and_keeps_the_last_one(world, battle, time):
    plan(world.ada, battle, INCOME)
    refused = [
        plan(world.ada, battle, TROOPER, TROOPER),
        plan(world.ada, battle, TROOPER, turn=1),
        plan(world.ada, battle, {"fly": 1}),
        plan(world.ada, battle, {"resign": True}),
        plan(world.ada, battle, commander=9),
        plan(world.cy, battle, TROOPER),
    ]
    time.advance(seconds=30)
    refused.append(plan(world.ada, battle, TROOPER))
    assert [(answer.status_code, answer.json()["code"]) for answer in refused] == [
        (409, "field_occupied"),
        (409, "stale_turn"),
        (400, "malformed_order"),
        (400, "resign_not_planned"),
        (400, "unknown_commander"),
        (409, "not_your_turn"),
        (409, "time_is_up"),
    ]
    assert read(world.ada, battle, "?commander=9").json()["code"] == "unknown_commander"
    run_due_jobs()
    assert played(battle) == {0: [INCOME]}
