from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from clans.api.clan_serializers import BoardPostSerializer
from clans.api.clans import ClanApiView
from clans.selectors.board import board_posts
from clans.services.board import delete_post, write_post


class BoardApiView(ClanApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = BoardPostSerializer  # type: ignore[assignment]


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
