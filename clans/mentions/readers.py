"""Who reads a board or a thread, and so can be mentioned there."""

from django.db.models import QuerySet

from clans.mentions.names import Names
from clans.models import Clan, Player
from core.models import Season


def names_on_board(season: Season | None, clan_id: int | None) -> Names:
    return Names(Player.objects.filter(clan=clan_id or 0).order_by("pk"), season)


def names_in_thread(season: Season | None, player: Player, party: Player | Clan) -> Names:
    return Names([player, party] if isinstance(party, Player) else officers_in_thread(player, party), season)


def officers_in_thread(player: Player, other: Clan) -> QuerySet[Player]:
    return Player.objects.filter(clan__in=[other.pk, player.clan_id or 0], role__in=Player.OFFICER_ROLES).order_by("pk")
