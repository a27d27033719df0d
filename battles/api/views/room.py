from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from battles.api.serializers import room as serializers
from battles.selectors.odds import prospect
from battles.selectors.room import forecast, room_entries, room_entry
from battles.services.odds import request_odds
from battles.services.room import enter_room, leave_room
from campaign.battle_plans.plan import NO_PLAN, check_plan
from campaign.models import Planet
from clans.rights import signed_in
from core.actions.current_season import require_season
from core.api.pagination import IdPagination
from core.api.views import ApiView


class RoomView(ApiView):
    serializer_class = serializers.RoomSerializer

    @extend_schema(parameters=[OpenApiParameter("before", int, description="Only entries before this id.")])
    def get(self, request: Request) -> Response:
        """Who is in the battle room, and what the autohost would pick now."""
        season, pages = self.season, IdPagination()
        room = {
            "results": pages.paginate_queryset(room_entries(season), request),
            "next": pages.next_url,
            "me": room_entry(season, signed_in(request)) if request.user.is_authenticated else None,
            "picks": forecast(season).picks if season.under_way else [],
        }
        return self.show(room)

    @extend_schema(request=serializers.RoomChoiceSerializer, responses=serializers.RoomEntrySerializer)
    def post(self, request: Request) -> Response:
        """Enter the room, or change how I fight."""
        player = signed_in(request)
        enter_room(player=player, **self.valid(serializers.RoomChoiceSerializer))
        return Response(serializers.RoomEntrySerializer(room_entry(require_season(), player)).data)

    def delete(self, request: Request) -> Response:
        """Leave the room. A battle that has begun goes on."""
        leave_room(player=signed_in(request))
        return Response(status=204)


class OddsView(ApiView):
    serializer_class = serializers.OddsSerializer

    @extend_schema(parameters=[serializers.OddsTeamSerializer])
    def get(self, request: Request, pk: int) -> Response:
        """The odds of my attack on autopilot against the planet's real defence, if they have been simulated."""
        player = signed_in(request) if request.user.is_authenticated else None
        planet, team = _planet(pk), self.valid(serializers.OddsTeamSerializer)
        check_plan(team.get("plan") or NO_PLAN, planet)
        return self.show(prospect(planet, player, **team))

    @extend_schema(request=serializers.OddsTeamSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Have them simulated, unless they are known. Then GET until `status` is `ready`."""
        team = self.valid(serializers.OddsTeamSerializer)
        return self.show(request_odds(player=signed_in(request), planet=_planet(pk), **team))


def _planet(pk: int) -> Planet:
    return get_object_or_404(Planet.objects.select_related("season"), pk=pk)
