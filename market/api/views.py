from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.models import Planet
from clans.rights import require_clan, signed_in
from core.actions.gate import require_playable
from core.actions.refusals import Refusal
from core.api.views import ApiView
from market.api import serializers
from market.models import Order
from market.selectors.books import book_of, orders_of, trades_in
from market.selectors.previews import preview_order, takeover
from market.services.orders import cancel_order, place_order


class TraderView(ApiView):
    permission_classes = [IsAuthenticated]

    def terms(self) -> dict[str, Any]:
        terms = self.valid(serializers.MarketOrderTermsSerializer)
        planet = get_object_or_404(Planet.objects.defer("map_document"), pk=terms["planet"])
        return {**terms, "planet": planet, "player": signed_in(self.request)}


class OrdersView(TraderView):
    serializer_class = serializers.MarketOrderSerializer

    @extend_schema(
        operation_id="orders_list",
        parameters=[serializers.MarketOrderFilterSerializer],
        responses=serializers.MarketOrderSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """My orders, newest first."""
        wanted = self.valid(serializers.MarketOrderFilterSerializer)
        return self.page(orders_of(self.season, signed_in(request)).filter(**wanted))

    @extend_schema(request=serializers.MarketOrderTermsSerializer, responses={201: serializers.MarketOrderSerializer})
    def post(self, request: Request) -> Response:
        """Place an order. It trades at once as far as it can, and the rest stays open."""
        return self.show(place_order(**self.terms()), 201)


class OrderView(TraderView):
    serializer_class = serializers.MarketOrderSerializer

    def get(self, request: Request, pk: int) -> Response:
        return self.show(get_object_or_404(Order, pk=pk, player=signed_in(request)))

    def delete(self, request: Request, pk: int) -> Response:
        """Cancel what is left of my order."""
        cancel_order(player=signed_in(request), order=get_object_or_404(Order, pk=pk))
        return Response(status=204)


class OrderPreviewView(TraderView):
    serializer_class = serializers.MarketPreviewSerializer

    @extend_schema(request=serializers.MarketOrderTermsSerializer)
    def post(self, request: Request) -> Response:
        """What the order would do now. Nothing changes."""
        return self.show(preview_order(**self.terms()))


class TakeoverView(TraderView):
    serializer_class = serializers.TakeoverSerializer

    def get(self, request: Request, pk: int) -> Response:
        """The smallest buy order that would give the planet to my clan."""
        planet, player = get_object_or_404(Planet, pk=pk), signed_in(request)
        require_clan(player)
        offer = takeover(require_playable(planet.season_id), player, planet)
        if offer is None:
            raise Refusal("already_leading", _("Your clan already leads on %(planet)s."), planet=planet)
        return self.show(offer)


class BookView(ApiView):
    serializer_class = serializers.BookSerializer

    def get(self, request: Request, pk: int) -> Response:
        """Players' open orders, one row a price, best first."""
        return self.show(book_of(get_object_or_404(Planet.objects.only("pk"), pk=pk)))


class TradesView(ApiView):
    serializer_class = serializers.TradeSerializer

    @extend_schema(parameters=[serializers.TradeFilterSerializer], responses=serializers.TradeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Trades, newest first. The locals are null."""
        wanted = self.valid(serializers.TradeFilterSerializer)
        return self.page(trades_in(self.season, planet_id=wanted.get("planet"), player_id=wanted.get("player")))
