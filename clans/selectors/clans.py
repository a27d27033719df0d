"""Clans and their members."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Case, Prefetch, Q, QuerySet, When

from clans.models import Clan, Player
from core.art import CLAN_COLOURS, EMBLEM_COUNT
from core.models import Season


class Look(NamedTuple):
    colour: str
    emblem: int


def living_clans() -> QuerySet[Clan]:
    return Clan.objects.filter(dissolved_at=None).order_by("name_key")


def clans_in_season(season: Season | None) -> QuerySet[Clan]:
    """The living clans, or those that saw the end of an ended season."""
    if season is None or season.ended_at is None:
        return living_clans()
    outlived = Q(dissolved_at=None) | Q(dissolved_at__gt=season.ended_at)
    return Clan.objects.filter(outlived, founded_at__lte=season.ended_at).order_by("name_key")


def roster(clan_id: int) -> list[Player]:
    """The founder, the officers and the members, each longest-serving first. It is also the line of succession."""
    return list(_by_seniority().filter(clan_id=clan_id))


def with_rosters(clans: QuerySet[Clan]) -> QuerySet[Clan]:
    """Make `clan.members.all()` the roster, at no query for each clan."""
    return clans.prefetch_related(Prefetch("members", _by_seniority()))


def fresh_look() -> Look:
    """The colour and emblem that the fewest living clans use. Past one round of colours, the pair stays new."""
    looks = list(living_clans().values_list("colour", "emblem"))
    pairs, colours, emblems = Counter(looks), Counter(c for c, _ in looks), Counter(e for _, e in looks)
    colour = min(CLAN_COLOURS, key=lambda colour: colours[colour])
    return Look(colour, min(range(EMBLEM_COUNT), key=lambda emblem: (pairs[colour, emblem], emblems[emblem])))


def _by_seniority() -> QuerySet[Player]:
    standing = Case(When(role=Player.Role.FOUNDER, then=0), When(role=Player.Role.OFFICER, then=1), default=2)
    return Player.objects.order_by(standing, "joined_clan_at", "pk")
