from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.models import PLAYERS_ACCOUNTS, AccountKind, LedgerEntry
from clans.models import Clan, Player
from core.admin import RecordAdmin, SeasonFilter
from core.admin.search import ids_named

SIDES = ("source", "target")


@admin.register(LedgerEntry)
class LedgerEntryAdmin(RecordAdmin):
    list_display = ("id", "created_at", "turn", "amount", "asset", "source", "target", "reason", "planet")
    list_filter = (SeasonFilter, "asset", "reason")
    search_fields = ("reason",)
    searched_by_name = True
    sortable_by = ()
    hidden = ("source_kind", "source_id", "target_kind", "target_id")
    leading = ("source", "target")

    def get_queryset(self, request: HttpRequest) -> QuerySet[LedgerEntry]:
        names = {}
        for side in SIDES:
            names[f"{side}_player"] = Subquery(Player.objects.filter(pk=OuterRef(f"{side}_id")).values("username"))
            names[f"{side}_clan"] = Subquery(Clan.objects.filter(pk=OuterRef(f"{side}_id")).values("name"))
        return super().get_queryset(request).annotate(**names)

    def search(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        ids = ids_named(term)
        named = Q(planet_id__in=ids["planet"])
        for side in SIDES:
            named |= Q(**{f"{side}_kind__in": PLAYERS_ACCOUNTS, f"{side}_id__in": ids["player"]})
            named |= Q(**{f"{side}_kind": AccountKind.TREASURY, f"{side}_id__in": ids["clan"]})
        return rows.filter(named)

    @admin.display(description=_("from"))
    def source(self, entry: LedgerEntry) -> str:
        return _account(entry, "source")

    @admin.display(description=_("to"))
    def target(self, entry: LedgerEntry) -> str:
        return _account(entry, "target")


def _account(entry: LedgerEntry, side: str) -> str:
    kind = AccountKind(getattr(entry, f"{side}_kind"))
    if kind == AccountKind.PLAYER:
        return getattr(entry, f"{side}_player")
    if kind in (*PLAYERS_ACCOUNTS, AccountKind.TREASURY):
        holder = getattr(entry, f"{side}_clan" if kind == AccountKind.TREASURY else f"{side}_player")
        return f"{holder} ({kind.label})"
    return f"{kind.label} {getattr(entry, f'{side}_id') or ''}".strip()
