"""The job that moves a match on when time runs out: reminders, forfeits, confirmation and calling off."""

from datetime import datetime, timedelta

from battles.matches import events
from battles.matches.models import Match, Proposal, Report, Stage, other_side
from battles.matches.rules.silence import Proposed, side_left_waiting
from battles.matches.services.outcomes import Outcome, close_match
from battles.matches.services.progress import enter_stage, lock_match, store_match, tell_clan, tell_sides
from battles.models import Battle, Side
from battles.services.closing import announce, call_off_battle
from core import clock
from core.actions.gate import ALWAYS, action
from core.actions.jobs import job


@job("match")
def match_timer(battle_id: int) -> None:
    advance_match(battle_id=battle_id)


def set_match_timer(match: Match) -> None:
    if alarms := _alarms(match):
        match_timer.schedule(match.pk, min(alarms))
    else:
        match_timer.cancel(match.pk)


def move_on(match: Match) -> None:
    """After any change to an open match."""
    store_match(match)
    set_match_timer(match)


@action(when=ALWAYS)
def advance_match(*, battle_id: int) -> None:
    """Do what is due, if anything is. In a pause it waits, and resuming sets the timer again."""
    if not Match.objects.filter(pk=battle_id, battle__status=Battle.Status.RUNNING, battle__paused_at=None).exists():
        return
    match, now = lock_match(battle_id), clock.now()
    if any(alarm <= now for alarm in _alarms(match)):
        _follow_check_in(match, now)
        if match.deadline and now >= match.deadline:
            _time_is_up(match)
        elif match.deadline and match.remind_before and now >= match.deadline - match.remind_before:
            _remind(match)
        if match.battle.running:
            store_match(match)
    set_match_timer(match)


def start_playing(match: Match) -> None:
    enter_stage(match, Stage.TO_PLAY, match.battle.deadline + match.play_time_left)
    match.play_time_left = timedelta()
    announce(events.MATCH_READY, match.battle, match.seats)


def await_answer(match: Match) -> None:
    """A report stops the time for playing, and starts that for its answer."""
    now = clock.now()
    match.play_time_left += max(match.battle.deadline - now, timedelta())
    match.check_in = Match.CheckIn.OVER
    enter_stage(match, Stage.REPORTED, now + timedelta(minutes=match.rules.confirm_minutes))


def _alarms(match: Match) -> list[datetime]:
    if match.deadline is None:
        return []
    alarms = [match.deadline, match.deadline - (match.remind_before or timedelta())]
    if match.stage == Stage.TO_PLAY and match.check_in != Match.CheckIn.OVER:
        opens, closes = match.check_in_window or (match.deadline, clock.now())
        alarms.append(opens if match.time and match.check_in == Match.CheckIn.COMING else closes)
    return alarms


def _follow_check_in(match: Match, now: datetime) -> None:
    if match.stage != Stage.TO_PLAY or match.check_in == Match.CheckIn.OVER:
        return
    if (window := match.check_in_window) is None:
        # Giving back stopped time has struck the agreed time out.
        match.check_in = Match.CheckIn.OVER
        tell_sides(match, Side.values, events.TIME_LOST)
    elif now >= window[1]:
        match.check_in = Match.CheckIn.OVER
        if len(present := match.sides_checked_in) == 1:
            _forfeit(match, present.pop(), Report.Kind.NO_SHOW)
    elif now >= window[0] and match.check_in == Match.CheckIn.COMING:
        match.check_in = Match.CheckIn.OPEN
        tell_sides(match, Side.values, events.CHECK_IN_OPEN)


def _remind(match: Match) -> None:
    match.remind_before, kind = None, events.REMINDERS[match.stage]
    if match.stage == Stage.LINE_UP:
        for side in Side.values:
            if len(match.team(side)) < match.team_size:
                tell_clan(match, side, kind)
    else:
        report = match.report
        tell_sides(match, [other_side(report.side)] if report else Side.values, kind)


def _time_is_up(match: Match) -> None:
    manned = [side for side in Side.values if match.team(side)]
    if match.stage == Stage.REPORTED:
        assert match.report
        close_match(match, Outcome.of(match.report))
    elif len(manned) == 1 and match.battle.rules.players_line_up:
        _forfeit(match, manned[0], Report.Kind.NO_TEAM)
    elif manned and match.stage == Stage.LINE_UP:
        start_playing(match)
    elif len(manned) == len(Side) and (waiting := _side_left_waiting(match)):
        _forfeit(match, waiting, Report.Kind.NO_ANSWER)
    else:
        call_off_battle(battle=match.battle)
        match.battle.refresh_from_db()


def _side_left_waiting(match: Match) -> str | None:
    """A proposal must leave as long for its answer as a report does, or half of the match's time if that is less."""
    battle = match.battle
    notice = min(timedelta(minutes=match.rules.confirm_minutes), (battle.deadline - battle.started_at) / 2)
    proposals = [
        Proposed(each.side, each.at, each.created_at, each.status == Proposal.Status.ACCEPTED)
        for each in match.proposals.all()
    ]
    return side_left_waiting(proposals, made_by=battle.deadline - notice)


def _forfeit(match: Match, winner: str, kind: Report.Kind) -> None:
    """It waits for its answer as a report does, unless there is nobody who could dispute it."""
    report = match.reports.create(kind=kind, side=winner, winner=winner)
    loser = other_side(winner)
    if match.team(loser) or match.clan_of(loser):
        await_answer(match)
        tell_sides(match, [loser], events.FORFEITED)
    else:
        close_match(match, Outcome.of(report))
