"""Kinds of event, and how an event becomes a sentence in the reader's language."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.functional import Promise
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from core.models import Event
from core.ruleset.values import Text
from core.text.counts import Count
from core.text.names import shown_name
from core.web.links import page_url

KINDS: dict[str, "EventKind"] = {}


@dataclass(frozen=True)
class EventKind:
    """Declared in an app's `events.py`. The sentence has `%(name)s` places; use `ngettext_lazy` to count one."""

    key: str
    sentence: str | Promise
    icon: str = "bell"
    # False keeps small change, such as a moved order, out of feeds. Open pages still refresh.
    newsworthy: bool = True
    # For stored events that lack one of the sentence's places.
    older_sentence: str | Promise | None = None

    def __post_init__(self) -> None:
        KINDS[self.key] = self


def event_text(event: Event, quote: Callable[[str], str] = str) -> str:
    """The event as plain text. `quote` is applied to each name in it."""
    return _sentence(event, lambda value: quote(_word(value)))


def event_html(event: Event) -> SafeString:
    """The event with links to what it names."""
    return mark_safe(_sentence(event, _linked))


def _sentence(event: Event, show: Callable[[Any], str]) -> str:
    kind = KINDS.get(event.kind)
    if kind is None:
        return show(event.kind)
    words = {name: Count(value) if type(value) is int else show(value) for name, value in event.params.items()}
    try:
        return kind.sentence % words
    except KeyError:
        if kind.older_sentence is None:
            raise
        return kind.older_sentence % words


def _word(value: Any) -> str:
    if not isinstance(value, dict):
        return "" if value is None else str(value)
    return _name(value) if "ref" in value else Text.model_construct(**value).translated(get_language())


def _name(reference: dict[str, Any]) -> str:
    return shown_name(reference["name"]) if reference["ref"] == "player" else reference["name"]


def _linked(value: Any) -> str:
    if isinstance(value, dict) and "ref" in value:
        return format_html('<a href="{}"><bdi>{}</bdi></a>', page_url(value["ref"], value["id"]), _name(value))
    return escape(_word(value))
