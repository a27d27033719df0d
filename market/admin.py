from django.contrib import admin

from core.admin import RecordAdmin, SeasonFilter
from market.models import Order, Trade


@admin.register(Order)
class OrderAdmin(RecordAdmin):
    list_display = ("id", "created_at", "player", "planet", "side", "price", "quantity", "remaining", "status")
    list_filter = (SeasonFilter, "status", "side")
    search_fields = ("player__username", "planet__name")
    sortable_by = ()


@admin.register(Trade)
class TradeAdmin(RecordAdmin):
    list_display = ("id", "created_at", "turn", "planet", "buyer", "seller", "quantity", "price")
    list_filter = (SeasonFilter, "created_at")
    search_fields = ("buyer__username", "seller__username", "planet__name")
    sortable_by = ()
