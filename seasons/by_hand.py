"""A turn from the command line, which may be the site's only process."""

from django.conf import settings

from battles.services.fighting import battle_timer
from campaign.services.research import research_timer
from core import clock
from core.actions import jobs
from core.models import Job, Season
from core.processes.locks import LockTaken, server_lock
from core.processes.status import SILENCE_ALLOWED, scheduler_silence
from seasons.ai.schedule import answer_timer, play_timer
from seasons.turns import run_turn_now

# Not the turn's own timer, which would add a second turn, nor deliveries, which may wait for a server.
_CHORES = [kind.key for kind in (battle_timer, research_timer, play_timer, answer_timer)]


def turn_by_hand() -> Season:
    """Run a turn. If no server does it, also fight the battles and let the AI clans play."""
    if _server_is_running():
        return run_turn_now()
    jobs.send_to_workers(False)
    _do_chores()
    season = run_turn_now()
    _do_chores()
    return season


def _server_is_running() -> bool:
    if not settings.EMBEDDED:
        silence = scheduler_silence()
        return silence is not None and silence < SILENCE_ALLOWED
    try:
        with server_lock(wait_seconds=0):
            return False
    except LockTaken:
        return True


def _do_chores() -> None:
    chores = Job.objects.filter(kind__in=_CHORES, set_aside=False).order_by("due_at", "pk")
    chores.update(leased_until=None, running=False)  # Whoever held a lease is gone.
    # A job that fails gets a lease until its next attempt, and so is left to a later run.
    while chore := chores.filter(due_at__lte=clock.now(), leased_until=None).first():
        jobs.run(chore.pk)
