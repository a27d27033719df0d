"""The campaign's turn."""

from battles import events
from battles.models import Battle, Seat
from battles.services.autohost import start_battles
from battles.services.closing import end_if_won
from battles.services.stopped_time import make_up_for_outage
from campaign.services.attacks import launch_attacks
from campaign.services.captures import release_lapsed_captures
from campaign.services.economy import pay_income
from campaign.services.fleets import gain_idle_ships, return_stranded_ships
from campaign.services.shadow import recast_galaxy
from campaign.services.treaties import apply_notices
from core import clock
from core.actions.current_season import current_season, require_season
from core.actions.gate import ALWAYS, action
from core.actions.jobs import job
from core.events import record
from core.models import Season
from seasons.work_ahead import WorkAhead, work_ahead


def run_turn_now() -> Season:
    """An extra turn, which leaves the timetable alone. If a turn is overdue, this is that turn."""
    return _run_extra_turn(ahead=work_ahead())


@job("turn")
def turn_timer(season_id: int) -> None:
    _run_due_turn(season_id=season_id, ahead=work_ahead())


def set_turn_timer(season: Season) -> None:
    """For the next turn, or for an end date that comes before it."""
    if season.status == Season.Status.RUNNING and season.next_turn_at:
        turn_timer.schedule(season.pk, min(season.next_turn_at, season.timetable.ends_at or season.next_turn_at))
    else:
        turn_timer.cancel(season.pk)


@action
def _run_extra_turn(*, ahead: WorkAhead | None) -> Season:
    season = require_season()
    _play_turn(season, ahead)
    set_turn_timer(season)
    return season


@action(when=ALWAYS)
def _run_due_turn(*, season_id: int, ahead: WorkAhead | None) -> None:
    """The due time is read under the gate and moved on with the turn, so a second run finds nothing to do."""
    season = current_season()
    if season is None or season.pk != season_id or season.status != Season.Status.RUNNING:
        return
    make_up_for_outage()
    now, ends_at = clock.now(), season.timetable.ends_at
    if season.next_turn_at and season.next_turn_at <= min(now, ends_at or now):
        _play_turn(season, ahead)
    elif ends_at and ends_at <= now:
        end_if_won(season)
    set_turn_timer(season)


def _play_turn(season: Season, ahead: WorkAhead | None) -> None:
    ahead = ahead if ahead and ahead.is_for(season) else None
    now = clock.now()
    season.turn += 1
    season.next_turn_at = season.timetable.following(season.next_turn_at or now, now)
    season.save(update_fields=["turn", "next_turn_at"])

    apply_notices(season)
    release_lapsed_captures(season)
    recast_galaxy(season, survey=ahead.survey if ahead else None)
    return_stranded_ships(season)
    start_battles(season, ahead.battles if ahead else None)
    pay_income(season)
    gain_idle_ships(
        season, Seat.objects.filter(battle__season=season, battle__status=Battle.Status.RUNNING).values("player")
    )
    launch_attacks(season)
    record(events.TURN_ENDED, turn=season.turn)
    end_if_won(season)
