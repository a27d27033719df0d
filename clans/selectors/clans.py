"""Clans and their members."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Case, Prefetch, Q, QuerySet, When

from clans.models import Clan, Player, SeasonMember
from core.art import CLAN_COLOURS, EMBLEM_COUNT
from core.models import Season

_STANDING = Case(When(role=Player.Role.FOUNDER, then=0), When(role=Player.Role.OFFICER, then=1), default=2)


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


def with_rosters(clans: QuerySet[Clan], season: Season | None = None) -> QuerySet[Clan]:
    """Let `members_of` give each clan's roster at no further query: today's, or the one an ended `season` kept."""
    if season is None or season.ended_at is None:
        return clans.prefetch_related(Prefetch("members", _by_seniority()))
    kept = season.members.select_related("player").order_by(_STANDING, "joined_at", "player_id")
    return clans.prefetch_related(Prefetch("past_members", kept, to_attr="kept_roster"))


def members_of(clan: Clan) -> list[Player]:
    """For a clan from `with_rosters`."""
    kept = getattr(clan, "kept_roster", None)
    return list(clan.members.all()) if kept is None else [_as_member(place.player, place) for place in kept]


def as_in_season(season: Season | None, players: Sequence[Player]) -> Sequence[Player]:
    """Give the players, for reading only, the clan and role that they had when the season ended, if it has."""
    if season and season.ended_at:
        places = {place.player_id: place for place in season.members.filter(player__in=players).select_related("clan")}
        for player in players:
            _as_member(player, places.get(player.pk))
    return players


def fresh_look() -> Look:
    """The colour and emblem that the fewest living clans use. Past one round of colours, the pair stays new."""
    looks = list(living_clans().values_list("colour", "emblem"))
    pairs, colours, emblems = Counter(looks), Counter(c for c, _ in looks), Counter(e for _, e in looks)
    colour = min(CLAN_COLOURS, key=lambda colour: colours[colour])
    return Look(colour, min(range(EMBLEM_COUNT), key=lambda emblem: (pairs[colour, emblem], emblems[emblem])))


def _by_seniority() -> QuerySet[Player]:
    return Player.objects.order_by(_STANDING, "joined_clan_at", "pk")


def _as_member(player: Player, place: SeasonMember | None) -> Player:
    player.clan, player.role, player.joined_clan_at = (
        (place.clan, place.role, place.joined_at) if place else (None, "", None)
    )
    return player
