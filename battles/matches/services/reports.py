"""Reporting a result, and the other side's answer to it."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from battles.matches import events
from battles.matches.models import Match, Report, Ruling, Stage, other_side
from battles.matches.selectors import checks
from battles.matches.selectors.referees import is_party, is_referee, referees_for, require_impartial, require_referee
from battles.matches.services.deadlines import await_answer, move_on
from battles.matches.services.evidence import NO_EVIDENCE, Evidence, file_report, require_reason
from battles.matches.services.line_ups import free_lost_places
from battles.matches.services.outcomes import Outcome, checked_outcome, close_match
from battles.matches.services.progress import enter_stage, lock_match, tell_sides
from battles.models import Battle, Side
from battles.services.closing import announce, end_if_won
from clans.models import Player
from core import clock
from core.actions.current_season import require_season
from core.actions.gate import ALWAYS, action, require_state
from core.actions.refusals import Refusal
from core.admin.log import log_deed
from core.events import record


def require_reporter(player: Player, battle: Battle) -> None:
    """A first look, before the work of reading a report."""
    if not (battle.refereed and battle.rules.players_report):
        require_referee(player)
    elif not is_referee(player):
        checks.require_player(battle.match, player)


@action(when=ALWAYS)
def report_result(
    *,
    player: Player,
    battle: Battle,
    winner: str,
    destroyed: Collection[int] | None = None,
    evidence: Evidence = NO_EVIDENCE,
    logged: bool = False,
) -> Battle:
    """A player's report, or a referee's, which needs no confirmation. The same report again changes nothing.

    `destroyed` holds structures' ids; None agrees with the other side's. `logged` says that the caller writes the Log.
    """
    require_reporter(player, battle)
    checks.require_result(winner)
    match = lock_match(battle.pk)
    side = match.side_of(player) if match.battle.rules.players_report else None
    if side is None:
        require_impartial(match, player)
    if outcome := outcome_if_new(match, winner, destroyed):
        if side:
            _report_as_player(match, player, side, outcome, evidence, agreeing=destroyed is None)
        else:
            _report_as_referee(match, player, outcome, evidence, logged=logged)
    return match.battle


def outcome_if_new(match: Match, winner: str, destroyed: Collection[int] | None) -> Outcome | None:
    """What a report says, if the match can take one. None if that is the result which it has."""
    if match.result:
        applied = match.battle.outcome["destroyed"]
        if winner != match.result or sorted(set(applied if destroyed is None else destroyed)) != applied:
            raise Refusal("already_reported", _("Another result has already been reported for this battle."))
        return None
    checks.require_stage(match, Stage.TO_PLAY, Stage.REPORTED, Stage.DISPUTED)
    require_state(require_season())
    checks.require_in_time(match)
    return checked_outcome(match, winner, destroyed or ())


@action(when=ALWAYS)
def confirm_report(*, player: Player, battle: Battle, report_id: int | None = None) -> None:
    """Agree with the other side's story. In a dispute that is giving way. `report_id` is the story that was shown."""
    match = lock_match(battle.pk)
    side = checks.require_voice(match, player)
    stories = list(match.reports.filter(withdrawn=False))
    theirs = next((story for story in stories if story.side == other_side(side)), None)
    if report_id not in (None, theirs and theirs.pk):
        raise Refusal("report_changed", _("That report has been withdrawn. Look at the match again."))
    if match.result and theirs and theirs.winner == match.result:
        return
    if match.stage != Stage.DISPUTED:
        checks.check_answering(match, player)
    require_state(require_season())
    assert theirs
    match.reports.filter(side=side).update(withdrawn=True)
    if theirs.winner:
        close_match(match, Outcome.of(theirs))
    else:
        _reopen(match)


@action
def dispute_report(*, player: Player, battle: Battle, reason: str, evidence: Evidence = NO_EVIDENCE) -> None:
    match = lock_match(battle.pk)
    side = other_side(checks.check_answering(match, player).side)
    checks.require_in_time(match)
    file_report(match, Report.Kind.DISPUTE, replace(evidence, note=require_reason(reason)), player=player, side=side)
    _await_ruling(match, player)


def _report_as_referee(match: Match, referee: Player, outcome: Outcome, evidence: Evidence, *, logged: bool) -> None:
    if match.stage == Stage.DISPUTED:
        raise Refusal("needs_ruling", _("This match is disputed, so it needs a ruling with a reason."))
    match.reports.update(withdrawn=True)
    file_report(match, Report.Kind.REFEREE, evidence, player=referee, **outcome.document)
    if not logged:
        details = f"winner={outcome.winner}"
        log_deed(referee, gettext_lazy("Report the result"), about=match.battle, details=details)
    if is_party(match, referee):
        Ruling.objects.create(match=match, referee=referee, winner=outcome.winner, own_match=True)
        announce(events.RULED_ON_OWN, match.battle, match.seats, referee=referee)
    close_match(match, outcome, referee)


def _report_as_player(
    match: Match, player: Player, side: str, outcome: Outcome, evidence: Evidence, *, agreeing: bool
) -> None:
    stories = {story.side: story for story in match.reports.filter(withdrawn=False)}
    ours, theirs = stories.get(side), stories.get(other_side(side))
    agreed = theirs and theirs.winner == outcome.winner and (agreeing or theirs.destroyed == outcome.destroyed)
    # Attackers who could name ruins unchecked would lose a match to raze the planet.
    conceded = outcome.winner == other_side(side) and not (side == Side.ATTACKER and outcome.destroyed)
    conceded = conceded and not (theirs and theirs.winner == outcome.winner)
    if ours and not (agreed or conceded):
        if (ours.winner, ours.destroyed) != (outcome.winner, outcome.destroyed):
            raise Refusal("already_reported", _("Your side has already told its story. It can only give way."))
        return
    match.reports.filter(side=side).update(withdrawn=True)
    file_report(match, Report.Kind.PLAYER, evidence, player=player, side=side, **outcome.document)
    if theirs and agreed:
        close_match(match, Outcome.of(theirs))
    elif conceded:
        match.reports.filter(side=other_side(side)).update(withdrawn=True)
        close_match(match, outcome)
    elif theirs:
        _await_ruling(match, player)
    else:
        await_answer(match)
        tell_sides(match, [other_side(side)], events.REPORTED, player=player)
        move_on(match)


def _await_ruling(match: Match, player: Player) -> None:
    enter_stage(match, Stage.DISPUTED, match.battle.deadline)
    tell_sides(match, Side.values, events.DISPUTED, player=player)
    for referee in referees_for(match):
        if not match.side_of(referee):
            record(events.DISPUTED, to_player=referee.pk, battle=match.battle)
    move_on(match)


def _reopen(match: Match) -> None:
    """The dispute named no result, so the match has the time that it had left, and at least that of an answer."""
    match.reports.update(withdrawn=True)
    left = max(match.play_time_left, timedelta(minutes=match.rules.confirm_minutes))
    enter_stage(match, Stage.TO_PLAY, clock.now() + left)
    match.play_time_left = timedelta()
    if match.check_in_window and clock.now() < match.check_in_window[0]:
        match.check_in = Match.CheckIn.COMING
    free_lost_places(match)
    tell_sides(match, Side.values, events.REOPENED)
    move_on(match)
    end_if_won(require_season())
