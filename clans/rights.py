"""Who may act for a clan."""

from typing import cast

from django.http import HttpRequest
from django.utils.translation import gettext as _

from clans.models import Clan, Player
from core.actions.refusals import Forbidden, Refusal


def signed_in(request: HttpRequest) -> Player:
    """The player behind a view that requires a login."""
    return cast(Player, request.user)


def viewer(request: HttpRequest) -> Player | None:
    return signed_in(request) if request.user.is_authenticated else None


def require_clan(player: Player) -> int:
    """The id of the player's clan."""
    if player.clan_id is None:
        raise Refusal("no_clan", _("Join or found a clan first."))
    return player.clan_id


def require_officer(player: Player) -> int:
    """The id of the clan of which the player is founder or officer."""
    clan_id = require_clan(player)
    if not player.is_officer:
        raise Forbidden("not_an_officer", _("Only your clan's founder and officers can do that."))
    return clan_id


def require_founder(player: Player) -> int:
    """The id of the clan of which the player is founder."""
    clan_id = require_clan(player)
    if player.role != Player.Role.FOUNDER:
        raise Forbidden("not_the_founder", _("Only your clan's founder can do that."))
    return clan_id


def require_living(clan: Clan) -> None:
    if clan.dissolved_at:
        raise Refusal("clan_dissolved", _("%(clan)s has dissolved."), clan=clan)


def require_member(player: Player | None, clan_id: int) -> None:
    if player is None or player.clan_id != clan_id:
        raise Forbidden("not_a_member", _("That is only for the members of this clan."))


def require_in_clan(member: Player, clan_id: int) -> None:
    """For the player on whom an action falls."""
    if member.clan_id != clan_id:
        raise Refusal("not_in_clan", _("%(player)s is not in this clan."), player=member)
