from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from clans.mentions.names import LONGEST_MENTION
from clans.mentions.readers import names_in_thread, names_on_board
from clans.models import Clan, Player
from clans.rights import signed_in
from core.actions.current_season import current_season
from core.api.fields import IdField
from core.api.views import ApiView


class MentionStartSerializer(serializers.Serializer[Any]):
    start = serializers.CharField(
        max_length=LONGEST_MENTION, default="@", help_text="`@` or `#`, and a part of a name."
    )
    clan = IdField(required=False, help_text="For the thread with this clan. With neither, for your clan's board.")
    player = IdField(required=False, help_text="For the thread with this player.")


class MentionsSerializer(serializers.Serializer[Any]):
    mentions = serializers.ListField(child=serializers.CharField(), help_text="The best few, as they are typed.")


class MentionsView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = MentionsSerializer

    @extend_schema(parameters=[MentionStartSerializer])
    def get(self, request: Request) -> Response:
        """Complete `@name` or `#planet`."""
        wanted, player, season = self.valid(MentionStartSerializer), signed_in(request), current_season()
        if "clan" in wanted:
            names = names_in_thread(season, player, get_object_or_404(Clan, pk=wanted["clan"]))
        elif "player" in wanted:
            names = names_in_thread(season, player, get_object_or_404(Player, pk=wanted["player"]))
        else:
            names = names_on_board(season, player.clan_id)
        return self.show({"mentions": names.completions(wanted["start"])})
