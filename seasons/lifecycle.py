"""Starting, pausing and ending a season, with its turns and battles."""

from datetime import timedelta

from battles.services.closing import conclude, lock_running_battles
from battles.services.fighting import set_timer
from battles.services.progress import store_change
from battles.services.stopped_time import delay_battle, excuse_absences, make_up_for_outage, mark_settled
from campaign import events, ledger
from campaign.models import ScheduledAttack
from campaign.selectors.attacks import turns_ahead
from campaign.services.attacks import launch_attacks, replan_attacks
from campaign.services.homes import grant_homes
from campaign.services.research import delay_research
from campaign.services.victory import organisers_verdict
from clans.models import Player
from core import clock
from core.actions.current_season import require_season
from core.actions.gate import NOT_ENDED, PREPARING, action
from core.events import record
from core.models import Season
from core.ruleset.timetable import Timetable
from seasons.turns import set_turn_timer


@action(when=PREPARING)
def start_season() -> Season:
    season = require_season()
    mark_started(season)
    set_turn_timer(season)
    return season


@action
def pause_season() -> Season:
    """Turns, research and the clocks of campaign battles stop. Practice battles go on."""
    make_up_for_outage()
    season = require_season()
    mark_paused(season)
    set_turn_timer(season)
    for battle in lock_running_battles(season):
        store_change(battle, list(battle.seats.all()), paused_at=season.paused_at)
    return season


@action(when=(Season.Status.PAUSED,))
def resume_season() -> Season:
    make_up_for_outage()  # For practice battles, which no pause stops.
    mark_settled()
    season = require_season()
    pause = mark_resumed(season)
    excuse_absences(season, pause)
    set_turn_timer(season)
    for battle in lock_running_battles(season):
        delay_battle(battle, pause)
        set_timer(battle, list(battle.seats.all()))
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


def mark_started(season: Season) -> None:
    season.status, season.started_at = Season.Status.RUNNING, clock.now()
    season.next_turn_at = season.timetable.next_after(season.started_at)
    season.save()
    ledger.open_wallets(list(Player.objects.filter(is_active=True, clan__isnull=False).values_list("pk", flat=True)))
    record(events.SEASON_STARTED, name=season.name)
    grant_homes(season)


def mark_paused(season: Season) -> None:
    season.status, season.paused_at = Season.Status.PAUSED, clock.now()
    season.save()
    record(events.SEASON_PAUSED)


def mark_resumed(season: Season) -> timedelta:
    """Returns the length of the pause. An interval goes on where it stopped; listed times stay as listed."""
    now, timetable, ahead = clock.now(), season.timetable, turns_ahead(season)
    pause = now - season.now
    ahead[season.next_turn_at or now] = 0
    season.next_turn_at = timetable.after_pause(season.next_turn_at or now, pause, now)
    season.timetable_document = timetable.ending_later(pause).model_dump(mode="json")
    season.status, season.paused_at = Season.Status.RUNNING, None
    season.save()
    replan_attacks(season, ahead, season.next_turn_at)
    season.attacks.filter(status=ScheduledAttack.Status.LAUNCHED).update(at=season.next_turn_at)
    delay_research(season, pause)
    record(events.SEASON_RESUMED)
    launch_attacks(season)
    return pause


def set_timetable(season: Season, timetable: Timetable) -> None:
    """Scheduled attacks keep their times, and so move to the next turn there is."""
    if season.under_way:
        season.next_turn_at = timetable.taking_over(season.timetable, season.next_turn_at or season.now, season.now)
    season.timetable_document = timetable.model_dump(mode="json")
    season.save()
    record(events.TIMETABLE_CHANGED)
    launch_attacks(season)
