from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import RankedView
from accounts.api.serializers import PlayerSerializer, SignUpSerializer
from accounts.selectors import listed_players
from accounts.services.signup import sign_up
from clans.selectors.clans import as_in_season
from core.web.limits import client_address
from core.web.requested_season import named_season


class PlayersView(RankedView):
    permission_classes = [AllowAny]
    serializer_class = PlayerSerializer
    idempotent = False
    oldest_first = True

    @extend_schema(operation_id="players_list", responses=PlayerSerializer(many=True))
    def get(self, request: Request) -> Response:
        """All players, oldest first."""
        page = as_in_season(named_season(request), self.paginate_queryset(listed_players()) or [])
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=SignUpSerializer, responses={201: PlayerSerializer})
    def post(self, request: Request) -> Response:
        """Sign up. Where the organiser approves accounts, the new one's status is `pending`."""
        return self.show(sign_up(**self.valid(SignUpSerializer), address=client_address(request)), 201)


class PlayerView(RankedView):
    serializer_class = PlayerSerializer

    def get(self, request: Request, pk: int) -> Response:
        """One player."""
        return self.show(as_in_season(named_season(request), [get_object_or_404(listed_players(), pk=pk)])[0])
