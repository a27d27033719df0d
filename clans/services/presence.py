"""Whether a player has the site open. This is no change to the campaign, so it does not pass the gate."""

from datetime import datetime, timedelta

from clans.models import Player
from core import clock
from core.processes.outages import unless_it_cannot_be_saved

# An open socket reports about every 30 seconds.
PRESENT_FOR = timedelta(seconds=75)


@unless_it_cannot_be_saved()
def mark_seen(*player_ids: int) -> None:
    Player.objects.filter(pk__in=player_ids).update(last_seen_at=clock.now())


def present_since() -> datetime:
    return clock.now() - PRESENT_FOR


def is_present(player: Player) -> bool:
    return player.last_seen_at is not None and player.last_seen_at > present_since()
