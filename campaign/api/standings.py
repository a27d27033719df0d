"""Ladders, and the clans' figures turn by turn."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaign.models import Standing
from campaign.selectors.standings import (
    PLAYER_ORDERS,
    clan_ladder,
    player_ladder,
    wealth_is_public,
    with_battles_counted,
)
from core.api.fields import AmountField
from core.api.pagination import PAGE_SIZE, IdPagination
from core.api.views import ApiView
from core.web.requested_season import requested_season


class ClanRungSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    clan = serializers.IntegerField(source="clan.pk")
    planets = serializers.IntegerField()
    influence = serializers.IntegerField()
    income = serializers.IntegerField()


class PlayerRungSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField(source="player_id")
    clan = serializers.IntegerField(source="clan_id", allow_null=True)
    influence = serializers.IntegerField()
    planets = serializers.IntegerField()
    rating = serializers.IntegerField()
    xp = serializers.IntegerField()


class TurnStandingSerializer(serializers.Serializer[Standing]):
    id = serializers.IntegerField()
    turn = serializers.IntegerField()
    clan = serializers.IntegerField(source="clan_id")
    planets = serializers.IntegerField(help_text="Held when the turn fell.")
    planets_at_end = serializers.IntegerField(help_text="Held after the turn's battles, as in the timelapse.")
    influence = serializers.IntegerField()
    income = serializers.IntegerField()
    credits = serializers.SerializerMethodField(help_text="Null while wealth is secret.")

    def get_credits(self, standing: Standing) -> int | None:
        return standing.credits if wealth_is_public(self.context["view"].season) else None


class LadderPlaceSerializer(serializers.Serializer[Any]):
    skip = AmountField(min_value=0, default=0, help_text="Leave out this many places.")


class PlayerLadderFilterSerializer(LadderPlaceSerializer):
    order = serializers.ChoiceField(PLAYER_ORDERS, default=PLAYER_ORDERS[0])


class _LadderPagination(IdPagination):
    """The same envelope, but a ladder goes on by place and not by id."""

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        return []


class _LadderView(ApiView):
    pagination_class: type[BasePagination] = _LadderPagination

    def places(self, rungs: Sequence[object], skip: int) -> Response:
        end = skip + PAGE_SIZE
        following = replace_query_param(self.request.build_absolute_uri(), "skip", end) if end < len(rungs) else None
        return Response({"results": self.get_serializer(rungs[skip:end], many=True).data, "next": following})


class ClanLadderView(_LadderView):
    serializer_class = ClanRungSerializer

    @extend_schema(parameters=[LadderPlaceSerializer], responses=ClanRungSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Clans by planets, then by influence."""
        return self.places(clan_ladder(self.season), self.valid(LadderPlaceSerializer)["skip"])


class PlayerLadderView(_LadderView):
    serializer_class = PlayerRungSerializer

    @extend_schema(parameters=[PlayerLadderFilterSerializer], responses=PlayerRungSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Players, best first."""
        wanted = self.valid(PlayerLadderFilterSerializer)
        return self.places(player_ladder(requested_season(request), wanted["order"]), wanted["skip"])


class StandingHistoryView(ApiView):
    serializer_class = TurnStandingSerializer
    oldest_first = True

    @extend_schema(responses=TurnStandingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Each clan's figures at each turn."""
        rows = list(self.paginate_queryset(Standing.objects.filter(season=self.season)) or [])
        return self.get_paginated_response(self.get_serializer(with_battles_counted(self.season, rows), many=True).data)
