"""Which Discord account signs in as which player."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from clans.accounts.services.passwords import require_not_guest
from clans.models import Player
from core.refusals import Refusal


def require_unconnected(discord_id: str) -> None:
    if Player.objects.filter(discord_id=discord_id).exists():
        raise _taken()


def connect_discord(*, player: Player, discord_id: str) -> None:
    require_not_guest(player)
    try:
        with transaction.atomic():
            Player.objects.filter(pk=player.pk, is_active=True).update(discord_id=discord_id)
    except IntegrityError:
        raise _taken() from None


def check_disconnect(player: Player) -> None:
    if not player.has_usable_password():
        raise Refusal("no_password", _("Set a password first, or you could not sign in again."))


def disconnect_discord(*, player: Player) -> None:
    check_disconnect(player)
    Player.objects.filter(pk=player.pk).update(discord_id="")


def _taken() -> Refusal:
    return Refusal("discord_taken", _("That Discord account already belongs to a player here."))
