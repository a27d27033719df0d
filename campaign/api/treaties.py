from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.services.treaties import accept_treaty, end_treaty, offer_treaty
from clans.api.clan_serializers import TreatyFilterSerializer, TreatyOfferSerializer, TreatySerializer
from clans.models import Clan, Treaty
from clans.rights import signed_in, viewer
from clans.selectors.treaties import involving, visible_treaties
from clans.treaty_terms import Terms
from core.api.views import ApiView


class TreatyApiView(ApiView):
    serializer_class = TreatySerializer

    def treaty(self, pk: int) -> Treaty:
        return get_object_or_404(visible_treaties(viewer(self.request)), pk=pk)


class TreatyList(TreatyApiView):
    @extend_schema(
        operation_id="treaties_list", parameters=[TreatyFilterSerializer], responses=TreatySerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """The season's treaties and wars, and the offers of my own clan."""
        wanted = self.valid(TreatyFilterSerializer)
        treaties = visible_treaties(viewer(request)).filter(season=self.season)
        if "clan" in wanted:
            treaties = treaties.filter(involving(wanted.pop("clan")))
        return self.page(treaties.filter(**wanted))

    @extend_schema(request=TreatyOfferSerializer, responses={201: TreatySerializer})
    def post(self, request: Request) -> Response:
        """Make an offer or declare war. The other clan's own offer accepts it; other terms make a counter-offer."""
        offer = self.valid(TreatyOfferSerializer)
        clan = get_object_or_404(Clan, pk=offer["clan"])
        terms = Terms(*(offer[name] for name in Terms._fields))
        treaty = offer_treaty(player=signed_in(request), clan=clan, kind=offer["kind"], terms=terms, note=offer["note"])
        return self.show(treaty, 201)


class TreatyDetail(TreatyApiView):
    def get(self, request: Request, pk: int) -> Response:
        """A treaty, a war, or an offer of my own clan."""
        return self.show(self.treaty(pk))

    @extend_schema(responses={200: TreatySerializer})
    def delete(self, request: Request, pk: int) -> Response:
        """Withdraw or decline an offer, or end a treaty at the next turn."""
        return self.show(end_treaty(player=signed_in(request), treaty=self.treaty(pk)))


class TreatyAccept(TreatyApiView):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Accept an offer made to my clan."""
        return self.show(accept_treaty(player=signed_in(request), treaty=self.treaty(pk)))
