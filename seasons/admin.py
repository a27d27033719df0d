from django.contrib import admin

from core.admin import RecordAdmin, SeasonFilter
from seasons.models import Strategist


@admin.register(Strategist)
class StrategistAdmin(RecordAdmin):
    list_display = ("clan", "season")
    list_filter = (SeasonFilter,)
    search_fields = ("clan__name",)
