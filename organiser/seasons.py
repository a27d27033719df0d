from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from accounts.services.welcome import unclaimed_players
from campaign.galaxy import galaxy_json
from campaign.selectors.galaxies import galaxy_of
from campaign.services.announcements import announce, set_house_rules
from campaign.services.galaxy_revision import deal_season_homes, save_galaxy_edits
from clans.models import Clan, Player
from core import clock
from core.actions.current_season import current_season
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Forbidden
from core.admin import RecordAdmin, operation
from core.files.exports import csv_download
from core.models import Season
from core.ruleset.timetable import Timetable
from organiser.announcement_forms import AnnouncementForm, HouseRulesForm
from organiser.editor.document import season_map
from organiser.editor.forms import EditorForm, HomesForm
from organiser.exports import EXPORTS
from organiser.front_page import buttons_for
from organiser.new_war import WarPlan, create_war
from organiser.rules_form import RulesForm
from organiser.season_form import SeasonForm
from organiser.summary import length_sentences, outcome_sentence, season_facts
from organiser.timetable_form import TimetableForm
from seasons import lifecycle
from seasons.rule_changes.services import change_rules
from seasons.turns import run_turn_now

Status = Season.Status


@action(when=ALWAYS)
def _if_current(*, season: Season, service: Callable[[], Season]) -> None:
    """The services act on whichever season is current. The gate refuses a page left open from an earlier one."""
    service()


def _no_season_is_open(nothing: None) -> bool:
    season = current_season()
    return season is None or season.status == Status.ENDED


