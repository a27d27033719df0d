"""Balances, research and history. Balances are corrected from the page of their player or clan."""

from django.contrib import admin

from campaign import models
from core.admin import RecordAdmin, SeasonFilter


class SeasonRecordAdmin(RecordAdmin):
    list_filter = (SeasonFilter,)


@admin.register(models.Wallet)
class WalletAdmin(SeasonRecordAdmin):
    list_display = ("player", "season", "credits", "escrow", "ships", "ships_set_aside")
    search_fields = ("player__username",)


@admin.register(models.Treasury)
class TreasuryAdmin(SeasonRecordAdmin):
    list_display = ("clan", "season", "credits")
    search_fields = ("clan__name",)


@admin.register(models.Influence)
class InfluenceAdmin(SeasonRecordAdmin):
    list_display = ("planet", "player", "clan", "season", "points", "shadow")
    search_fields = ("planet__name", "player__username", "clan__name")


@admin.register(models.Fleet)
class FleetAdmin(SeasonRecordAdmin):
    list_display = ("planet", "player", "clan", "season", "ships")
    search_fields = ("planet__name", "player__username", "clan__name")


@admin.register(models.ScheduledAttack)
class ScheduledAttackAdmin(RecordAdmin):
    list_display = ("planet", "player", "clan", "ships", "at", "status", "ending")
    list_filter = (SeasonFilter, "status", "ending")
    search_fields = ("planet__name", "player__username", "clan__name")


@admin.register(models.Research)
class ResearchAdmin(RecordAdmin):
    list_display = ("project", "clan", "season", "status", "ends_at")
    list_filter = (SeasonFilter, "status")
    search_fields = ("project", "clan__name")


@admin.register(models.Devotion)
class DevotionAdmin(SeasonRecordAdmin):
    list_display = ("deity", "clan", "season", "experience")
    search_fields = ("deity", "clan__name")


@admin.register(models.ControlChange)
class ControlChangeAdmin(RecordAdmin):
    list_display = ("planet", "season", "turn", "clan", "former_clan", "cause")
    list_filter = (SeasonFilter, "cause")
    search_fields = ("planet__name", "clan__name", "former_clan__name")


@admin.register(models.Standing)
class StandingAdmin(SeasonRecordAdmin):
    list_display = ("clan", "season", "turn", "planets", "influence", "credits", "income")
    search_fields = ("clan__name",)


@admin.register(models.Ascent)
class AscentAdmin(SeasonRecordAdmin):
    list_display = ("clan", "season", "since_turn")
    search_fields = ("clan__name",)


@admin.register(models.Victory)
class VictoryAdmin(RecordAdmin):
    list_display = ("season", "clan", "condition", "turn")
    list_filter = ("condition",)
    search_fields = ("season__name", "clan__name")


@admin.register(models.CalendarKey)
class CalendarKeyAdmin(RecordAdmin):
    list_display = ("player", "clan", "member_since")
    search_fields = ("player__username", "clan__name")


@admin.register(models.Marker)
class MarkerAdmin(RecordAdmin):
    list_display = ("planet", "clan", "season", "kind", "note")
    list_filter = (SeasonFilter, "kind")
    search_fields = ("planet__name", "clan__name")


@admin.register(models.GarrisonPlan)
class GarrisonPlanAdmin(SeasonRecordAdmin):
    list_display = ("planet", "clan", "season")
    search_fields = ("planet__name", "clan__name")


@admin.register(models.SharedPlan)
class SharedPlanAdmin(RecordAdmin):
    list_display = ("id", "ally", "marker", "attack")
    list_select_related = ("ally", "marker__clan", "marker__planet", "attack__player", "attack__planet")
    search_fields = ("ally__name",)
