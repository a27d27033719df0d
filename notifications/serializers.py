from functools import cached_property
from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from core.api.fields import IdField
from notifications.battle_lines import lines_of
from notifications.choices import CHOOSABLE
from notifications.inbox import event_path
from notifications.models import Channel, Notification, Topic, Webhook
from notifications.webhooks.addresses import LONGEST_ADDRESS


@extend_schema_field({"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"})
class TimeOfDayField(serializers.TimeField):
    """OpenAPI's own `time` has an offset, which a local time must not."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(format="%H:%M", input_formats=["%H:%M", "%H:%M:%S"], required=False, allow_null=True, **kwargs)


class NotificationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    event = serializers.IntegerField(source="event_id")
    topic = serializers.ChoiceField(Topic.values)
    kind = serializers.CharField(source="event.kind")
    text = serializers.SerializerMethodField()
    page = serializers.SerializerMethodField()
    unread = serializers.BooleanField()
    created_at = serializers.DateTimeField(source="event.created_at")

    @cached_property
    def _texts(self) -> dict[int, str]:
        """For the whole page at once."""
        rows: list[Any] = list(self.parent.instance or ()) if self.parent else [self.instance]
        return {row.pk: line.text for row, line in zip(rows, lines_of(rows), strict=True)}

    def get_text(self, notification: Notification) -> str:
        return self._texts[notification.pk]

    def get_page(self, notification: Notification) -> str:
        return event_path(notification.event)


class NotificationFilterSerializer(serializers.Serializer[Any]):
    unread = serializers.BooleanField(default=False, help_text="Only those not read yet.")


class NotificationsReadSerializer(serializers.Serializer[Any]):
    up_to = IdField(required=False, help_text="The newest notification to mark; by default all.")


class NotificationTopicsSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return {topic.value: serializers.ChoiceField(Channel.values, required=False) for topic in CHOOSABLE}


class NotificationSettingsSerializer(serializers.Serializer[Any]):
    topics = NotificationTopicsSerializer(required=False)
    quiet_from = TimeOfDayField(help_text="In the account's time zone.")
    quiet_until = TimeOfDayField()


class WebhookChangeSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(max_length=LONGEST_ADDRESS)
    format = serializers.ChoiceField(Webhook.Format.values, default=Webhook.Format.DISCORD.value)
    language = serializers.ChoiceField(list(dict(settings.LANGUAGES)), default="en")


class WebhookSerializer(serializers.Serializer[Any]):
    host = serializers.CharField(help_text="The rest of the address is never shown.")
    format = serializers.ChoiceField(Webhook.Format.values)
    language = serializers.CharField()
    secret = serializers.CharField(help_text="The key of the signature in the format `json`.")
    keeper = serializers.IntegerField(source="keeper_id", allow_null=True)
    active = serializers.BooleanField()
    problem = serializers.CharField(allow_blank=True)
    delivered_at = serializers.DateTimeField(allow_null=True)
