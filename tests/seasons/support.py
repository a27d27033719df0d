import io

from django.core.management import call_command

from battles.services.seasons import start_season
from clans.models import Clan, Player
from core.jobs import run_due_jobs
from core.seasons import current_season
from planetwars.ai.board import Board
from planetwars.ai.council import Council
from planetwars.models import Strategist
from planetwars.seasons.plans import plan_season
from planetwars.seasons.services import create_planned_season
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
    council = Council(Board(world.season), fresh(clan))
    council.temperament = council.temperament.model_copy(update=traits)
    return council
