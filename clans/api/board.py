from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.functional import SimpleLazyObject
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from clans.api.clan_serializers import BoardPostSerializer
from clans.api.clans import ClanApiView
from clans.mentions.readers import names_on_board
from clans.selectors.board import board_posts
from clans.services.board import delete_post, pin_post, unpin_post, write_post
from core.actions.current_season import current_season


class BoardApiView(ClanApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = BoardPostSerializer  # type: ignore[assignment]

    def get_serializer_context(self) -> dict[str, Any]:
        clan_id = getattr(self.request.user, "clan_id", None)
        return {
            **super().get_serializer_context(),
            "names": SimpleLazyObject(lambda: names_on_board(current_season(), clan_id)),
        }


class Board(BoardApiView):
    @extend_schema(responses=BoardPostSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The clan's private board, newest first."""
        response = self.page(board_posts(self.member_of(pk), pk))
        response["Cache-Control"] = "private, no-store"
        return response

    @extend_schema(responses={201: BoardPostSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Write on the board."""
        return self.show(write_post(player=self.member_of(pk), **self.valid(BoardPostSerializer)), 201)


class BoardPost(BoardApiView):
    def delete(self, request: Request, pk: int, post_id: int) -> Response:
        """Its author or an officer removes a post."""
        player = self.member_of(pk)
        delete_post(player=player, post=get_object_or_404(board_posts(player, pk), pk=post_id))
        return Response(status=204)


class BoardPin(BoardApiView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, pk: int, post_id: int) -> Response:
        """An officer pins a post as the clan's standing orders, in place of any others."""
        player = self.member_of(pk)
        pin_post(player=player, post=get_object_or_404(board_posts(player, pk), pk=post_id))
        return Response(status=204)

    def delete(self, request: Request, pk: int, post_id: int) -> Response:
        """An officer takes the standing orders down. The post stays."""
        player = self.member_of(pk)
        unpin_post(player=player, post=get_object_or_404(board_posts(player, pk), pk=post_id))
        return Response(status=204)
