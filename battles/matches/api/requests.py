"""What clients send about a match."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from battles.matches.api.shapes import result_field
from battles.matches.models import Report, Stage
from battles.matches.models.reports import LONGEST_NOTE
from battles.models import Side
from clans.usernames import LONGEST_GAME_NAME
from core.api.fields import AmountField, FlagField, IdField
from core.ruleset.matches import LARGEST_TEAM, MINUTES_IN_A_YEAR

MOST_STRUCTURES = 100


def _text(longest: int) -> serializers.CharField:
    return serializers.CharField(max_length=longest, allow_blank=True, required=False)


def _structures() -> serializers.ListField:
    return serializers.ListField(
        child=IdField(), max_length=MOST_STRUCTURES, required=False, help_text="Ids of the planet's structures."
    )


class MatchFilterSerializer(serializers.Serializer[Any]):
    stage = serializers.ChoiceField(Stage.values, required=False)
    player = IdField(required=False)


class MatchPlaceSerializer(serializers.Serializer[Any]):
    player = IdField(required=False, allow_null=True, help_text="For officers: whom to put in. By default myself.")
    side = serializers.ChoiceField(Side.values, required=False, help_text="For a mercenary: whom to stand in for.")


class MatchTimeSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()


class MatchMinutesSerializer(serializers.Serializer[Any]):
    minutes = AmountField(max_value=MINUTES_IN_A_YEAR)


class EvidenceSerializer(serializers.Serializer[Any]):
    replay = _text(Report.LONGEST_ADDRESS)
    screenshot = serializers.FileField(required=False, help_text="PNG, JPEG or WebP, sent as multipart/form-data.")


class BattleReportSerializer(EvidenceSerializer):
    winner = result_field(required=False, help_text="Needed, unless a game server names the `winners`.")
    winners = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_GAME_NAME),
        max_length=LARGEST_TEAM,
        required=False,
        help_text="For a game server: the winners' names in the game.",
    )
    destroyed = _structures()
    score = _text(Report.LONGEST_SCORE)
    note = _text(LONGEST_NOTE)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        by_server = self.context.get("by_server")
        if attrs.get("winners") and not by_server:
            raise serializers.ValidationError({"winners": _("Only a game server reports by name.")})
        if not (attrs.get("winner") or attrs.get("winners")):
            raise serializers.ValidationError({"winner": self.fields["winner"].error_messages["required"]})
        return attrs


class MatchAnswerSerializer(serializers.Serializer[Any]):
    report = IdField(required=False, help_text="The report that I agree with; 409 if it has been withdrawn.")


class MatchDisputeSerializer(EvidenceSerializer):
    reason = serializers.CharField(max_length=LONGEST_NOTE)


class MatchDecisionSerializer(serializers.Serializer[Any]):
    winner = result_field(allow_null=True, help_text="Null annuls the match.")
    reason = _text(LONGEST_NOTE)
    destroyed = _structures()
    forfeit = FlagField(required=False, help_text="Pay it as a forfeit. By default, one that is upheld stays one.")
    dry_run = serializers.BooleanField(default=False, help_text="Only say what would change. It needs no reason.")
