"""Seasons and their rules."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.models import Victory
from campaign.selectors.victory import VictoryProgress
from core.api.views import ApiView
from core.models import Season
from core.ruleset import Ruleset, standard
from core.ruleset.structures import StructureType
from core.web.requested_season import requested_season

UPCOMING_TURNS = 20
LEADERS = 5


class SeasonSummarySerializer(serializers.Serializer[Season]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    status = serializers.ChoiceField(Season.Status.values)
    turn = serializers.IntegerField()
    started_at = serializers.DateTimeField(allow_null=True)
    ended_at = serializers.DateTimeField(allow_null=True)
    winner = serializers.IntegerField(source="victory.clan_id", allow_null=True, help_text="A clan.")
    won_by = serializers.ChoiceField(Victory.Condition.values, source="victory.condition", allow_null=True)


class VictoryLeaderSerializer(serializers.Serializer[Any]):
    clan = serializers.IntegerField()
    held = serializers.IntegerField()


class VictoryProgressSerializer(serializers.Serializer[Any]):
    condition = serializers.ChoiceField(Victory.Condition.values)
    needed = serializers.IntegerField(help_text="Planets; artefact worlds and technologies; or credits.")
    leaders = VictoryLeaderSerializer(many=True)
    wins_at_turn = serializers.IntegerField(allow_null=True, help_text="While a clan's ascension counts down.")


class SeasonDetailSerializer(SeasonSummarySerializer):
    preset = serializers.CharField(allow_blank=True)
    next_turn_at = serializers.DateTimeField(allow_null=True)
    upcoming_turns = serializers.SerializerMethodField()
    time_zone = serializers.CharField(source="timetable.time_zone")
    ends_at = serializers.DateTimeField(source="timetable.ends_at", allow_null=True)
    last_turn = serializers.SerializerMethodField()
    victory = serializers.SerializerMethodField()

    @extend_schema_field(serializers.ListField(child=serializers.DateTimeField()))
    def get_upcoming_turns(self, season: Season) -> list[str]:
        return [serializers.DateTimeField().to_representation(turn) for turn in season.upcoming_turns(UPCOMING_TURNS)]

    def get_last_turn(self, season: Season) -> int | None:
        last_turn = season.rules.victory.last_turn
        return last_turn.turn if last_turn.enabled else None

    @extend_schema_field(VictoryProgressSerializer(many=True))
    def get_victory(self, season: Season) -> list[dict[str, Any]]:
        victory_progress = VictoryProgress(season)
        return [
            {
                "condition": progress.condition,
                "needed": progress.needed,
                "leaders": [{"clan": clan, "held": held} for clan, held in progress.leaders(LEADERS)],
                "wins_at_turn": victory_progress.ascends_at_turn if progress is victory_progress.ascension else None,
            }
            for progress in victory_progress.conditions
        ]


class SeasonView(ApiView):
    serializer_class = SeasonDetailSerializer

    def get(self, request: Request) -> Response:
        """The season's state, its coming turns and how near each clan is to winning."""
        return self.show(self.season)


class SeasonsView(ApiView):
    serializer_class = SeasonSummarySerializer

    @extend_schema(responses=SeasonSummarySerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every season, newest first."""
        return self.page(Season.objects.select_related("victory"))


class RulesetView(ApiView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Every number of the season, or without one the standard rules. `structures` has the keys for `build/`.

        `switches` says which parts of the game are on. The routes of one that is off answer 409.
        """
        season = requested_season(request)
        return Response(_document(season.rules if season else standard()))


def _document(rules: Ruleset) -> dict[str, Any]:
    types = {key: _type_document(type_) for key, type_ in rules.structure_types.items()}
    additions = {"structures": types, "switches": rules.switches, "planet_income": rules.structures.planet_income}
    return rules.model_dump(mode="json") | additions


def _type_document(type_: StructureType) -> dict[str, Any]:
    return {
        "kind": type_.kind,
        "name": type_.name.model_dump(),
        "description": type_.description.model_dump(),
        "price": type_.level(1).price,
        "levels": [level.model_dump() for level in type_.levels],
        "buildable": type_.buildable,
        "needs_site": type_.needs_site,
        "limit": type_.limit,
        "unit": type_.unit,
        "tower": type_.tower,
    }
