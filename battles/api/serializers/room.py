"""The battle room, and the odds of an attack."""

from typing import Any

from rest_framework import serializers

from battles.api.serializers.battles import ids_field
from battles.rules.seating import Pick
from campaign.battle_plans.serializers import plan_field
from core.api.fields import AmountField, FlagField


class RoomChoiceSerializer(serializers.Serializer[Any]):
    autopilot = FlagField()
    mercenary = serializers.BooleanField(default=False, help_text="Offer to fight anywhere.")


class RoomEntrySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    player = serializers.IntegerField(source="player_id")
    username = serializers.CharField(source="player.username")
    clan = serializers.IntegerField(source="player.clan_id", allow_null=True)
    autopilot = serializers.BooleanField()
    mercenary = serializers.BooleanField()
    fighting = serializers.BooleanField()
    waiting_since = serializers.DateTimeField()


class RoomPickSerializer(serializers.Serializer[Any]):
    planet = serializers.IntegerField()
    insurgency = serializers.BooleanField()
    attackers = ids_field()
    defenders = ids_field()

    def to_representation(self, instance: Pick) -> dict[str, Any]:
        return {
            "planet": instance.target.planet,
            "insurgency": instance.insurgency,
            "attackers": [fighter.player for fighter in instance.teams.attackers],
            "defenders": [fighter.player for fighter in instance.teams.defenders],
        }


class RoomSerializer(serializers.Serializer[Any]):
    results = RoomEntrySerializer(many=True, help_text="Who is in the room, newest entry first.")
    next = serializers.URLField(allow_null=True)
    me = RoomEntrySerializer(allow_null=True)
    picks = RoomPickSerializer(many=True, help_text="What the autohost would pick now.")


class OddsTeamSerializer(serializers.Serializer[Any]):
    commanders = AmountField(default=1, help_text="How many commanders like mine attack.")
    plan = plan_field("Theirs. In a query: `plan.style`, `plan.lane`, and `plan.lines` and `plan.targets` repeated.")


class OddsSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(["unknown", "pending", "ready"])
    battles = serializers.IntegerField(source="odds.battles", default=0)
    chance = serializers.FloatField(source="chance.chance", allow_null=True, help_text="From 0 to 1, once ready.")
    margin = serializers.FloatField(source="chance.margin", allow_null=True)
    low = serializers.FloatField(source="chance.low", allow_null=True, help_text="The 95% interval's lower end.")
    high = serializers.FloatField(source="chance.high", allow_null=True)
