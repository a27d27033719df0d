"""Whether a player may take a step in a match. Services and pages ask the same questions."""

from django.utils.translation import gettext as _

from battles.matches.models import Match, Report, Result, Stage
from battles.models import Battle, Side
from campaign.models import Structure
from campaign.selectors.structures import in_site_order
from clans.models import Player
from core import clock
from core.actions.refusals import Forbidden, Malformed, Refusal


def require_result(winner: str) -> None:
    if winner not in Result.values:
        raise Malformed("unknown_side", _("The winner is the attacker or the defender, or it is a draw."))


def require_stage(match: Match, *stages: str) -> None:
    if match.stage in stages:
        return
    if match.stage == Stage.CLOSED:
        raise Refusal("battle_over", _("The battle is over."))
    sentences = {
        Stage.LINE_UP.value: _("The teams are still lining up."),
        Stage.TO_PLAY.value: _("No result has been reported yet."),
        Stage.REPORTED.value: _("A result has been reported, and waits for the other side's answer."),
        Stage.DISPUTED.value: _("The match is disputed, and waits for a referee."),
    }
    raise Refusal("wrong_stage", sentences[match.stage])


def require_in_time(match: Match) -> None:
    """The timer may come a moment late, and that gains nobody time."""
    if match.deadline and (match.battle.paused_at or clock.now()) >= match.deadline:
        raise Refusal("past_deadline", _("The battle's deadline has passed."))


def require_player(match: Match, player: Player) -> str:
    """The side on which the player plays."""
    if side := match.side_of(player):
        return side
    raise Forbidden("not_in_match", _("Only the players of this match can do that."))


def spoken_for(match: Match, player: Player) -> str | None:
    """The player's side. For a side that has no players, any member of its clan speaks."""
    unmanned = (side for side in Side.values if not match.team(side))
    own = (side for side in unmanned if player.clan_id is not None and player.clan_id == match.clan_of(side))
    return match.side_of(player) or next(own, None)


def require_voice(match: Match, player: Player) -> str:
    return spoken_for(match, player) or require_player(match, player)


def check_arranging(match: Match, player: Player) -> str:
    """Proposing and accepting times. Returns the player's side."""
    side = require_player(match, player)
    require_stage(match, Stage.TO_PLAY)
    require_in_time(match)
    return side


def check_checking_in(match: Match, player: Player) -> None:
    require_player(match, player)
    require_stage(match, Stage.TO_PLAY)
    if (window := match.check_in_window) is None:
        raise Refusal("no_agreed_time", _("No time has been agreed, so there is nothing to check in for."))
    if not window[0] <= clock.now() < window[1]:
        message = _("Check-in is open from %(minutes)s minutes before the agreed time until %(minutes)s after it.")
        raise Refusal("check_in_closed", message, minutes=match.rules.check_in_minutes)


def check_asking_for_time(match: Match, player: Player) -> str:
    side = require_voice(match, player)
    require_stage(match, Stage.LINE_UP, Stage.TO_PLAY, Stage.REPORTED)
    require_in_time(match)
    if match.extended:
        raise Refusal("already_extended", _("The sides have extended this match once. Only a referee can again."))
    return side


def check_answering(match: Match, player: Player) -> Report:
    """Confirming or disputing. Returns the report to be answered."""
    side = require_voice(match, player)
    require_stage(match, Stage.REPORTED)
    report = match.report
    assert report
    if report.side == side:
        raise Forbidden("own_report", _("Only the other side can answer this report."))
    return report


def reportable_structures(battle: Battle) -> list[Structure]:
    """What may be named as destroyed: what stands, and what the present result destroyed.

    The defences are in orbit, and fall to the invasion itself.
    """
    if not battle.rules.structures.enabled:
        return []
    fallen = (battle.outcome or {}).get("destroyed", [])
    on_sites = Structure.objects.filter(planet=battle.planet_id or 0, site__isnull=False)
    return in_site_order(each for each in on_sites if each.working or each.pk in fallen)
