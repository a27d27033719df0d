"""The record of who did what, and why.

An entry keeps its words in every language of the site, so each reader gets their own.
"""

import json
from collections.abc import Callable, Iterable
from functools import cache

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import AnonymousUser
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.http import HttpRequest
from django.utils import translation
from django.utils.text import capfirst

from core.text.languages import in_every_language
from core.text.names import shown_name

# The log outlives a deleted account and a removed post, so other rows go into it by number only.
LOGGED_BY_NAME = ("season", "planet", "battle", "player", "clan")


def log_deed(
    actor: models.Model | AnonymousUser,
    deed: object,
    *,
    about: models.Model | type[models.Model],
    reason: str = "",
    details: str | Callable[[], str] = "",
) -> None:
    """Write to the admin's Log what `actor` did to a row or a model, from any page, route or service.

    `deed` is a lazy text, as in `log_deed(referee, gettext_lazy("Rule on a match"), about=battle, reason=reason)`.
    Pass `details` as a function if they hold words to translate.
    """

    def sentence() -> str:
        more = details() if callable(details) else details
        return str(deed) + (f": {reason}" if reason else "") + (f" ({more})" if more else "")

    row = about if isinstance(about, models.Model) else None
    with translation.override(settings.LANGUAGE_CODE):
        name = _name_of(about._meta.model, row and row.pk, str(row))
    LogEntry.objects.create(
        user_id=actor.pk or 0,
        content_type=ContentType.objects.get_for_model(about),
        object_id=row and str(row.pk),
        object_repr=name[:200],
        action_flag=CHANGE,
        change_message=json.dumps(in_every_language(sentence), ensure_ascii=False),
    )


def write_log(request: HttpRequest, model: type[models.Model], row: models.Model | None, message: str) -> None:
    """`log_deed` with a sentence that is already in one language."""
    log_deed(request.user, message, about=row or model)


def deed_of(entry: LogEntry) -> str:
    """In the reader's language. An older entry is one sentence, which opens with an operation's label."""
    if entry.change_message.startswith('{"'):
        sentences: dict[str, str] = json.loads(entry.change_message)
        return sentences.get(translation.get_language()) or sentences[settings.LANGUAGE_CODE]
    label, colon, rest = entry.change_message.partition(": ")
    return f"{_operation_labels().get(label, label)}{colon}{rest}"


def subject_of(entry: LogEntry) -> str:
    """What the entry is about, in the reader's language."""
    model = entry.content_type and entry.content_type.model_class()
    return _name_of(model, entry.object_id, entry.object_repr) if model else entry.object_repr


def in_readers_words(entry: LogEntry) -> LogEntry:
    """For Django's own pages, which print the stored fields. The entry is not to be saved."""
    entry.change_message, entry.object_repr = deed_of(entry), subject_of(entry)
    return entry


def as_logged(value: object) -> str:
    if isinstance(value, models.Model):
        return f"#{value.pk}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(map(as_logged, value))
    return "" if value is None else str(value)


def _name_of(model: type[models.Model], pk: object, own_name: str) -> str:
    if pk is None:
        return str(capfirst(model._meta.verbose_name_plural))
    return (
        shown_name(own_name)
        if model._meta.model_name in LOGGED_BY_NAME
        else f"{capfirst(model._meta.verbose_name)} {pk}"
    )


@cache
def _operation_labels() -> dict[str, object]:
    """Each operation's lazy label by its words in any language, for entries that were stored in only one."""
    labels = [chosen.label for owner in admin.site._registry.values() for chosen in getattr(owner, "operations", ())]
    return {words: label for label in labels for words in in_every_language(label.__str__).values()}
