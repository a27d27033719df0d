"""Every row that points at a player, whichever app holds it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import models

from clans.models import Player
from core.moved.table import MODELS

# An export names a model as it was first released.
_FIRST_LABELS = {new: old for old, new in MODELS.items()}


@dataclass(frozen=True)
class Related:
    """`personal` rows are the player's alone, which their CASCADE says. The others are shared history."""

    name: str
    rows: models.QuerySet[Any]
    personal: bool


def related_rows(player: Player) -> Iterator[Related]:
    """Without other people's secrets about the player, such as a block, which DO_NOTHING marks."""
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is not models.DO_NOTHING:
            model: Any = relation.related_model
            label = model._meta.label_lower
            yield Related(
                name=f"{_FIRST_LABELS.get(label, label)}.{relation.field.name}",
                rows=model._base_manager.filter(**{relation.field.name: player}).order_by("pk"),
                # The record of what an admin did outlives the admin.
                personal=relation.on_delete is models.CASCADE and model is not LogEntry,
            )
