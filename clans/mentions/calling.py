"""Who may be called to their inbox, so that nobody can flood it."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Count

from clans.mentions import events
from clans.models import Block, Player
from core import clock
from core.events import EventKind
from core.models import Audience, Event

# From one author. More still show everywhere else.
MOST_MENTIONS_AN_HOUR = 4
MOST_CALLS_AN_HOUR = 6


def may_call(player: Player, kind: EventKind, clan_id: int) -> bool:
    """Whether one more such event of this player's may reach the clan's inboxes. One that does has `notifies=1`."""
    recent = Event.objects.filter(
        audience=Audience.CLAN, audience_id=clan_id, kind=kind.key, created_at__gt=clock.now() - timedelta(hours=1)
    )
    return recent.filter(params__player__id=player.pk, params__notifies=1).count() < MOST_CALLS_AN_HOUR


def reachable(author: Player, called: Iterable[Player]) -> list[Player]:
    """Of the called: the people who have neither blocked the author nor heard enough from them in the past hour."""
    people = [player for player in called if player != author and player.is_active and not player.is_ai]
    if not people:
        return []
    recent = Event.objects.filter(
        audience=Audience.PLAYER,
        audience_id__in=[player.pk for player in people],
        kind__in=[kind.key for kind in events.MENTIONS],
        created_at__gt=clock.now() - timedelta(hours=1),
        params__player__id=author.pk,
    )
    calls = dict(recent.values_list("audience_id").annotate(Count("pk")))
    blocking = set(Block.objects.filter(blocked=author).values_list("player", flat=True))
    return [it for it in people if calls.get(it.pk, 0) < MOST_MENTIONS_AN_HOUR and it.pk not in blocking]
