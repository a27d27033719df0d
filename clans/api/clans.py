"""A clan's details, icon and officers. Founding, joining and leaving span apps: see `seasons.membership`."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from clans.api import clan_serializers as shapes
from clans.icons import encode_icon
from clans.models import Clan, Player
from clans.passwords import hash_password
from clans.rights import require_founder, require_member, signed_in
from clans.selectors.clans import as_in_season, with_rosters
from clans.services.clans import edit_clan
from clans.services.roles import appoint_officer, dismiss_officer, hand_over_clan
from core.api.views import ApiView
from core.web.requested_season import named_season


class ClanApiView(ApiView):
    serializer_class = shapes.ClanSerializer

    def show_clan(self, pk: int, status: int = 200) -> Response:
        season = named_season(self.request) if self.request.method in ("GET", "HEAD") else None
        return self.show(get_object_or_404(with_rosters(Clan.objects.all(), season), pk=pk), status)

    def member_of(self, pk: int) -> Player:
        """The signed-in player, who must be in the clan of the route."""
        player = signed_in(self.request)
        require_member(player, get_object_or_404(Clan, pk=pk).pk)
        return player

    def founder_of(self, pk: int) -> Player:
        """Asked before hashing or decoding, so that nobody else can cause that work."""
        player = self.member_of(pk)
        require_founder(player)
        return player

    def chosen_player(self) -> Player:
        return get_object_or_404(Player, pk=self.valid(shapes.ClanMemberChoiceSerializer)["player"])


class ClanDetail(ClanApiView):
    def get(self, request: Request, pk: int) -> Response:
        """A clan, living or dissolved."""
        return self.show_clan(pk)

    @extend_schema(request=shapes.ClanChangeSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """The founder changes the clan's details."""
        player, details = self.founder_of(pk), self.valid(shapes.ClanChangeSerializer)
        if "password" in details:
            details["password_hash"] = hash_password(player, details.pop("password") or "")
        edit_clan(player=player, **details)
        return self.show_clan(pk)


class ClanIconView(ClanApiView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=shapes.ClanIconSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """The founder uploads an icon."""
        edit_clan(player=self.founder_of(pk), icon=encode_icon(self.valid(shapes.ClanIconSerializer)["icon"]))
        return self.show_clan(pk)

    def delete(self, request: Request, pk: int) -> Response:
        """The founder goes back to the emblem."""
        edit_clan(player=self.founder_of(pk), icon=b"")
        return Response(status=204)


class ClanMembers(ApiView):
    serializer_class = shapes.ClanMemberSerializer

    @extend_schema(responses=shapes.ClanMemberSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The clan's members, with their roles."""
        clan, season = get_object_or_404(Clan, pk=pk), named_season(request)
        members = Player.objects.filter(past_clans__season=season, past_clans__clan=clan)
        page = self.paginate_queryset(members if season and season.ended_at else clan.members.all()) or []
        return self.get_paginated_response(self.get_serializer(as_in_season(season, page), many=True).data)


class ClanOfficers(ClanApiView):
    @extend_schema(request=shapes.ClanMemberChoiceSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """The founder makes a member an officer."""
        appoint_officer(player=self.member_of(pk), member=self.chosen_player())
        return self.show_clan(pk)


class ClanOfficer(ClanApiView):
    def delete(self, request: Request, pk: int, player_id: int) -> Response:
        """The founder dismisses an officer, or an officer steps down."""
        dismiss_officer(player=self.member_of(pk), member=get_object_or_404(Player, pk=player_id))
        return Response(status=204)


class ClanFounder(ClanApiView):
    @extend_schema(request=shapes.ClanMemberChoiceSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """The founder hands the clan to a member, and becomes an officer."""
        hand_over_clan(player=self.member_of(pk), member=self.chosen_player())
        return self.show_clan(pk)
