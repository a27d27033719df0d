"""Which clan each player is in."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from clans.models import Player
from core.fast_queries.cached_sql import cached_sql


def clan_ids_by_player(player_ids: Collection[int]) -> dict[int, int | None]:
    return dict(_memberships(player_ids))


@cached_sql
def _memberships(player_ids: Collection[int]) -> QuerySet[Any, Any]:
    return Player.objects.filter(pk__in=player_ids).values_list("pk", "clan_id")
