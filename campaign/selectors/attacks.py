"""A clan's scheduled attacks, and who may read them."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, QuerySet

from campaign.models import CalendarKey, Planet, ScheduledAttack
from core.models import Season

COMING = (ScheduledAttack.Status.SCHEDULED, ScheduledAttack.Status.LAUNCHED)
FURTHEST_TURN_AHEAD = 1000
MOST_SHARES = 500


@dataclass(frozen=True)
class Operation:
    """The shares of clan mates that go to one planet in one turn."""

    planet: Planet
    turn: int
    at: datetime
    shares: list[ScheduledAttack]

    @property
    def ships(self) -> int:
        return sum(share.ships for share in self.shares)

    @property
    def ships_to_launch(self) -> int:
        return sum(share.ships for share in self.shares if share.status == ScheduledAttack.Status.SCHEDULED)

    @property
    def launched(self) -> bool:
        return any(share.status == ScheduledAttack.Status.LAUNCHED for share in self.shares)


def clan_attacks(season: Season, clan_id: int | None) -> QuerySet[ScheduledAttack]:
    return ScheduledAttack.objects.filter(season=season, clan_id=clan_id or 0)


def coming_operations(season: Season, clan_id: int | None) -> list[Operation]:
    """Soonest first, each at the time of the turn that it falls in under the present timetable."""
    coming = clan_attacks(season, clan_id).filter(status__in=COMING).select_related("player", "planet__clan")
    return as_operations(season, list(coming.order_by("at", "pk")[:MOST_SHARES]))


def as_operations(season: Season, shares: list[ScheduledAttack]) -> list[Operation]:
    """Group shares, which are in the order of their times, by turn, planet and clan."""
    turns = turns_until(season, shares[-1].at) if shares else []
    if not turns:
        return []
    grouped = defaultdict(list)
    for share in shares:
        ahead = 0 if share.status == ScheduledAttack.Status.LAUNCHED else bisect_left(turns, share.at)
        grouped[min(ahead, len(turns) - 1), share.planet_id, share.clan_id].append(share)
    return [
        Operation(together[0].planet, season.turn + 1 + ahead, turns[ahead], together)
        for (ahead, *_), together in sorted(grouped.items())
    ]


def shares_beside(season: Season, planet: Planet, clan_id: int | None, at: datetime) -> QuerySet[ScheduledAttack]:
    """The clan's coming shares for that planet and turn. Those that are overdue belong to the next turn."""
    coming = clan_attacks(season, clan_id).filter(planet=planet, status__in=COMING)
    next_turn = season.next_turn_at or at
    return coming.filter(at__lte=next_turn) if at <= next_turn else coming.filter(at=at)


def turns_ahead(season: Season) -> dict[datetime, int]:
    """For the time of each scheduled attack, how many turns after the next one it falls."""
    waiting = ScheduledAttack.objects.filter(season=season, status=ScheduledAttack.Status.SCHEDULED)
    times = set(waiting.values_list("at", flat=True))
    turns = turns_until(season, max(times)) if times else []
    return {at: bisect_left(turns, at) for at in times}


def turns_until(season: Season, moment: datetime) -> list[datetime]:
    """The coming turns up to the first at or after `moment`, or as far as attacks can be scheduled."""
    if season.next_turn_at is None:
        return []
    turns = [season.next_turn_at]
    later = season.timetable.turns_after(season.next_turn_at)
    while turns[-1] < moment and len(turns) < FURTHEST_TURN_AHEAD:
        turns.append(next(later))
    return turns


def valid_calendar_keys() -> QuerySet[CalendarKey]:
    """Leaving a clan ends a key for good: coming back is a new stay."""
    return CalendarKey.objects.filter(
        player__is_active=True, clan=F("player__clan"), member_since=F("player__joined_clan_at")
    )
