from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from battles.api.serializers import requests
from battles.api.serializers.battles import (
    BattleForecastSerializer,
    BattlePlannedOrdersSerializer,
    BattleReplaySerializer,
    BattleSerializer,
    BattleSummarySerializer,
)
from battles.matches.api.authentication import WITH_GAME_SERVERS
from battles.models import Battle
from battles.selectors.battles import campaign_battles, practice_battles, shown_battles, with_matches
from battles.selectors.replays import replay_of
from battles.services.chat import chat_view, say
from battles.services.moves import give_orders, preview_orders
from battles.services.planning import plan_orders, review_planned_orders
from battles.services.practice import play_again, start_practice
from battles.services.seats import set_autopilot
from campaign.models import Planet
from clans.models import Player
from clans.rights import signed_in
from core.api.views import ApiView
from core.web.limits import Limit, client_address
from core.web.requested_season import requested_season

REPLAYS = Limit("replays", most=120, seconds=60)


class BattlesView(ApiView):
    serializer_class = BattleSummarySerializer

    @extend_schema(
        operation_id="battles_list",
        parameters=[requests.BattleFilterSerializer],
        responses=BattleSummarySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The season's battles, newest first."""
        wanted = self.valid(requests.BattleFilterSerializer)
        season = requested_season(request)
        battles = campaign_battles(season) if season else Battle.objects.none()
        if wanted.pop("practice"):
            battles = practice_battles()
        if "player" in wanted:
            wanted["seats__player"] = wanted.pop("player")
        return self.page(with_matches(battles.filter(**wanted)))


class OneBattleView(ApiView):
    serializer_class: Any = BattleSerializer

    def show_battle(self, pk: int, status: int = 200) -> Response:
        return self.show(get_object_or_404(with_matches(shown_battles()), pk=pk), status)


class BattleView(OneBattleView):
    authentication_classes = WITH_GAME_SERVERS

    def get(self, request: Request, pk: int) -> Response:
        return self.show_battle(pk)


class ReplayView(ApiView):
    serializer_class = BattleReplaySerializer

    def get(self, request: Request, pk: int) -> Response:
        """The battle so far, turn by turn."""
        REPLAYS.use(request.user.pk or client_address(request))
        return Response(replay_of(get_object_or_404(Battle, pk=pk)))


class BattleOrdersView(OneBattleView):
    @extend_schema(request=requests.BattleOrdersSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Give orders, all or none, and perhaps end the turn."""
        give_orders(player=signed_in(request), battle=_battle(pk), **self.valid(requests.BattleOrdersSerializer))
        return self.show_battle(pk)


class BattlePreviewView(ApiView):
    serializer_class = BattleForecastSerializer

    @extend_schema(request=requests.BattlePreviewSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """What these orders and then the end of the turn would do. Nothing changes."""
        battle, plan = get_object_or_404(Battle, pk=pk), self.valid(requests.BattlePreviewSerializer)
        return Response(preview_orders(player=signed_in(request), battle=battle, **plan))


class PlannedOrdersView(ApiView):
    serializer_class = BattlePlannedOrdersSerializer

    @extend_schema(parameters=[requests.BattleCommanderChoiceSerializer])
    def get(self, request: Request, pk: int) -> Response:
        """What my commander has planned for this turn, with its preview."""
        battle, choice = get_object_or_404(Battle, pk=pk), self.valid(requests.BattleCommanderChoiceSerializer)
        plan = review_planned_orders(player=signed_in(request), battle=battle, **choice)
        return Response(plan, headers={"Cache-Control": "no-store"})

    @extend_schema(request=requests.BattlePlanningSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Replace the orders that are played if my commander's clock runs out in this turn."""
        plan = self.valid(requests.BattlePlanningSerializer)
        return Response(plan_orders(player=signed_in(request), battle=_battle(pk), **plan))


class SeatView(OneBattleView):
    @extend_schema(request=requests.BattleSeatChoiceSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Hand my commanders to the autopilot, or take them over."""
        set_autopilot(player=signed_in(request), battle=_battle(pk), **self.valid(requests.BattleSeatChoiceSerializer))
        return self.show_battle(pk)


class PracticeView(OneBattleView):
    @extend_schema(request=requests.PracticeSerializer, responses={201: BattleSerializer})
    def post(self, request: Request) -> Response:
        """Start a practice battle against a level of the AI or another player."""
        choices = self.valid(requests.PracticeSerializer)
        for name, model in (("opponent", Player), ("planet", Planet)):
            if name in choices:
                choices[name] = get_object_or_404(model, pk=choices[name])
        return self.show_battle(start_practice(player=signed_in(request), **choices).pk, 201)


class PlayAgainView(OneBattleView):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Another practice battle like this one. If my opponent has already started it, that one."""
        return self.show_battle(play_again(player=signed_in(request), battle=get_object_or_404(Battle, pk=pk)).pk)


class ChatView(ApiView):
    serializer_class = requests.BattleChatSerializer

    @extend_schema(responses=requests.BattleChatSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The battle's chat, newest first."""
        messages = self.paginate_queryset(_battle(pk).chat.select_related("player")) or []
        return self.get_paginated_response([chat_view(message) for message in messages])

    @extend_schema(responses={201: requests.BattleChatSerializer})
    def post(self, request: Request, pk: int) -> Response:
        message = say(player=signed_in(request), battle=_battle(pk), **self.valid(requests.BattleChatSerializer))
        return Response(chat_view(message), 201)


def _battle(pk: int) -> Battle:
    """Only to name it: the services read what they need under the battle's lock."""
    return get_object_or_404(Battle.objects.only("season", "refereed"), pk=pk)
