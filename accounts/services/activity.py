"""When and from where a player last came. This is no change to the campaign, so it does not pass the gate."""

from datetime import datetime, timedelta

from django.utils.crypto import salted_hmac

from accounts.models import KnownAddress
from clans.models import Player
from core import clock
from core.processes.outages import unless_it_cannot_be_saved

NOTED_EVERY = timedelta(minutes=1)
VISIT_ENDS_AFTER = timedelta(minutes=30)
ADDRESSES_KEPT_FOR = timedelta(days=90)


@unless_it_cannot_be_saved()
def note_activity(player: Player, address: str, *, in_browser: bool) -> None:
    """The requests of a bot, or of a tab that updates itself, keep the player active but are no visit."""
    now = clock.now()
    if now - (player.last_visit_at if in_browser else player.last_active_at) < NOTED_EVERY:
        return
    changes: dict[str, datetime] = {"last_active_at": now}
    if in_browser:
        changes["last_visit_at"] = now
        if now - player.last_visit_at >= VISIT_ENDS_AFTER:
            changes["previous_visit_ended_at"] = player.last_visit_at
    for name, moment in changes.items():
        setattr(player, name, moment)
    if Player.objects.filter(pk=player.pk, is_active=True).update(**changes):
        note_address(player, address)


def last_visit_ended(player: Player) -> datetime:
    """When the player last did something in a browser, before the visit that is under way."""
    if clock.now() - player.last_visit_at >= VISIT_ENDS_AFTER:
        return player.last_visit_at
    return player.previous_visit_ended_at or player.date_joined


def note_address(player: Player, address: str) -> None:
    digest = salted_hmac("known address", address, algorithm="sha256").hexdigest()
    if not player.known_addresses.filter(digest=digest).update(seen_at=clock.now()):
        KnownAddress.objects.filter(seen_at__lt=clock.now() - ADDRESSES_KEPT_FOR).delete()
        KnownAddress.objects.bulk_create([KnownAddress(player=player, digest=digest)], ignore_conflicts=True)


@unless_it_cannot_be_saved()
def note_use(player: Player) -> None:
    """For a command from Discord, which has no address of the player's. It keeps them in the battle room."""
    if clock.now() - player.last_active_at >= NOTED_EVERY:
        Player.objects.filter(pk=player.pk).update(last_active_at=clock.now())
