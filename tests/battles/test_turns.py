from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from battles.models import Battle, RoomEntry
from battles.selectors.room import likely_targets
from battles.services.room import enter_room
from campaign.models import Devotion, Fleet, Research, Victory
from campaign.services.attacks import schedule_attack
from campaign.services.ships import send_ships
from clans.models import Player, Treaty
from clans.services.presence import mark_seen
from core.actions.jobs import run_due_jobs
from core.actions.refusals import Refusal
from core.ruleset.timetable import Timetable
from market.services.orders import place_order
from seasons.lifecycle import change_timetable, end_season, pause_season, resume_season, start_season
from seasons.turns import run_turn_now, turn_timer
from tests.battles.support import decide, duel, enter, finish, heard, invade, problems, seat
from tests.support.world import START, fresh, line_galaxy, make_player


@pytest.fixture
def started(make_world):
    world = make_world(start=False)
    start_season()
    return world


def wait(time, **duration):
    time.advance(**duration)
    run_due_jobs()


def test_turns_fall_on_the_timetable_and_a_doubled_task_plays_one(started, time):
    wait(time, seconds=59)
    assert started.season.turn == 0
    time.advance(seconds=3)
    for _ in range(2):
        turn_timer.handler(started.season.pk)

    assert (started.season.turn, started.season.next_turn_at) == (1, START + timedelta(seconds=120))
    assert heard(started.merc, "turn") == ["turn_ended"]


def test_after_a_days_outage_one_turn_runs_and_the_timetable_resumes(started, time):
    wait(time, days=1)
    assert (started.season.turn, started.season.next_turn_at) == (1, time() + timedelta(seconds=60))


def test_a_turn_by_hand_is_an_extra(started, time):
    time.advance(seconds=10)
    run_turn_now()
    wait(time, seconds=50)
    assert started.season.turn == 2


def test_a_pause_stops_turns_and_gives_the_time_back(started, time):
    time.advance(seconds=40)
    pause_season()
    wait(time, hours=5)
    for refused in (run_turn_now, pause_season, lambda: enter(started.ada)):
        with pytest.raises(Refusal, match="paused"):
            refused()

    resume_season()
    wait(time, seconds=19)
    assert started.season.turn == 0
    wait(time, seconds=1)
    assert started.season.turn == 1


def test_a_scheduled_attack_moves_to_the_next_turn_of_a_new_timetable(started, time):
    schedule_attack(player=started.ada, planet=started.planet("Alpha"), ships=3, at=START + timedelta(minutes=15))
    change_timetable(timetable=Timetable(every_seconds=600))

    wait(time, minutes=9)
    assert started.season.turn == 0
    wait(time, minutes=1)
    assert (Fleet.objects.count(), Battle.objects.count()) == (1, 0)
    assert likely_targets(started.season, 4) == [started.planet("Alpha").pk]

    wait(time, minutes=10)
    battle = Battle.objects.get()
    assert (battle.status, battle.season_turn, seat(battle, started.ada).autopilot) == ("finished", 2, True)
    assert not RoomEntry.objects.exists()


def test_a_due_attack_that_finds_no_battle_keeps_its_player_in_the_room_until_it_does(make_world):
    world = make_world(rules={"autohost": {"battles_per_turn": 1}})
    for player, name, ships in ((world.ada, "Alpha", 3), (world.cy, "Echo", 1)):
        schedule_attack(player=player, planet=world.planet(name), ships=ships, at=START)

    run_turn_now()
    run_turn_now()

    assert [battle.name for battle in Battle.objects.order_by("pk")] == ["Alpha", "Echo"]
    assert heard(world.cy, "holdup") == ["holdup_battle_limit"]


def test_an_end_date_between_turns_ends_the_season_on_time(started, time):
    started.give_influence(started.ada, "Alpha")
    change_timetable(timetable=Timetable(every_seconds=60, ends_at=START + timedelta(seconds=90)))
    wait(time, seconds=60)
    wait(time, seconds=30)

    assert (started.season.status, started.season.turn, Victory.objects.get().clan) == ("ended", 1, started.red)


def test_ending_calls_off_battles_and_orders_once_and_nothing_follows(started, time):
    order = place_order(player=started.bob, planet=started.planet("Echo"), side="buy", quantity=5, price=10)
    battle = duel(started)
    decide(battle, "attacker")

    end_season()
    wait(time, hours=2)

    assert (fresh(battle).status, fresh(order).status, fresh(started.ada).xp) == ("called_off", "cancelled", 0)
    with pytest.raises(Refusal, match="ended"):
        end_season()
    assert (Victory.objects.count(), started.season.turn) == (1, 1)
    assert problems(started) == []


def test_a_preparing_season_can_be_ended(make_world):
    world = make_world(start=False)
    end_season()
    assert (world.season.status, Victory.objects.get().clan) == ("ended", None)


def test_a_result_that_wins_the_season_calls_off_the_other_battle(make_world):
    world = make_world(rules={"autohost": {"battles_per_turn": 2}, "victory": {"domination": {"percent": 10}}})
    send_ships(player=world.cy, planet=world.planet("Echo"), ships=2)
    first = invade(world, world.ada, others=[world.cy])
    second = Battle.objects.get(name="Echo")
    decide(second, "attacker")

    finish(first)
    run_due_jobs()

    assert (Victory.objects.get().clan, fresh(second).status, fresh(world.cy).xp) == (world.red, "called_off", 0)
    assert problems(world) == []


