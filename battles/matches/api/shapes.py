"""How a match is shown."""

from typing import Any

from django.urls import reverse
from rest_framework import serializers

from battles.matches.models import Match, Proposal, Report, Result, Stage
from battles.matches.selectors.announcements import announcement
from battles.models import Side


def result_field(**options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(Result.values, **options)


class MatchPlayerSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField()
    username = serializers.CharField()
    game_name = serializers.CharField(help_text="The name in the other game, or else the one here.")
    clan = serializers.IntegerField(allow_null=True)
    checked_in = serializers.BooleanField()


class MatchTeamsSerializer(serializers.Serializer[Any]):
    attacker = MatchPlayerSerializer(many=True)
    defender = MatchPlayerSerializer(many=True)


class AdvantageSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="The structure's or project's key in the ruleset.")
    name = serializers.CharField()
    text = serializers.CharField()
    count = serializers.IntegerField()


class MatchAdvantagesSerializer(serializers.Serializer[Any]):
    attacker = AdvantageSerializer(many=True)
    defender = AdvantageSerializer(many=True)


class MatchOfferSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField(source="player_id")
    side = serializers.ChoiceField(Side.values)


class ProposalSerializer(MatchOfferSerializer):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    status = serializers.ChoiceField(Proposal.Status.values)


class MatchReportSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(Report.Kind.values, help_text="Those that start with `no_` are forfeits.")
    player = serializers.IntegerField(source="player_id", allow_null=True)
    side = serializers.ChoiceField(Side.values, allow_null=True)
    winner = result_field(allow_null=True, help_text="Null for a dispute.")
    destroyed = serializers.ListField(child=serializers.IntegerField())
    score = serializers.CharField(allow_blank=True)
    replay = serializers.CharField(allow_blank=True)
    note = serializers.CharField(allow_blank=True, help_text="For a dispute, its reason.")
    screenshot = serializers.SerializerMethodField()
    withdrawn = serializers.BooleanField()
    created_at = serializers.DateTimeField()

    def to_representation(self, instance: Report) -> dict[str, Any]:
        return super().to_representation(instance) | {"side": instance.side or None, "winner": instance.winner or None}

    def get_screenshot(self, report: Report) -> str | None:
        return reverse("match-screenshot", args=[report.pk]) if report.has_screenshot else None


class MatchRulingSerializer(serializers.Serializer[Any]):
    referee = serializers.IntegerField(source="referee_id")
    winner = result_field(allow_null=True, help_text="Null if it annuls the match.")
    reason = serializers.CharField(allow_blank=True)
    own_match = serializers.BooleanField()
    created_at = serializers.DateTimeField()

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return super().to_representation(instance) | {"winner": instance.winner or None}


class MatchExtensionSerializer(serializers.Serializer[Any]):
    side = serializers.ChoiceField(Side.values)
    minutes = serializers.IntegerField()


class MatchSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="The same as its battle's.")
    stage = serializers.ChoiceField(Stage.values)
    deadline = serializers.DateTimeField(allow_null=True, help_text="That of this stage; none in a dispute.")
    time = serializers.DateTimeField(allow_null=True, help_text="The agreed time.")
    result = result_field(allow_null=True)
    forfeit = serializers.BooleanField()
    map = serializers.CharField(allow_blank=True)
    team_size = serializers.IntegerField()
    teams = MatchTeamsSerializer()
    advantages = MatchAdvantagesSerializer()
    offers = MatchOfferSerializer(many=True, help_text="Offers to stand in.")
    proposals = ProposalSerializer(many=True)
    extension = MatchExtensionSerializer(allow_null=True, help_text="What one side asks the other to agree to.")
    report = MatchReportSerializer(allow_null=True, help_text="The first of the reports that stand.")
    reports = MatchReportSerializer(many=True)
    rulings = MatchRulingSerializer(many=True)

    def to_representation(self, instance: Match) -> dict[str, Any]:
        asked = {"side": instance.extension_side, "minutes": instance.extension_minutes}
        facts = {
            **announcement(instance),
            **{name: getattr(instance, name) for name in ("deadline", "time", "report")},
            **{name: getattr(instance, name).all() for name in ("offers", "proposals", "reports", "rulings")},
            "forfeit": bool(instance.battle.walkover),
            "extension": asked if instance.extension_side and instance.deadline else None,
        }
        return super().to_representation(facts)
