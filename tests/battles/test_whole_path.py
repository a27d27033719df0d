from battles.models import Battle
from core.actions.jobs import run_due_jobs
from seasons.turns import run_turn_now
from tests.battles.support import duel, enter, problems
from tests.support.world import fresh


def test_a_battle_on_autopilot_takes_one_step_and_pays_its_winner(world):
    battle = duel(world)

    assert run_due_jobs() == 1

    battle = fresh(battle)
    assert (battle.status, battle.log.count(), battle.snapshot) == ("finished", 1, None)
    assert battle.seats.get(side=battle.winner).influence > 0
    assert problems(world, replays=True) == []


def test_insurgents_keep_a_season_without_ships_going(world):
    enter(world.ada, world.bob, world.cy, world.di, world.merc)
    for _ in range(3):
        run_turn_now()
        run_due_jobs()

    assert Battle.objects.filter(status="finished", kind="insurgency").count() == 3
    assert problems(world, replays=True) == []
