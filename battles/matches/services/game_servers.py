"""Tokens for game servers, and the results that they report."""

import hashlib
import secrets
from collections.abc import Collection

from django.utils.translation import gettext as _

from battles.matches.models import GameServer, Match, Report
from battles.matches.selectors.announcements import name_in_game
from battles.matches.services.evidence import NO_EVIDENCE, Evidence, file_report
from battles.matches.services.outcomes import close_match
from battles.matches.services.progress import lock_match
from battles.matches.services.reports import outcome_if_new
from battles.models import Battle
from core.actions.current_season import require_season
from core.actions.gate import ALWAYS, NOT_ENDED, action
from core.actions.refusals import Forbidden, Refusal
from core.text.names import name_key

# A player's token has only letters and digits.
TOKEN_PREFIX = "server_"


@action(when=NOT_ENDED)
def issue_server_token(*, name: str) -> tuple[GameServer, str]:
    """For the current season. The token cannot be shown again."""
    season = require_season()
    if not season.rules.fought_elsewhere:
        raise Refusal("not_refereed", _("This season's battles are fought on the site."))
    token = TOKEN_PREFIX + secrets.token_hex(32)
    return GameServer.objects.create(season=season, name=name, digest=_digest(token.encode())), token


@action(when=ALWAYS)
def revoke_server_token(*, server_id: int) -> None:
    GameServer.objects.filter(pk=server_id).update(revoked=True)


def server_with_token(token: bytes) -> GameServer | None:
    return GameServer.objects.filter(digest=_digest(token), revoked=False).first()


@action(when=ALWAYS)
def report_from_server(
    *,
    server: GameServer,
    battle: Battle,
    winner: str | None = None,
    winners: Collection[str] = (),
    destroyed: Collection[int] | None = None,
    evidence: Evidence = NO_EVIDENCE,
) -> None:
    """It needs no confirmation, and settles a dispute. `winners` are names in the game, of one side's players."""
    if server.revoked:
        raise Forbidden("token_revoked", _("Invalid token."))
    match = lock_match(battle.pk)
    if winners:
        side = _side_of_names(match, winners)
        if winner not in (None, side):
            raise Refusal("winners_differ", _("The winners that are named are not on the winning side."))
        winner = side
    assert winner
    if outcome := outcome_if_new(match, winner, destroyed):
        match.reports.update(withdrawn=True)
        file_report(match, Report.Kind.SERVER, evidence, **outcome.document)
        close_match(match, outcome)


def _side_of_names(match: Match, names: Collection[str]) -> str:
    sides: set[str] = set()
    for name in names:
        found = {seat.side for seat in match.seats if name_key(name_in_game(seat.player)) == name_key(name)}
        if not found:
            raise Refusal("unknown_winner", _("Nobody in this match is called %(name)s in the game."), name=name)
        sides |= found
    if len(sides) > 1:
        raise Refusal("winners_differ", _("Those names are on both sides. Name the winning side instead."))
    return sides.pop()


def _digest(token: bytes) -> str:
    return hashlib.sha256(token).hexdigest()
