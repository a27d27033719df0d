"""What clients send."""

from typing import Any

from rest_framework import serializers

from battles.api.serializers.battles import side_field
from battles.engine import MAX_ORDERS
from battles.models import Battle, ChatMessage
from battles.services.practice import PRACTICE_LEVELS
from core.api.fields import AmountField, FlagField, IdField


class BattleFilterSerializer(serializers.Serializer[Any]):
    planet = IdField(required=False)
    player = IdField(required=False)
    status = serializers.ChoiceField(Battle.Status.values, required=False)
    practice = serializers.BooleanField(default=False, help_text="List practice battles instead of the season's.")


class BattleCommanderChoiceSerializer(serializers.Serializer[Any]):
    commander = AmountField(
        min_value=0, required=False, allow_null=True, help_text="By default my first still to move."
    )


class BattlePreviewSerializer(BattleCommanderChoiceSerializer):
    orders = serializers.ListField(child=serializers.DictField(), max_length=MAX_ORDERS, default=list)


class BattlePlanningSerializer(BattlePreviewSerializer):
    turn = AmountField(min_value=0, help_text="The turn that these orders were made for.")


class BattleOrdersSerializer(BattlePlanningSerializer):
    end_turn = serializers.BooleanField(default=False)


class BattleSeatChoiceSerializer(serializers.Serializer[Any]):
    autopilot = FlagField()


class PracticeSerializer(serializers.Serializer[Any]):
    level = serializers.ChoiceField(PRACTICE_LEVELS, required=False, help_text="Either this or `opponent`.")
    opponent = IdField(required=False)
    planet = IdField(required=False, help_text="Fight on its map, with its structures and towers.")
    side = side_field(default="attacker")
    guided = serializers.BooleanField(default=False, help_text="Only the first tier of units, and no turn clock.")


class BattleChatSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    player = serializers.IntegerField(read_only=True)
    username = serializers.CharField(read_only=True)
    side = side_field(read_only=True, allow_null=True, help_text="Null for a spectator.")
    text = serializers.CharField(max_length=ChatMessage.LONGEST)
    created_at = serializers.DateTimeField(read_only=True)
