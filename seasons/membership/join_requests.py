"""Applications and invitations in the API, and the form that accepts one."""

from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from clans import texts
from clans.api.clan_serializers import ClanMemberChoiceSerializer
from clans.api.clans import ClanApiView
from clans.models import Clan, JoinRequest
from clans.rights import signed_in
from clans.selectors.join_requests import visible_requests
from clans.services.join_requests import apply_to_clan, drop_join_request, invite_to_clan
from clans.views.join_requests import open_request
from core.web.forms import form_action
from seasons.membership.services import accept_join_request


class JoinRequestSerializer(serializers.Serializer[JoinRequest]):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(JoinRequest.Kind.values)
    clan = serializers.IntegerField(source="clan_id")
    player = serializers.IntegerField(source="player_id")
    note = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()


class ApplicationSerializer(serializers.Serializer[None]):
    note = serializers.CharField(required=False, allow_blank=True, max_length=texts.LONGEST_APPLICATION)


class JoinRequestView(ClanApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = JoinRequestSerializer  # type: ignore[assignment]


class JoinRequestList(JoinRequestView):
    @extend_schema(operation_id="join_requests_list", responses=JoinRequestSerializer(many=True))
    def get(self, request: Request) -> Response:
        """My open applications and invitations, and for an officer also the clan's."""
        return self.page(visible_requests(signed_in(request)))


class ClanApply(JoinRequestView):
    @extend_schema(request=ApplicationSerializer, responses={201: JoinRequestSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Apply to a clan that takes applications. If it accepts, a mercenary's influence is sold to the locals."""
        clan, details = get_object_or_404(Clan, pk=pk), self.valid(ApplicationSerializer)
        return self.show(apply_to_clan(player=signed_in(request), clan=clan, **details), 201)


class ClanInvite(JoinRequestView):
    @extend_schema(request=ClanMemberChoiceSerializer, responses={201: JoinRequestSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """An officer invites a player, who then needs no password or application, and may return after a kick."""
        return self.show(invite_to_clan(player=self.member_of(pk), invitee=self.chosen_player()), 201)


class JoinRequestDetail(JoinRequestView):
    def delete(self, request: Request, pk: int) -> Response:
        """Withdraw or decline an application or an invitation."""
        drop_join_request(player=signed_in(request), request=open_request(pk))
        return Response(status=204)


class JoinRequestAccept(ClanApiView):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Accept my invitation or, as an officer, an application."""
        return self.show_clan(accept_join_request(player=signed_in(request), request=open_request(pk)).pk)


@form_action
def accept(request: HttpRequest, pk: int) -> None:
    accepted = open_request(pk)
    clan = accept_join_request(player=signed_in(request), request=accepted)
    messages.success(request, _("%(player)s joined %(clan)s.") % {"player": accepted.player, "clan": clan})
