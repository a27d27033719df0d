"""Agreeing on a time, checking in for it, and extending a deadline."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from battles.matches import events
from battles.matches.models import Match, Proposal, Stage, other_side
from battles.matches.selectors.checks import (
    check_arranging,
    check_asking_for_time,
    check_checking_in,
    require_stage,
    spoken_for,
)
from battles.matches.selectors.referees import is_referee, require_impartial
from battles.matches.services.deadlines import move_on
from battles.matches.services.progress import lock_match, set_deadline, tell_sides
from battles.models import Battle, Side
from battles.services.closing import announce
from clans.models import Player
from core import clock
from core.actions.current_season import require_season
from core.actions.gate import UNDER_WAY, action, require_state
from core.actions.refusals import Forbidden, Malformed, Missing, Refusal
from core.admin.log import log_deed
from core.ruleset.matches import MINUTES_IN_A_YEAR

MOST_OPEN_PROPOSALS = 10


@action
def propose_time(*, player: Player, battle: Battle, at: datetime) -> Proposal:
    """The same time again changes nothing."""
    match = lock_match(battle.pk)
    side = check_arranging(match, player)
    _require_playable(match, at)
    own = [proposal for proposal in match.proposals.filter(side=side) if proposal.is_open]
    if same := next((proposal for proposal in own if proposal.at == at), None):
        return same
    if len(own) >= MOST_OPEN_PROPOSALS:
        raise Refusal("too_many_times", _("A side can propose %(most)s times at once."), most=MOST_OPEN_PROPOSALS)
    proposal = match.proposals.create(player=player, side=side, at=at)
    tell_sides(match, [other_side(side)], events.TIME_PROPOSED, player=player)
    move_on(match)
    return proposal


@action
def accept_time(*, player: Player, battle: Battle, proposal_id: int) -> None:
    """It replaces a time that was agreed before."""
    match = lock_match(battle.pk)
    side = check_arranging(match, player)
    proposal = match.proposals.filter(pk=proposal_id).first()
    if proposal is None:
        raise Missing("not_found", _("This match has no such proposal."))
    if proposal.side == side:
        raise Forbidden("own_proposal", _("Only the other side can accept this time."))
    if proposal.status == Proposal.Status.ACCEPTED and proposal.at == match.time:
        return
    if proposal.status != Proposal.Status.OPEN:
        raise Refusal("proposal_closed", _("That proposal is no longer open."))
    _require_playable(match, proposal.at)
    match.proposals.filter(status=Proposal.Status.OPEN).update(status=Proposal.Status.PASSED_OVER)
    match.proposals.filter(pk=proposal.pk).update(status=Proposal.Status.ACCEPTED)
    match.time, match.check_in, match.checked_in = proposal.at, Match.CheckIn.COMING, []
    announce(events.TIME_AGREED, match.battle, match.seats)
    move_on(match)


@action
def check_in(*, player: Player, battle: Battle) -> None:
    match = lock_match(battle.pk)
    check_checking_in(match, player)
    if player.pk not in match.checked_in:
        match.checked_in.append(player.pk)
        move_on(match)


@action(when=UNDER_WAY)
def extend_deadline(*, player: Player, battle: Battle, minutes: int) -> bool:
    """A referee extends it at once. A side asks, and False says that the other has yet to ask for the same."""
    if not 1 <= minutes <= MINUTES_IN_A_YEAR:
        raise Malformed("invalid_minutes", _("An extension is from a minute to a year long."))
    match = lock_match(battle.pk)
    if is_referee(player) and not spoken_for(match, player):
        require_impartial(match, player)
        require_stage(match, Stage.LINE_UP, Stage.TO_PLAY, Stage.REPORTED)
        log_deed(player, gettext_lazy("Extend the deadline"), about=match.battle, details=f"minutes={minutes}")
    elif not _both_ask(match, player, minutes):
        move_on(match)
        return False
    set_deadline(match, match.battle.deadline + timedelta(minutes=minutes))
    tell_sides(match, Side.values, events.EXTENDED)
    move_on(match)
    return True


def _both_ask(match: Match, player: Player, minutes: int) -> bool:
    side = check_asking_for_time(match, player)
    require_state(require_season())
    if minutes > (most := match.rules.extension_minutes):
        raise Refusal("extension_too_long", _("The sides can add at most %(most)s minutes."), most=most)
    if (match.extension_side, match.extension_minutes) == (other_side(side), minutes):
        match.extended, match.extension_side, match.extension_minutes = True, "", 0
    elif (match.extension_side, match.extension_minutes) != (side, minutes):
        match.extension_side, match.extension_minutes = side, minutes
        tell_sides(match, [other_side(side)], events.EXTENSION_ASKED, player=player)
    return match.extended


def _require_playable(match: Match, at: datetime) -> None:
    if at <= clock.now():
        raise Refusal("time_passed", _("That time has passed."))
    if at > match.latest_time:
        raise Refusal("after_deadline", _("That is too late for the match's deadline. Ask for more time first."))
