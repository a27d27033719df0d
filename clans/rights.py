"""Who may act for a clan."""

from typing import cast

from django.http import HttpRequest
from django.utils.translation import gettext as _

from clans.models import Player
from core.refusals import Forbidden, Refusal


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
