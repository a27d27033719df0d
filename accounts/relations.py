"""Every row that points at a player, whichever app holds it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import models

from clans.models import Player


@dataclass(frozen=True)
class Related:
    """`personal` rows are the player's alone, which their CASCADE says. The others are shared history."""

    name: str
    rows: models.QuerySet[Any]
    personal: bool


def related_rows(player: Player) -> Iterator[Related]:
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            model: Any = relation.related_model
            yield Related(
                name=f"{model._meta.label_lower}.{relation.field.name}",
                rows=model._base_manager.filter(**{relation.field.name: player}).order_by("pk"),
                # The record of what an admin did outlives the admin.
                personal=relation.on_delete is models.CASCADE and model is not LogEntry,
            )