@admin.register(Season)
class SeasonAdmin(RecordAdmin):
    list_display = ("name", "status", "preset", "turn", "next_turn_at", "started_at", "ended_at")
    list_filter = ("status",)
    search_fields = ("name", "preset")
    hidden = ("timetable_document",)
    leading = ("status", "turn", "next_turn_at")
    change_form_template = "organiser/season.html"

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return f"{reverse('galaxy')}?season={obj.pk}" if obj else None

    def page_context(self, request: HttpRequest, subject: Season) -> dict[str, Any]:
        facts = season_facts(subject.rules, subject.timetable)
        context: dict[str, Any] = {
            "facts": facts,
            "outcome": outcome_sentence(subject),
            "lead": subject.status in (Status.PREPARING, Status.PAUSED),
            "exports": [
                (label, reverse(f"admin:export_{name}", args=[subject.pk])) for name, (label, _rows) in EXPORTS.items()
            ],
        }
        if subject.status != Status.ENDED:
            length, warnings = length_sentences(
                subject.preset, subject.rules, subject.timetable, clock.now(), subject.turn
            )
            facts += [(str(_("Length")), length)] if length else []
            context["people_buttons"] = buttons_for(request, Player) + buttons_for(request, Clan)
            context["unclaimed"] = unclaimed_players().count()
        if subject.status == Status.PREPARING:
            context |= {"map": season_map(subject), "warnings": warnings}
        return context

    def get_urls(self) -> list[URLPattern]:
        export_table = self.admin_site.admin_view(self.export_table)
        return [
            path("<id:pk>/galaxy.json", self.admin_site.admin_view(self.export_galaxy), name="export_galaxy"),
            *(path(f"<id:pk>/{name}.csv", export_table, {"name": name}, name=f"export_{name}") for name in EXPORTS),
            *super().get_urls(),
        ]

    def export_table(self, request: HttpRequest, pk: int, name: str) -> StreamingHttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return csv_download(f"{name}-{pk}.csv", EXPORTS[name][1](get_object_or_404(Season, pk=pk)))

    def export_galaxy(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        text = galaxy_json(galaxy_of(get_object_or_404(Season, pk=pk)))
        download = {"Content-Disposition": f'attachment; filename="galaxy-{pk}.json"'}
        return HttpResponse(text, content_type="application/json", headers=download)

    @operation(
        _("Create a season"),
        _("What you leave empty comes from the preset. Nothing is stored until you have seen the preview."),
        form=SeasonForm,
        offered=_no_season_is_open,
        on_list=True,
    )
    def create_season(self, request: HttpRequest, plan: WarPlan, send_email: bool) -> Season:
        if plan.roster and not request.user.has_perm("clans.import_roster"):
            raise Forbidden("cannot_import_roster", _("You lack the permission to import a roster."))
        return create_war(plan=plan, send_email=send_email)[0]

    @operation(
        _("Start the season"),
        _("Turns begin on the timetable. From then on the galaxy cannot be edited."),
        offered=lambda season: season.status == Status.PREPARING,
    )
    def start_season(self, request: HttpRequest, season: Season) -> None:
        _if_current(season=season, service=lifecycle.start_season)

    @operation(
        _("Edit the galaxy"),
        _(
            "Choose a planet to change it, and drag it to move it. A double click on empty space adds one. "
            "With Shift, a click on another planet links the two or parts them."
        ),
        form=EditorForm,
        offered=lambda season: season.status == Status.PREPARING,
    )
    def edit_galaxy(self, request: HttpRequest, season: Season, **values: Any) -> None:
        save_galaxy_edits(season=season, **values)

    @operation(
        _("Deal homes"),
        _("Every clan gets planets that are equally far from its rivals and equally rich, in place of those it has."),
        form=HomesForm,
        offered=lambda season: season.status == Status.PREPARING,
    )
    def deal_homes(self, request: HttpRequest, season: Season, **values: Any) -> None:
        deal_season_homes(season=season, **values)

    @operation(
        _("Resume"),
        _("Turns, research and battle clocks go on where they stopped."),
        offered=lambda season: season.status == Status.PAUSED,
    )
    def resume_season(self, request: HttpRequest, season: Season) -> None:
        _if_current(season=season, service=lifecycle.resume_season)

    @operation(
        _("Run a turn now"),
        _("An extra turn, which leaves the timetable as it is. If a turn is overdue, this is that turn."),
        offered=lambda season: season.status == Status.RUNNING,
    )
    def run_turn(self, request: HttpRequest, season: Season) -> None:
        _if_current(season=season, service=run_turn_now)

    @operation(
        _("Pause"),
        _("Turns, research and battle clocks stop, and players can only look until you resume."),
        offered=lambda season: season.status == Status.RUNNING,
    )
    def pause_season(self, request: HttpRequest, season: Season) -> None:
        _if_current(season=season, service=lifecycle.pause_season)

    @operation(
        _("Edit the timetable"),
        _("Scheduled attacks keep their times, and move to the next turn there is."),
        form=TimetableForm,
        offered=lambda season: season.status != Status.ENDED,
    )
    def change_timetable(self, request: HttpRequest, season: Season, timetable: Timetable) -> None:
        _if_current(season=season, service=lambda: lifecycle.change_timetable(timetable=timetable))

    @operation(
        _("Change the rules"),
        _("It holds at once and is public news. Running battles keep their rules. You see a preview first."),
        form=RulesForm,
        offered=lambda season: season.status != Status.ENDED,
    )
    def change_rules(self, request: HttpRequest, season: Season, **values: Any) -> None:
        change_rules(season=season, **values)

    @operation(
        _("Announce"),
        _("Everybody sees it beside the map and in the news, and the public webhook sends it."),
        form=AnnouncementForm,
        offered=lambda season: season == current_season(),
    )
    def make_announcement(self, request: HttpRequest, season: Season, title: str, text: str) -> None:
        announce(season=season, title=title, text=text)

    @operation(
        _("Write the house rules"),
        _("Your own rules, which the site shows and does not enforce. A change is news, in the public webhook too."),
        form=HouseRulesForm,
        offered=lambda season: season.status != Status.ENDED,
    )
    def write_house_rules(self, request: HttpRequest, season: Season, text: str) -> None:
        set_house_rules(season=season, text=text)

    @operation(
        _("End the season"),
        _("Running battles are called off and the clan with the most planets wins. This cannot be undone."),
        offered=lambda season: season.status != Status.ENDED,
        destructive=True,
    )
    def end_season(self, request: HttpRequest, season: Season) -> None:
        _if_current(season=season, service=lifecycle.end_season)
