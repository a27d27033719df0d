from django.contrib import admin

from briefing.models import GuideProgress
from core.admin import RecordAdmin


@admin.register(GuideProgress)
class GuideProgressAdmin(RecordAdmin):
    list_display = ("player", "hidden", "settled_in")
    list_filter = ("hidden",)
    search_fields = ("player__username",)
