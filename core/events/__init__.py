"""Numbered news with an audience. Feeds, history, notifications and webhooks all come from here."""

from core.events.kinds import KINDS, EventKind, event_html, event_text
from core.events.reading import events_about, latest_event_id, visible_events
from core.events.writing import followers, recheck_sockets, record, rename_in_events

__all__ = [
    "KINDS",
    "EventKind",
    "event_html",
    "event_text",
    "events_about",
    "followers",
    "latest_event_id",
    "recheck_sockets",
    "record",
    "rename_in_events",
    "visible_events",
]
