"""Starting, pausing and ending a season, with its turns and battles."""

from datetime import datetime

from battles.services.closing import conclude, lock_running_battles
from battles.services.fighting import set_timer
from battles.services.progress import store_change
from battles.services.turns import set_turn_timer
from campaign.services.seasons import mark_paused, mark_resumed, mark_started, set_timetable
from campaign.services.victory import organisers_verdict
from core.gate import NOT_ENDED, PREPARING, action
from core.models import Season
from core.seasons import require_season
from core.timetable import Timetable


@action(when=PREPARING)
def start_season() -> Season:
    season = require_season()
    mark_started(season)
    set_turn_timer(season)
    return season


@action
def pause_season() -> Season:
    """Turns, research and the clocks of campaign battles stop. Practice battles go on."""
    season = require_season()
    mark_paused(season)
    set_turn_timer(season)
    for battle in lock_running_battles(season):
        store_change(battle, list(battle.seats.all()), paused_at=season.paused_at)
    return season


@action(when=(Season.Status.PAUSED,))
def resume_season() -> Season:
    season = require_season()
    pause = mark_resumed(season)
    set_turn_timer(season)
    for battle in lock_running_battles(season):
        seats = list(battle.seats.all())
        clocks = {who: (datetime.fromisoformat(end) + pause).isoformat() for who, end in battle.clocks.items()}
        store_change(battle, seats, paused_at=None, deadline=battle.deadline + pause, clocks=clocks)
        set_timer(battle, seats)
    return season


@action(when=NOT_ENDED)
def end_season() -> Season:
    season = require_season()
    conclude(season, organisers_verdict(season))
    set_turn_timer(season)
    return season


@action(when=NOT_ENDED)
def change_timetable(*, timetable: Timetable) -> Season:
    season = require_season()
    set_timetable(season, timetable)
    set_turn_timer(season)
    return season
