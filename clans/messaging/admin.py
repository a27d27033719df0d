"""Reports for moderators. Staff see that a message was sent, and its text only once it is reported."""

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from clans.messaging.services import remove_reported_message
from clans.models import Block, Message, MessageReport
from core.admin import RecordAdmin, operation


@admin.register(Message)
class MessageAdmin(RecordAdmin):
    list_display = ("id", "created_at", "sender", "to_player", "to_clan")
    list_filter = ("created_at",)
    search_fields = ("sender__username",)
    hidden = ("text",)


@admin.register(Block)
class BlockAdmin(RecordAdmin):
    list_display = ("id", "player", "blocked")
    search_fields = ("player__username", "blocked__username")


@admin.register(MessageReport)
class MessageReportAdmin(RecordAdmin):
    list_display = ("id", "created_at", "sender", "reporter", "reason")
    list_filter = ("created_at",)
    list_select_related = ("message__sender", "reporter")
    search_fields = ("message__sender__username", "reporter__username")
    leading = ("sender", "reported_text")

    @admin.display(description=_("sender"))
    def sender(self, report: MessageReport) -> str:
        return str(report.message.sender)

    @admin.display(description=_("text"))
    def reported_text(self, report: MessageReport) -> str:
        return report.message.text

    @operation(_("Remove the message"), _("It is deleted for good, and its sender is told."), destructive=True)
    def remove_message(self, request: HttpRequest, report: MessageReport) -> None:
        remove_reported_message(report=report)

    @operation(_("Dismiss the report"), _("The message stays."))
    def dismiss_report(self, request: HttpRequest, report: MessageReport) -> None:
        report.delete()
