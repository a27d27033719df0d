import io

from django.core.management import call_command

from clans.models import Clan, Player
from core.actions.current_season import current_season
from core.actions.jobs import run_due_jobs
from seasons.ai.ai_clan import AiClan
from seasons.ai.board import Board
from seasons.creation import create_planned_season
from seasons.lifecycle import start_season
from seasons.models import Strategist
from seasons.plans import plan_season
from tests.support.world import fresh


def command(*words):
    output = io.StringIO()
    call_command(*map(str, words), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def create(**choices):
    return create_planned_season(plan=plan_season(**{"seed": 1, "planets": 10} | choices))


def begin(**choices):
    create(**choices)
    return start_season()


def play_turns(time, turns):
    for _ in range(turns):
        run_due_jobs()
        time.time = current_season().next_turn_at
        run_due_jobs()


def hand_to_ai(world, clan, temperament):
    """Have the AI lead one of the test world's clans."""
    Clan.objects.filter(pk=clan.pk).update(temperament=temperament)
    Player.objects.filter(clan=clan).update(is_ai=True)
    Strategist.objects.create(season=world.season, clan=clan)


def council_of(world, clan, **traits):
    """A council with a fresh view of the world, and with some of its temperament's numbers replaced."""
    ai_clan = AiClan(Board(world.season), fresh(clan))
    ai_clan.temperament = ai_clan.temperament.model_copy(update=traits)
    return ai_clan
