"""Founding, joining, leaving and kicking in the API.

Passwords are hashed in `initial`, because a POST with an idempotency key runs inside a transaction.
"""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clans.api import clan_serializers as shapes
from clans.api.clans import ClanApiView
from clans.models import Clan
from clans.passwords import hash_password, prove_password
from clans.rights import signed_in
from clans.selectors.clans import clans_in_season, with_rosters
from core.actions.refusals import Refusal
from core.web.limits import client_address
from core.web.requested_season import named_season
from seasons.membership.services import found_clan, join_clan, kick_member, leave_clan


class ClanList(ClanApiView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method == "POST":
            self.details = self.valid(shapes.ClanFoundingSerializer)
            self.details["password_hash"] = hash_password(signed_in(request), self.details.pop("password", "") or "")

    @extend_schema(
        operation_id="clans_list", parameters=[shapes.ClanFilterSerializer], responses=shapes.ClanSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """The living clans, newest first."""
        dissolved = self.valid(shapes.ClanFilterSerializer)["dissolved"]
        season = named_season(request)
        clans = Clan.objects.exclude(dissolved_at=None) if dissolved else clans_in_season(season)
        return self.page(with_rosters(clans, season))

    @extend_schema(request=shapes.ClanFoundingSerializer, responses={201: shapes.ClanSerializer})
    def post(self, request: Request) -> Response:
        """Found a clan. A mercenary's influence is sold to the locals."""
        return self.show_clan(found_clan(player=signed_in(request), **self.details).pk, 201)


class ClanJoin(ClanApiView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method == "POST":
            self.clan = get_object_or_404(Clan, pk=kwargs["pk"])
            password = self.valid(shapes.ClanPasswordSerializer).get("password") or ""
            self.proof: str | Refusal
            try:
                self.proof = prove_password(signed_in(request), self.clan, password, client_address(request))
            except Refusal as refusal:
                self.proof = refusal  # Raised later, so that a repeat still gets its first answer.

    @extend_schema(request=shapes.ClanPasswordSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Join the clan. A mercenary's influence is sold to the locals."""
        if isinstance(self.proof, Refusal):
            raise self.proof
        join_clan(player=signed_in(request), clan=self.clan, proof=self.proof)
        return self.show_clan(pk)


class ClanLeave(ClanApiView):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Leave the clan. During a season my influence stays with it."""
        leave_clan(player=self.member_of(pk))
        return self.show_clan(pk)


class ClanKick(ClanApiView):
    @extend_schema(request=shapes.ClanMemberChoiceSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """An officer removes anybody but the founder. They keep their influence, and return only by invitation."""
        kick_member(player=self.member_of(pk), member=self.chosen_player())
        return self.show_clan(pk)
