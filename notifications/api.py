"""The inbox, its settings and a clan's webhook in the API."""

from dataclasses import replace

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from clans.rights import signed_in
from core.api.views import ApiView
from notifications import serializers as shapes
from notifications.choices import choices_of
from notifications.inbox import mark_read, notifications_of
from notifications.mail import change_choices
from notifications.webhooks import services as webhooks


class NotificationList(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = shapes.NotificationSerializer

    @extend_schema(parameters=[shapes.NotificationFilterSerializer], responses=shapes.NotificationSerializer(many=True))
    def get(self, request: Request) -> Response:
        """My inbox, newest first."""
        mine = notifications_of(signed_in(request))
        return self.page(
            mine.filter(unread=True) if self.valid(shapes.NotificationFilterSerializer)["unread"] else mine
        )


class NotificationsRead(ApiView):
    @extend_schema(request=shapes.NotificationsReadSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mark notifications as read."""
        mark_read(player=signed_in(request), **self.valid(shapes.NotificationsReadSerializer))
        return Response(status=204)


class NotificationSettings(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = shapes.NotificationSettingsSerializer

    def get(self, request: Request) -> Response:
        """Where each topic goes, and my quiet hours."""
        return self.show(choices_of(signed_in(request)))

    def patch(self, request: Request) -> Response:
        """Change what is given, and keep the rest."""
        player, changes = signed_in(request), self.valid(shapes.NotificationSettingsSerializer)
        change_choices(player=player, choices=replace(choices_of(player), **changes))
        return self.show(choices_of(player))


class ClanWebhook(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = shapes.WebhookSerializer

    def get(self, request: Request, pk: int) -> Response:
        """The clan's webhook, for its officers."""
        return self.show(webhooks.require_webhook(signed_in(request), pk))

    @extend_schema(request=shapes.WebhookChangeSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Set or replace it. It gets a new secret."""
        webhooks.require_keeper(signed_in(request), pk)
        details = self.valid(shapes.WebhookChangeSerializer)
        return self.show(webhooks.set_webhook(player=signed_in(request), clan_id=pk, **details))

    def delete(self, request: Request, pk: int) -> Response:
        """Remove it, with whatever was still to be sent."""
        webhooks.remove_webhook(player=signed_in(request), clan_id=pk)
        return Response(status=204)


class ClanWebhookTest(ApiView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Queue a test message. The webhook's `delivered_at` or `problem` then tells how it went."""
        webhooks.send_test(player=signed_in(request), clan_id=pk)
        return Response(status=204)
