from django.contrib import admin

from core.admin import RecordAdmin
from planetwars.models import GuideProgress


@admin.register(GuideProgress)
class GuideProgressAdmin(RecordAdmin):
    list_display = ("player", "hidden", "settled_in")
    list_filter = ("hidden",)
    search_fields = ("player__username",)
