"""What the top bar shows of each player, read for all of them at once."""

from collections.abc import Collection
from typing import NamedTuple

from campaign.selectors.wallets import wallets_of
from clans.models import Player
from core.models import Season
from notifications.inbox import unread_counts


class Reader(NamedTuple):
    """By default a visitor."""

    player_id: int | None = None
    clan_id: int | None = None
    role: str = ""
    credits: int = 0
    ships: int = 0
    unread: int = 0


def read_readers(season: Season | None, player_ids: Collection[int]) -> dict[int, Reader]:
    """Without those whose account is closed."""
    players = Player.objects.filter(pk__in=player_ids, is_active=True).values_list("pk", "clan_id", "role")
    wallets, unread = wallets_of(season, player_ids) if season else {}, unread_counts(player_ids)
    return {pk: Reader(pk, clan, role, *wallets.get(pk, (0, 0)), unread.get(pk, 0)) for pk, clan, role in players}


def page_state(season: Season | None, reader: Reader) -> str:
    """What a whole page rests on. When it changes, every button and link may be another."""
    return f"{season and season.pk} {season and season.status} {reader.player_id} {reader.clan_id} {reader.role}"
