"""Keeping an ended season's rosters."""

from clans.models import Player, SeasonMember
from core.models import Season


def keep_rosters(season: Season) -> None:
    members = Player.objects.filter(clan__isnull=False).order_by("pk")
    SeasonMember.objects.bulk_create(
        SeasonMember(season=season, player_id=player, clan_id=clan, role=role, joined_at=joined_at)
        for player, clan, role, joined_at in members.values_list("pk", "clan_id", "role", "joined_clan_at")
    )
