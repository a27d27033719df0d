from django.db.models import Prefetch
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from briefing.map.api import serializers
from briefing.map.api.documents import PublicDocument
from briefing.map.selectors.galaxy import galaxy_document
from briefing.map.selectors.outlook import outlook_document
from briefing.map.selectors.timelapse import timelapse_document
from clans.rights import signed_in
from core.api.views import ApiView
from core.events import visible_events
from core.models import EventTag

UNCHANGED = OpenApiResponse(description="The `If-None-Match` ETag is still current.")


class GalaxyView(ApiView):
    """Every planet and link, with the clans and owners that they name."""

    document = PublicDocument("galaxy", galaxy_document)

    @extend_schema(responses={200: serializers.GalaxySerializer, 304: UNCHANGED})
    def get(self, request: Request) -> HttpResponse:
        return self.document.respond(request._request)


class TimelapseView(ApiView):
    """The planets that changed clan, turn by turn. Every planet starts neutral."""

    document = PublicDocument("timelapse", timelapse_document)

    @extend_schema(responses={200: serializers.TimelapseSerializer, 304: UNCHANGED})
    def get(self, request: Request) -> HttpResponse:
        return self.document.respond(request._request)


class OutlookView(ApiView):
    """Where my ships can go, and my influence on each planet."""

    permission_classes = (IsAuthenticated,)
    serializer_class = serializers.OutlookSerializer

    def get(self, request: Request) -> Response:
        outlook = outlook_document(self.season, signed_in(request))
        return Response(outlook, headers={"Cache-Control": "private, no-store"})


class EventsView(ApiView):
    """The events that I may see, oldest first. The feed runs on across seasons, unless `season` names one."""

    oldest_first = True
    serializer_class = serializers.EventSerializer

    @extend_schema(
        operation_id="events_list",
        parameters=[serializers.EventFilterSerializer],
        responses=serializers.EventSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        events = visible_events(request.user, newsworthy=False)
        if request.query_params.get("season"):
            events = events.filter(season=self.season)
        for kind, object_id in self.valid(serializers.EventFilterSerializer).items():
            events = events.filter(tags__kind=kind, tags__object_id=object_id)
        return self.page(events.prefetch_related(Prefetch("tags", EventTag.objects.order_by("pk"))))
