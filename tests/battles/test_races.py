from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest

from battles.models import Battle
from battles.services import results
from battles.services.fighting import battle_timer
from battles.services.moves import give_orders
from campaign.events import RESEARCH_FINISHED
from campaign.services.attacks import schedule_attack
from campaign.services.research import queue_research, research_timer
from core.actions import gate
from core.actions.jobs import run_due_jobs
from core.models import Event
from seasons.lifecycle import end_season
from seasons.turns import turn_timer
from tests.battles.support import decide, duel, problems
from tests.support.races import race, refusals
from tests.support.world import START, fresh

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def xp_from_a_result_applied_twice_at_once(world):
    battle = duel(world)
    decide(battle, "attacker")
    race(*[partial(results.apply_result, battle_id=battle.pk)] * 2)
    return fresh(world.ada).xp


def test_a_result_applied_twice_at_once_counts_once(world):
    assert xp_from_a_result_applied_twice_at_once(world) == 170
    assert problems(world) == []


def test_control_without_the_locks_both_runs_begin_to_apply_it(world, monkeypatch):
    monkeypatch.setattr(gate, "lock_world", lambda: None)
    monkeypatch.setattr(results, "lock_battles", lambda pks: list(Battle.objects.filter(pk__in=pks)))
    # The second pays again, unless it finds the planet already freed by the first.
    with suppress(KeyError):
        assert xp_from_a_result_applied_twice_at_once(world) == 2 * 170


def test_two_workers_step_one_battle_and_one_step_is_kept(world):
    battle = duel(world)
    race(*[partial(battle_timer.handler, battle.pk)] * 2)
    assert (fresh(battle).status, battle.log.count()) == ("finished", 1)
    assert problems(world, replays=True) == []


def test_two_workers_launch_an_attack_once(world, time):
    attack = schedule_attack(player=world.ada, planet=world.planet("Alpha"), ships=2, at=START + timedelta(seconds=120))
    time.advance(seconds=60)
    race(*[partial(turn_timer.handler, world.season.pk)] * 2)
    assert fresh(attack).status == "launched"
    assert list(world.planet("Alpha").fleets.values_list("ships", flat=True)) == [2]
    assert problems(world) == []


def test_two_workers_finish_research_once(world, time):
    world.give(world.red, credits=1000)
    run = queue_research(player=world.ada, project="deep_drilling")
    time.advance(seconds=60)
    race(*[partial(research_timer.handler, world.red.pk)] * 2)
    assert fresh(run).status == "finished"
    assert Event.objects.filter(kind=RESEARCH_FINISHED.key).count() == 1


def test_two_schedulers_play_one_turn(world, time):
    time.advance(seconds=60)
    race(*[partial(turn_timer.handler, world.season.pk)] * 2)
    assert world.season.turn == 1


def test_a_double_clicked_end_of_turn_counts_once(world):
    battle = duel(world, in_person=True)
    run_due_jobs()
    end_turn = partial(give_orders, player=world.ada, battle=battle, turn=0, orders=[], end_turn=True)
    assert refusals(race(end_turn, end_turn)) == ["stale_turn"]
    assert problems(world, replays=True) == []


def test_a_battle_that_ends_as_the_season_does_is_applied_whole_or_not_at_all(world):
    battle = duel(world)
    decide(battle, "attacker")
    race(partial(results.apply_result, battle_id=battle.pk), end_season)
    assert (fresh(battle).status, fresh(world.ada).xp) in {("finished", 170), ("called_off", 0)}
    assert problems(world) == []