def test_a_turn_pays_income_and_ships_to_those_who_had_no_battle(world):
    world.give_influence(world.cy, "Alpha")
    world.place("mine", "Alpha")
    world.give(world.di, ships=-3)
    invade(world, world.ada)
    run_turn_now()
    assert (world.wallet(world.cy).credits, world.wallet(world.di).ships, world.wallet(world.ada).ships) == (1030, 1, 0)


def test_treaties_end_before_ships_are_judged_stranded(world):
    send_ships(player=world.ada, planet=world.give_influence(world.cy, "Alpha"), ships=3)
    world.treaty(world.red, world.blue, "ceasefire")
    Treaty.objects.update(status="ending")
    enter(world.ada)
    run_turn_now()
    assert Battle.objects.get().opposition == "militia"


def test_a_turn_does_not_wait_for_battles_and_seats_nobody_twice(world):
    send_ships(player=world.ada, planet=world.planet("Echo"), ships=1)
    invade(world, world.ada, ships=2)
    run_turn_now()
    run_turn_now()

    assert (world.season.turn, Battle.objects.count()) == (3, 1)
    assert heard(world.ada, "holdup") == ["holdup_fighting"]
    assert heard(world.bob, "holdup") == []


def test_people_away_for_seven_days_leave_the_room_but_ai_players_stay(world, time):
    Player.objects.filter(pk=world.di.pk).update(is_ai=True)
    world.treaty(world.red, world.blue, "alliance")
    enter(world.ada, world.bob, world.cy, world.di)
    time.advance(days=1)
    mark_seen(world.bob.pk)
    enter(world.cy)
    time.advance(days=6)

    run_turn_now()

    assert {entry.player for entry in RoomEntry.objects.all()} == {world.bob, world.cy, world.di}
    assert heard(world.ada, "room_lapsed") == ["room_lapsed"]


def test_a_seat_starts_in_person_only_if_its_player_wants_that_and_has_the_site_open(world):
    world.give_influence(world.cy, "Alpha")
    send_ships(player=world.ada, planet=world.planet("Alpha"), ships=1)
    Player.objects.filter(pk=world.di.pk).update(is_ai=True)
    enter(world.ada, world.di, in_person=True)
    enter_room(player=world.bob, autopilot=False)
    enter(world.cy)
    mark_seen(world.cy.pk)

    run_turn_now()

    seats = Battle.objects.get().seats.all()
    assert (len(seats), [each.player for each in seats if not each.autopilot]) == (4, [world.ada])


def test_the_set_up_carries_the_campaign_onto_the_board(world):
    world.give_influence(world.cy, "Alpha")
    world.place("tech_b2", "Alpha", health_percent=50)
    world.place("mine", "Alpha", health_percent=0)
    world.place("tower_railgun", "Alpha", experience=900)
    world.place("tower_laser", "Alpha", health_percent=0)
    Devotion.objects.create(season=world.season, clan=world.blue, deity="vorrath", experience=10**6)
    for project in ("reinforced_frames", "field_logistics", "horizon_radar"):
        Research.objects.create(
            season=world.season, clan=world.blue, project=project, status="finished", officer=world.cy
        )
    Player.objects.filter(pk=world.ada.pk).update(perks=["salvager"], doctrine_style="rush", doctrine_raids=True)

    setup = invade(world, world.ada, others=[world.bob]).setup

    ada, _, *militia = setup.commanders
    assert (ada.doctrine.style, ada.doctrine.raids, ada.modifiers[0].quantity) == ("rush", True, "kill_reward")
    assert "b2" not in ada.units
    assert [("b2" in each.units, each.may_keep, each.player) for each in militia] == [(True, False, None)] * 2
    assert [modifier.quantity for modifier in militia[0].modifiers] == ["starting_gold"]
    _, lab, ruin = setup.structures
    assert (lab.unit, lab.health, lab.full_health, lab.holder, ruin.health) == ("b2", 130, 260, world.blue.pk, 0)
    (tower,) = setup.towers
    assert (tower.experience, "shrapnel" in tower.boons, tower.modifiers[0].quantity) == (900, True, "tower_range")


def test_a_turns_queries_do_not_grow_with_planets_or_waiting_players(make_world):
    def queries(planets, waiting):
        with transaction.atomic():
            names = [f"Planet {number}" for number in range(planets)]
            world = make_world(galaxy=line_galaxy(names), rules={"autohost": {"battles_per_turn": 1}})
            enter(world.ada, world.cy, *(make_player(f"p{number}") for number in range(waiting)))
            with CaptureQueriesContext(connection) as made:
                run_turn_now()
                run_due_jobs()
            assert Battle.objects.get().status == "finished"
            transaction.set_rollback(True)
        return len(made)

    # Which side wins, and where, changes a few.
    assert queries(planets=80, waiting=30) <= queries(planets=8, waiting=6) + 12
