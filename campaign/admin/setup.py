"""What the organiser has added to a season. It is set from the season's page."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.models import Announcement, Backdrop, Home, HouseRules, RuleChange
from campaign.services.announcements import remove_announcement
from core.actions.current_season import current_season
from core.admin import RecordAdmin, SeasonFilter, operation


@admin.register(Home)
class HomeAdmin(RecordAdmin):
    list_display = ("planet", "clan", "season", "granted")
    list_filter = (SeasonFilter, "granted")
    search_fields = ("planet__name", "clan__name")


@admin.register(Backdrop)
class BackdropAdmin(RecordAdmin):
    list_display = ("season", "width", "height")
    search_fields = ("season__name",)
    hidden = ("fingerprint",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Backdrop]:
        return super().get_queryset(request).defer("webp")


@admin.register(HouseRules)
class HouseRulesAdmin(RecordAdmin):
    list_display = ("season", "changed_at")
    search_fields = ("season__name", "text")


@admin.register(RuleChange)
class RuleChangeAdmin(RecordAdmin):
    list_display = ("created_at", "season", "turn", "note")
    list_filter = (SeasonFilter,)
    search_fields = ("note",)


@admin.register(Announcement)
class AnnouncementAdmin(RecordAdmin):
    list_display = ("title", "season", "created_at")
    list_filter = (SeasonFilter,)
    search_fields = ("title", "text")

    @operation(
        _("Remove"),
        _("It goes from the page of house rules. Its title stays in the news, and the webhook has sent it."),
        offered=lambda announcement: announcement.season == current_season(),
        destructive=True,
    )
    def remove_announcement(self, request: HttpRequest, announcement: Announcement) -> None:
        remove_announcement(announcement=announcement)
