from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from battles.matches.models import GameServer, Match, Offer, Proposal, Report, Ruling, Screenshot
from battles.matches.services.evidence import remove_evidence
from battles.matches.services.game_servers import issue_server_token, revoke_server_token
from core.actions.current_season import current_season
from core.admin import OperationForm, RecordAdmin, SeasonFilter, operation
from core.admin.copying import secret_page


@admin.register(Match)
class MatchAdmin(RecordAdmin):
    list_display = ("__str__", "battle", "open_stage", "team_size", "time")
    list_filter = ("open_stage",)
    search_fields = ("battle__name",)
    sortable_by = ()
    hidden = (
        *("senders", "fleets", "defences", "play_time_left", "remind_before"),
        *("extension_side", "extension_minutes", "checked_in", "changes"),
    )
    public_page = "battle"


class PartOfMatchAdmin(RecordAdmin):
    list_select_related = ("match__battle",)
    search_fields = ("player__username", "match__battle__name")
    sortable_by = ()


@admin.register(Offer)
class OfferAdmin(PartOfMatchAdmin):
    list_display = ("id", "match", "player", "side")
    list_filter = ("side",)


@admin.register(Proposal)
class ProposalAdmin(PartOfMatchAdmin):
    list_display = ("id", "match", "player", "at", "status")
    list_filter = ("status",)


@admin.register(Report)
class ReportAdmin(PartOfMatchAdmin):
    list_display = ("id", "created_at", "match", "kind", "player", "winner", "has_screenshot")
    list_filter = ("kind", "winner", "has_screenshot")

    @operation(
        _("Remove the evidence"),
        _("Its score, note, address and screenshot are deleted for good. The result stays."),
        destructive=True,
    )
    def remove_evidence(self, request: HttpRequest, report: Report) -> None:
        remove_evidence(report=report)


@admin.register(Screenshot)
class ScreenshotAdmin(RecordAdmin):
    list_display = ("id", "report", "player")
    list_select_related = ("report__match__battle",)
    search_fields = ("player__username",)
    sortable_by = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Screenshot]:
        return super().get_queryset(request).defer("webp")


@admin.register(Ruling)
class RulingAdmin(PartOfMatchAdmin):
    list_display = ("id", "created_at", "match", "referee", "winner", "own_match")
    list_filter = ("own_match", "winner")
    search_fields = ("referee__username", "match__battle__name")


class ServerForm(OperationForm):
    name = forms.CharField(label=_("Name"), max_length=40)


@admin.register(GameServer)
class GameServerAdmin(RecordAdmin):
    list_display = ("name", "season", "created_at", "revoked")
    list_filter = (SeasonFilter, "revoked")
    search_fields = ("name",)

    @operation(
        _("Issue a game server's token"),
        _("It can read and report this season's matches, and nothing else. Its reports need no confirmation."),
        form=ServerForm,
        offered=lambda _none: (season := current_season()) and season.rules.fought_elsewhere,
        on_list=True,
        reveals=True,
    )
    def issue_server_token(self, request: HttpRequest, name: str) -> HttpResponse:
        server, token = issue_server_token(name=name)
        return secret_page(request, server, token, _("Give this token only to the game server. It is shown once."))

    @operation(
        _("Revoke the token"),
        _("The results that it has reported stay."),
        offered=lambda server: not server.revoked,
        destructive=True,
    )
    def revoke_server_token(self, request: HttpRequest, server: GameServer) -> None:
        revoke_server_token(server_id=server.pk)
