"""The events that a reader may see."""

from typing import Any

from django.db.models import Q, QuerySet

from core.events.kinds import KINDS
from core.fast_queries.cached_sql import cached_sql
from core.models import Audience, Event


def visible_events(reader: object, *, newsworthy: bool = True) -> QuerySet[Event]:
    """Public events, and those for the reader or the reader's present clan. A visitor or None sees the public ones."""
    events = _events_for(*_ids(reader))
    quiet = [kind.key for kind in KINDS.values() if not kind.newsworthy] if newsworthy else []
    return events.exclude(kind__in=quiet)


def events_about(reader: object, kind: str, object_id: int) -> QuerySet[Event]:
    """The history of a planet, clan, player or battle, newest first."""
    return visible_events(reader).filter(tags__kind=kind, tags__object_id=object_id).order_by("-tags__event_id")


def latest_event_id(reader: object) -> int:
    return next((pk for (pk,) in _latest_event(*_ids(reader))), 0)


def _ids(reader: object) -> tuple[int, int]:
    """Of the player and the clan, or 0, which no private event has."""
    return getattr(reader, "pk", None) or 0, getattr(reader, "clan_id", None) or 0


def _events_for(player_id: int, clan_id: int) -> QuerySet[Event]:
    audiences = Q(audience=Audience.PUBLIC, audience_id=0)
    for audience, audience_id in ((Audience.PLAYER, player_id), (Audience.CLAN, clan_id)):
        if audience_id:
            audiences |= Q(audience=audience, audience_id=audience_id)
    return Event.objects.filter(audiences)


@cached_sql
def _latest_event(player_id: int, clan_id: int) -> QuerySet[Any, Any]:
    return _events_for(player_id, clan_id).order_by("-id").values_list("id")[:1]
