"""The webhook for public news, and the records of notifications. No page shows a webhook's address."""

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from clans.rights import signed_in
from core.admin import OperationForm, RecordAdmin, operation
from core.admin.copying import secret_page
from notifications.forms import WebhookForm
from notifications.models import Delivery, Mailbox, Notification, TopicChoice, Webhook
from notifications.webhooks import services


class PublicWebhookForm(OperationForm, WebhookForm):
    unlogged = ("url",)
    digest = forms.ChoiceField(label=_("What it gets"), choices=Webhook.Digest.choices, required=False)


def _is_public(webhook: Webhook) -> bool:
    return webhook.clan_id is None


@admin.register(Webhook)
class WebhookAdmin(RecordAdmin):
    list_display = ("__str__", "host", "format", "active", "problem", "delivered_at")
    list_filter = ("active", "format")
    list_select_related = ("clan",)
    search_fields = ("clan__name", "keeper__username")
    leading = ("host", "active", "delivered_at", "problem")

    @admin.display(description=_("host"))
    def host(self, webhook: Webhook) -> str:
        return webhook.host

    @operation(
        _("Set the public webhook"),
        _("It gets the public news of this season and those to come, and replaces any earlier one."),
        form=PublicWebhookForm,
        on_list=True,
    )
    def set_public_webhook(self, request: HttpRequest, **details: str) -> Webhook:
        return services.set_webhook(player=signed_in(request), clan_id=None, **details)

    @operation(_("Send a test"), _("Reload the webhook's page to see how it went."), offered=_is_public)
    def send_webhook_test(self, request: HttpRequest, webhook: Webhook) -> None:
        services.send_test(player=signed_in(request), clan_id=webhook.clan_id)

    @operation(
        _("Show the signing secret"),
        _("The receiver checks each message's signature with it."),
        offered=lambda webhook: _is_public(webhook) and webhook.format == Webhook.Format.JSON,
        reveals=True,
    )
    def show_webhook_secret(self, request: HttpRequest, webhook: Webhook) -> HttpResponse:
        services.require_keeper(signed_in(request), webhook.clan_id)
        return secret_page(request, webhook, webhook.secret, _("Give this secret only to the receiver."))

    @operation(_("Remove the webhook"), _("Its address is not kept."), offered=_is_public, destructive=True)
    def remove_webhook(self, request: HttpRequest, webhook: Webhook) -> None:
        services.remove_webhook(player=signed_in(request), clan_id=webhook.clan_id)


@admin.register(Delivery)
class DeliveryAdmin(RecordAdmin):
    list_display = ("id", "webhook", "event")
    list_select_related = ("webhook__clan",)
    search_fields = ("webhook__clan__name",)


@admin.register(Notification)
class NotificationAdmin(RecordAdmin):
    list_display = ("id", "player", "topic", "unread", "unmailed")
    list_filter = ("topic", "unmailed")
    search_fields = ("player__username",)
    sortable_by = ()


@admin.register(TopicChoice)
class TopicChoiceAdmin(RecordAdmin):
    list_display = ("player", "topic", "channel")
    list_filter = ("topic", "channel")
    search_fields = ("player__username",)


@admin.register(Mailbox)
class MailboxAdmin(RecordAdmin):
    list_display = ("player", "quiet_from", "quiet_until", "failures", "email_failing_since")
    search_fields = ("player__username",)
