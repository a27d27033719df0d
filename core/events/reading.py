"""The events that a reader may see."""

from django.db.models import Q, QuerySet

from core.events.kinds import KINDS
from core.models import Audience, Event


def visible_events(reader: object, *, newsworthy: bool = True) -> QuerySet[Event]:
    """Public events, and those for the reader or the reader's present clan. A visitor or None sees the public ones."""
    audiences = Q()
    for audience, audience_id in _audiences(reader):
        audiences |= Q(audience=audience, audience_id=audience_id)
    events = Event.objects.filter(audiences)
    quiet = [kind.key for kind in KINDS.values() if not kind.newsworthy] if newsworthy else []
    return events.exclude(kind__in=quiet)


def events_about(reader: object, kind: str, object_id: int) -> QuerySet[Event]:
    """The history of a planet, clan, player or battle, newest first."""
    return visible_events(reader).filter(tags__kind=kind, tags__object_id=object_id).order_by("-tags__event_id")


def latest_event_id(reader: object) -> int:
    return visible_events(reader, newsworthy=False).order_by("-id").values_list("id", flat=True).first() or 0


def _audiences(reader: object) -> list[tuple[str, int]]:
    private = [(Audience.PLAYER, getattr(reader, "pk", None)), (Audience.CLAN, getattr(reader, "clan_id", None))]
    return [(Audience.PUBLIC, 0), *((audience, number) for audience, number in private if number)]
