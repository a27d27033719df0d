"""Who reads a board or a thread, and so can be mentioned there."""

from clans.mentions.names import Names
from clans.models import Clan, Player
from core.models import Season


def names_on_board(season: Season | None, clan_id: int | None) -> Names:
    return Names(Player.objects.filter(clan=clan_id or 0).order_by("pk"), season)


def names_in_thread(season: Season | None, player: Player, party: Player | Clan) -> Names:
    if isinstance(party, Player):
        return Names([player, party], season)
    officers = Player.objects.filter(
        clan__in=[party.pk, player.clan_id or 0], role__in=(Player.Role.OFFICER, Player.Role.FOUNDER)
    )
    return Names(officers.order_by("pk"), season)
