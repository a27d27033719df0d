"""The record of who did what, and why."""

from collections.abc import Iterable

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.http import HttpRequest
from django.utils.text import capfirst

# The log outlives a deleted account and a removed post, so other rows go into it by number only.
LOGGED_BY_NAME = ("season", "planet", "battle", "player", "clan")


def write_log(request: HttpRequest, model: type[models.Model], row: models.Model | None, message: str) -> None:
    name = capfirst(model._meta.verbose_name if row else model._meta.verbose_name_plural)
    if row is not None:
        name = str(row) if model._meta.model_name in LOGGED_BY_NAME else f"{name} {row.pk}"
    LogEntry.objects.create(
        user_id=request.user.pk or 0,
        content_type=ContentType.objects.get_for_model(model),
        object_id=None if row is None else str(row.pk),
        object_repr=str(name)[:200],
        action_flag=CHANGE,
        change_message=message,
    )


def as_logged(value: object) -> str:
    if isinstance(value, models.Model):
        return f"#{value.pk}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(map(as_logged, value))
    return "" if value is None else str(value)
