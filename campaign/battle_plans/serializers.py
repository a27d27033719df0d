"""A plan in the API."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.battle_plans.plan import BattlePlan
from core.api.fields import AmountField
from core.ruleset.doctrines import MOST_FAVOURED_LINES, STYLES


def _keys(help_text: str) -> serializers.ListField:
    key = serializers.CharField(max_length=40)
    return serializers.ListField(child=key, required=False, max_length=40, help_text=help_text)


class BattlePlanSerializer(serializers.Serializer[Any]):
    """What it leaves out, the doctrine decides."""

    style = serializers.ChoiceField(STYLES, required=False, allow_null=True)  # type: ignore[assignment]
    lines = _keys(f"Up to {MOST_FAVOURED_LINES} unit lines to favour: a unit's `line` in the ruleset.")
    lane = AmountField(min_value=0, required=False, allow_null=True, help_text="The lane to press, from 0.")
    targets = _keys("Structures to go for: keys of the ruleset's `battle.structures`.")

    def to_internal_value(self, data: Any) -> BattlePlan:
        # A misspelt part would go unnoticed until the battle is lost.
        if isinstance(data, Mapping) and (unknown := data.keys() - self.fields.keys()):
            raise serializers.ValidationError({min(unknown): [_("A plan has no such part.")]})
        return BattlePlan.read(super().to_internal_value(data))


def plan_field(help_text: str = "") -> BattlePlanSerializer:
    return BattlePlanSerializer(required=False, allow_null=True, help_text=help_text)


class PlanHolderSerializer(serializers.Serializer[Any]):
    plan = BattlePlanSerializer(allow_null=True, help_text="Null is no plan.")
