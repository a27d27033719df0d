from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from clans.markup import post_html
from clans.messaging import services
from clans.messaging.threads import Party, blocked_by, messages_with, readable_messages
from clans.models import Clan, Message, Player
from clans.rights import signed_in
from core.api.fields import IdField
from core.api.views import ApiView


class MessageSerializer(serializers.Serializer[Message]):
    id = serializers.IntegerField()
    sender = serializers.IntegerField(source="sender_id")
    sender_clan = serializers.IntegerField(source="clan_id", allow_null=True, help_text="Set in a thread of two clans.")
    player = serializers.IntegerField(source="to_player_id", allow_null=True, help_text="The player it was sent to.")
    clan = serializers.IntegerField(source="to_clan_id", allow_null=True, help_text="The clan it was sent to.")
    text = serializers.CharField()
    html = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()

    def get_html(self, message: Message) -> str:
        return post_html(message.text)


class ThreadSerializer(serializers.Serializer[None]):
    clan = IdField(required=False)
    player = IdField(required=False)

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if "clan" in values and "player" in values:
            raise serializers.ValidationError(_("Name either a clan or a player."))
        return values


class NewMessageSerializer(ThreadSerializer):
    text = serializers.CharField(max_length=services.LONGEST_MESSAGE, help_text="Markdown, without images or HTML.")


class MessageReportSerializer(serializers.Serializer[None]):
    reason = serializers.CharField(max_length=services.LONGEST_REASON, allow_blank=True, default="")


class BlockSerializer(serializers.Serializer[Player]):
    id = serializers.IntegerField(read_only=True, help_text="The same as `player`.")
    player = IdField(source="pk")


class PrivateView(ApiView):
    permission_classes = (IsAuthenticated,)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response["Cache-Control"] = "private, no-store"
        return super().finalize_response(request, response, *args, **kwargs)


class MessageList(PrivateView):
    serializer_class = MessageSerializer

    @extend_schema(operation_id="messages_list", parameters=[ThreadSerializer], responses=MessageSerializer(many=True))
    def get(self, request: Request) -> Response:
        """My messages and, for an officer, my clan's, newest first. `clan` or `player` picks one thread."""
        reader, party = signed_in(request), _party(self.valid(ThreadSerializer))
        return self.page(messages_with(reader, party) if party else readable_messages(reader))

    @extend_schema(request=NewMessageSerializer, responses={201: MessageSerializer})
    def post(self, request: Request) -> Response:
        """Write to a player, or as an officer to another clan's officers."""
        values = self.valid(NewMessageSerializer)
        if (party := _party(values)) is None:
            raise serializers.ValidationError({"player": [_("Name either a clan or a player.")]})
        return self.show(services.send_message(player=signed_in(request), to=party, text=values["text"]), 201)


class MessageReportView(PrivateView):
    @extend_schema(request=MessageReportSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Show a message that I received to the moderators."""
        player = signed_in(request)
        message = get_object_or_404(readable_messages(player), pk=pk)
        services.report_message(player=player, message=message, **self.valid(MessageReportSerializer))
        return Response(status=204)


class BlockList(PrivateView):
    serializer_class = BlockSerializer

    @extend_schema(operation_id="blocks_list", responses=BlockSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The players whom I have blocked."""
        return self.page(blocked_by(signed_in(request)))

    @extend_schema(responses={201: BlockSerializer})
    def post(self, request: Request) -> Response:
        """Hide a player's messages, and stop them from writing to me."""
        sender = get_object_or_404(Player, pk=self.valid(BlockSerializer)["pk"])
        services.block_sender(player=signed_in(request), sender=sender)
        return self.show(sender, 201)


class BlockDetail(PrivateView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Unblock the player with this id."""
        player = signed_in(request)
        services.unblock_sender(player=player, sender=get_object_or_404(blocked_by(player), pk=pk))
        return Response(status=204)


def _party(values: dict[str, Any]) -> Party | None:
    if "clan" in values:
        return get_object_or_404(Clan, pk=values["clan"])
    return get_object_or_404(Player, pk=values["player"]) if "player" in values else None
