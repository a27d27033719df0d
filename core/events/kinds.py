"""Kinds of event, and how an event becomes a sentence in the reader's language."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.formats import number_format
from django.utils.functional import Promise
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from core.models import Event
from core.ruleset.values import Text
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

    def __post_init__(self) -> None:
        KINDS[self.key] = self


def event_text(event: Event, quote: Callable[[str], str] = str) -> str:
    """The event as plain text. `quote` is applied to each name in it."""
    return _sentence(event, lambda value: quote(_word(value)))


def event_html(event: Event) -> SafeString:
    """The event with links to what it names."""
    return mark_safe(_sentence(event, _linked))


class _Count(int):
    """Picks a plural form as a number, and prints with grouped digits."""

    def __str__(self) -> str:
        return number_format(int(self), force_grouping=True)


def _sentence(event: Event, show: Callable[[Any], str]) -> str:
    kind = KINDS.get(event.kind)
    if kind is None:
        return show(event.kind)
    words = {name: _Count(value) if type(value) is int else show(value) for name, value in event.params.items()}
    return kind.sentence % words


def _word(value: Any) -> str:
    if not isinstance(value, dict):
        return "" if value is None else str(value)
    return value["name"] if "ref" in value else Text.model_construct(**value).translated(get_language())


def _linked(value: Any) -> str:
    if isinstance(value, dict) and "ref" in value:
        return format_html('<a href="{}"><bdi>{}</bdi></a>', page_url(value["ref"], value["id"]), value["name"])
    return escape(_word(value))
