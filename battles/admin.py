import json
from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from battles.matches.forms import destroyed_field
from battles.matches.models import Result
from battles.matches.selectors.referees import require_impartial
from battles.matches.services.reports import report_result
from battles.models import Battle, ChatMessage, MoveLog, Odds, PlannedOrders, RoomEntry, Seat, WaitReason
from battles.services.closing import call_off_battle
from battles.services.moderation import remove_chat_message
from battles.services.seats import finish_on_autopilot
from core.admin import OperationForm, RecordAdmin, SeasonFilter, operation

BULKY = ("map_document", "setup_document", "board", "shops", "clocks", "reasons")


class ResultForm(OperationForm):
    winner = forms.ChoiceField(label=_("Result"), choices=Result.choices, widget=forms.RadioSelect)

    def prepare(self) -> None:
        if self.subject.refereed:
            self.fields["destroyed"] = destroyed_field(self.subject.match)
            self.order_fields(["winner", "destroyed"])


@admin.register(Battle)
class BattleAdmin(RecordAdmin):
    list_display = ("name", "kind", "status", "winner", "attacking_clan", "season", "started_at", "map_to_play")
    list_filter = ("status", SeasonFilter, "kind", "refereed", "winner")
    list_select_related = ("planet",)
    search_fields = ("name", "attacking_clan__name", "controlling_clan__name")
    sortable_by = ()
    hidden = BULKY
    leading = ("status", "winner", "planet", "teams", "map_to_play", "deadline", "ruling")
    public_page = "battle"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Battle]:
        return super().get_queryset(request).defer("snapshot", *BULKY)

    @admin.display(description=_("map in the other game"))
    def map_to_play(self, battle: Battle) -> str:
        return battle.planet.external_map if battle.planet and battle.refereed else ""

    @admin.display(description=_("ruling"))
    def ruling(self, battle: Battle) -> str:
        address = reverse("battle", args=[battle.pk])
        return format_html('<a href="{}#referee">{}</a>', address, _("Rule on this match")) if battle.refereed else "-"

    @admin.display(description=_("teams"))
    def teams(self, battle: Battle) -> str:
        seats = battle.seats.select_related("player").order_by("side", "pk")
        return format_html_join("", "<div>{} ({})</div>", ((seat.player, seat.get_side_display()) for seat in seats))

    @operation(
        _("Report the result"),
        _("Influence is paid and the planet may change hands. Only a ruling can change that afterwards."),
        form=ResultForm,
        offered=lambda battle: battle.running and battle.refereed,
    )
    def report_battle(self, request: Any, battle: Battle, winner: str, destroyed: Collection[int] = ()) -> None:
        report_result(player=request.user, battle=battle, winner=winner, destroyed=destroyed, logged=True)

    @operation(
        _("Finish on autopilot"),
        _("The autopilot takes every seat and plays to the end. The result counts."),
        offered=lambda battle: battle.running and not battle.refereed,
    )
    def finish_battle(self, request: HttpRequest, battle: Battle) -> None:
        finish_on_autopilot(battle=battle)

    @operation(
        _("Call off"),
        _("The battle ends without a result. The ships stay in orbit and the defences stand."),
        offered=lambda battle: battle.running,
        destructive=True,
    )
    def call_off_battle(self, request: Any, battle: Battle) -> None:
        if battle.refereed:
            require_impartial(battle.match, request.user)
        call_off_battle(battle=battle)


@admin.register(Seat)
class SeatAdmin(RecordAdmin):
    list_display = ("id", "battle", "player", "side", "clan", "autopilot", "xp", "influence")
    list_filter = ("side", "autopilot", "forfeit")
    search_fields = ("player__username", "battle__name")
    sortable_by = ()


@admin.register(MoveLog)
class MoveLogAdmin(RecordAdmin):
    list_display = ("id", "battle", "revision")
    search_fields = ("battle__name",)
    sortable_by = ()
    leading = ("orders",)

    @admin.display(description=pgettext_lazy("in a battle", "orders"))
    def orders(self, move: MoveLog) -> str:
        return format_html_join("", "<pre>{}</pre>", ((json.dumps(entry),) for entry in move.entries))


@admin.register(PlannedOrders)
class PlannedOrdersAdmin(RecordAdmin):
    list_display = ("id", "battle", "turn", "commander")
    search_fields = ("battle__name",)
    sortable_by = ()
    # An organiser may be on the other side.
    hidden = ("orders",)


@admin.register(ChatMessage)
class ChatMessageAdmin(RecordAdmin):
    list_display = ("id", "created_at", "battle", "player", "text")
    list_filter = ("created_at", "side")
    search_fields = ("text", "player__username")
    sortable_by = ()

    @operation(_("Remove"), _("The line is deleted for good."), destructive=True)
    def remove_chat_message(self, request: HttpRequest, message: ChatMessage) -> None:
        remove_chat_message(message=message)


@admin.register(RoomEntry)
class RoomEntryAdmin(RecordAdmin):
    list_display = ("player", "season", "autopilot", "mercenary", "for_attack", "waiting_since")
    list_filter = (SeasonFilter, "autopilot", "mercenary")
    search_fields = ("player__username",)


@admin.register(WaitReason)
class WaitReasonAdmin(RecordAdmin):
    list_display = ("id", "season", "planet", "player", "cause")
    list_filter = (SeasonFilter,)
    search_fields = ("player__username", "planet__name")


@admin.register(Odds)
class OddsAdmin(RecordAdmin):
    list_display = ("id", "requested_at", "battles", "wins")
    list_filter = ("requested_at",)
    search_fields = ("id",)
