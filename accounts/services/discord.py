"""Which Discord account signs in as which player."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.services.passwords import require_not_guest
from clans.models import Player
from core.actions.refusals import Refusal


@contextmanager
def claiming_discord() -> Iterator[None]:
    """A transaction that stores a Discord id, which the unique index grants to one player only."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Refusal("discord_taken", _("That Discord account already belongs to a player here.")) from None


def connect_discord(*, player: Player, discord_id: str) -> None:
    require_not_guest(player)
    with claiming_discord():
        Player.objects.filter(pk=player.pk, is_active=True).update(discord_id=discord_id)


def check_disconnect(player: Player) -> None:
    if not player.has_usable_password():
        raise Refusal("no_password", _("Set a password first, or you could not sign in again."))


def disconnect_discord(*, player: Player) -> None:
    check_disconnect(player)
    Player.objects.filter(pk=player.pk).update(discord_id="")
