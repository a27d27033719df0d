"""Who may decide a match."""

from django.db.models import Q
from django.utils.translation import gettext as _

from battles.matches.models import Match
from clans.models import Player
from core.actions.refusals import Forbidden

REFEREE_PERMISSION = "battles.report_battle"


def is_referee(player: Player | None) -> bool:
    return player is not None and player.has_perm(REFEREE_PERMISSION)


def require_referee(player: Player) -> None:
    if not is_referee(player):
        raise Forbidden("not_a_referee", _("Only a referee can report a result."))


def is_party(match: Match, player: Player) -> bool:
    """The player or their clan is in the match."""
    battle = match.battle
    clans = {battle.attacking_clan_id, battle.controlling_clan_id, *(seat.clan_id for seat in match.seats)} - {None}
    return player.clan_id in clans or player.pk in {*match.senders, *(seat.player_id for seat in match.seats)}


def require_impartial(match: Match, player: Player) -> None:
    if is_party(match, player) and not player.is_superuser:
        raise Forbidden("own_match", _("You or your clan are in this match, so another referee must decide it."))


def require_right_to_rule(player: Player) -> None:
    if not is_referee(player):
        raise Forbidden("not_a_referee", _("Only a referee can rule on a match."))


def check_referee(match: Match, player: Player) -> None:
    require_right_to_rule(player)
    require_impartial(match, player)


def referees_for(match: Match) -> list[Player]:
    """The referees who are no party to it. If there is none, the superusers."""
    codename = REFEREE_PERMISSION.partition(".")[2]
    allowed = Q(is_superuser=True) | Q(user_permissions__codename=codename) | Q(groups__permissions__codename=codename)
    referees = list(Player.objects.filter(allowed, is_active=True).distinct().order_by("pk"))
    return [it for it in referees if not is_party(match, it)] or [it for it in referees if it.is_superuser]
