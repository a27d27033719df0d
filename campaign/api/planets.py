"""A planet, and what ships and builders do there."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api import planet_serializers as serializers
from campaign.models import Planet, Structure
from campaign.selectors.options import Options
from campaign.selectors.planet_details import PlanetDetails
from campaign.services import ships, structures
from clans.models import Clan
from clans.rights import signed_in
from core.api.views import ApiView


def _planet(pk: int) -> Planet:
    return get_object_or_404(Planet.objects.select_related("season", "clan"), pk=pk)


class PlanetView(ApiView):
    serializer_class = serializers.PlanetDetailSerializer

    def get(self, request: Request, pk: int) -> Response:
        """A planet of any season, with its influence, structures and fleets."""
        return self.show(_planet(pk))


class PlanetActionsView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = serializers.PlanetActionsSerializer

    @extend_schema(parameters=[serializers.PayerSerializer])
    def get(self, request: Request, pk: int) -> Response:
        """Each thing that you could do here, with its price and any reason against it."""
        return self.show(
            Options(signed_in(request), PlanetDetails(_planet(pk)), **self.valid(serializers.PayerSerializer))
        )


class SendView(ApiView):
    serializer_class = serializers.FleetSerializer

    @extend_schema(request=serializers.SendSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Put ships into orbit. They cannot be recalled, and count only while you are in the battle room."""
        wanted = self.valid(serializers.SendSerializer)
        return self.show(ships.send_ships(player=signed_in(request), planet=_planet(pk), **wanted))


class EngageView(ApiView):
    serializer_class = serializers.EngagementSerializer

    @extend_schema(request=serializers.EngageSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Destroy a clan's fleet here, for as many of your own ships."""
        wanted = self.valid(serializers.EngageSerializer)
        wanted["clan"] = get_object_or_404(Clan, pk=wanted["clan"])
        return self.show({"ships": ships.engage_fleet(player=signed_in(request), planet=_planet(pk), **wanted)})


class BombView(ApiView):
    serializer_class = serializers.StructureSerializer

    @extend_schema(request=serializers.ShipCostSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Spend ships to destroy one random structure. The answer is what was hit."""
        wanted = self.valid(serializers.ShipCostSerializer)
        return self.show(ships.bomb_planet(player=signed_in(request), planet=_planet(pk), **wanted))


class BuildView(ApiView):
    serializer_class = serializers.StructureSerializer

    @extend_schema(request=serializers.BuildSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Build on a planet of your own, or as an officer on one of your clan's."""
        wanted = self.valid(serializers.BuildSerializer)
        type_key = wanted.pop("type")
        return self.show(
            structures.build_structure(player=signed_in(request), planet=_planet(pk), type_key=type_key, **wanted)
        )


class StructureView(ApiView):
    serializer_class = serializers.StructureSerializer

    def get(self, request: Request, pk: int) -> Response:
        """One structure."""
        return self.show(get_object_or_404(Structure.objects.select_related("planet"), pk=pk))

    def delete(self, request: Request, pk: int) -> Response:
        """Clear the structure's site. Nothing is refunded."""
        structures.clear_site(player=signed_in(request), structure=get_object_or_404(Structure, pk=pk))
        return Response(status=204)


class UpgradeView(ApiView):
    serializer_class = serializers.StructureSerializer

    @extend_schema(request=serializers.PriceSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Raise a structure by one level, for that level's price."""
        structure, wanted = get_object_or_404(Structure, pk=pk), self.valid(serializers.PriceSerializer)
        return self.show(structures.upgrade_structure(player=signed_in(request), structure=structure, **wanted))


class RepairView(ApiView):
    serializer_class = serializers.StructureSerializer

    @extend_schema(request=serializers.PriceSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Repair a damaged or destroyed structure of your clan."""
        structure, wanted = get_object_or_404(Structure, pk=pk), self.valid(serializers.PriceSerializer)
        return self.show(structures.repair_structure(player=signed_in(request), structure=structure, **wanted))
