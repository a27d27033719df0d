"""When AI clans play: once a turn, as soon as its battles are over, and at once when they get an offer."""

from datetime import timedelta

from battles.events import BATTLE_RESULTS, TURN_ENDED
from campaign.events import SEASON_RESUMED, SEASON_STARTED
from campaign.models import Planet
from clans.events import TREATY_OFFERED
from core import clock
from core.actions.current_season import current_season
from core.actions.jobs import job
from core.events.writing import Recorded
from core.models import Season
from seasons.ai.play import answer_all_offers, play_ai_clans, strategists

# They wait no longer than this, or half the time to the next turn, for battles that people fight in person.
PATIENCE = timedelta(minutes=10)

_OPENINGS = {kind.key for kind in (SEASON_STARTED, SEASON_RESUMED, TURN_ENDED)}
_RESULTS = {kind.key for kind in BATTLE_RESULTS}
_OFFERS = {kind.key for kind in (TREATY_OFFERED, SEASON_RESUMED)}


@job("ai_clans", lease_seconds=60)
def play_timer(season_id: int) -> None:
    play_ai_clans()


@job("ai_answers")
def answer_timer(season_id: int) -> None:
    answer_all_offers()


def follow_events(batch: list[Recorded]) -> None:
    kinds = {recorded.event.kind for recorded in batch}
    season = current_season()
    if season is None or season.status != Season.Status.RUNNING:
        return
    if kinds & _OFFERS and strategists(season).exists():
        answer_timer.schedule(season.pk)
    if kinds.isdisjoint(_OPENINGS | _RESULTS):
        return
    fighting = Planet.objects.filter(season=season, battle_id__isnull=False).exists()
    if fighting and kinds.isdisjoint(_OPENINGS):
        return
    if strategists(season).filter(next_turn__lte=season.turn).exists():
        now = clock.now()
        wait = min(PATIENCE, ((season.next_turn_at or now) - now) / 2) if fighting else timedelta()
        play_timer.schedule(season.pk, now + wait)
