"""What a match waits for, as one reader should hear it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.matches.models import Match, Stage
from battles.matches.selectors.checks import check_checking_in, spoken_for
from battles.models import Side
from clans.models import Player
from core import clock
from core.actions.refusals import refusal_of


class Step(NamedTuple):
    text: str
    # It is the reader who must act.
    mine: bool = False


def next_step(match: Match, player: Player | None) -> Step:
    """For an open match. It makes no query if the match's seats, reports and proposals are loaded."""
    side = spoken_for(match, player) if player else None
    if match.stage == Stage.LINE_UP:
        return _lining_up(match, player)
    if match.stage == Stage.DISPUTED:
        return Step(_("The sides disagree. A referee will rule, unless one of them gives way."))
    if report := match.report:
        if side and side != report.side:
            return Step(_("Confirm the result, or dispute it."), mine=True)
        return Step(_("The other side can confirm or dispute the result. Until then nothing changes on the map."))
    if player and side and match.side_of(player):
        return _playing(match, player, side)
    if side:
        return Step(_("Your side has no players. Sign up."), mine=True)
    return Step(_("The match is waiting to be played."))


def _lining_up(match: Match, player: Player | None) -> Step:
    short = {match.clan_of(side) for side in Side.values if len(match.team(side)) < match.team_size}
    if player and player.clan_id and player.clan_id in short and not match.side_of(player):
        return Step(_("Your clan needs players. Sign up."), mine=True)
    return Step(_("The sides are signing up their players."))


def _playing(match: Match, player: Player, side: str) -> Step:
    if not refusal_of(check_checking_in, match, player) and player.pk not in match.checked_in:
        return Step(_("Check in now."), mine=True)
    proposing = {proposal.side for proposal in match.proposals.all() if proposal.is_open}
    if proposing - {side}:
        return Step(_("Accept a proposed time, or propose another."), mine=True)
    if match.time and match.time > clock.now():
        return Step(_("A time is agreed. Check in here when it comes."))
    if proposing:
        return Step(_("The other side has yet to answer your proposal."))
    if not match.battle.rules.players_report:
        return Step(_("Play the match. A referee reports its result."), mine=not match.time)
    if match.time:
        return Step(_("Play the match, and report its result."), mine=True)
    return Step(_("Propose a time, or just play and report the result."), mine=True)
