from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from campaign.galaxy import galaxy_json
from campaign.models import Planet
from campaign.selectors.galaxies import galaxy_of
from core.actions.current_season import current_season
from core.actions.gate import ALWAYS, action
from core.admin import RecordAdmin, operation
from core.models import Season
from core.ruleset.timetable import Timetable
from organiser.front_page import buttons_for
from organiser.season_form import SeasonForm
from organiser.summary import galaxy_picture, outcome_sentence, season_facts
from organiser.timetable_form import TimetableForm
from seasons import lifecycle
from seasons.creation import create_planned_season
from seasons.plans import SeasonPlan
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
        context: dict[str, Any] = {
            "facts": season_facts(subject.rules, subject.timetable),
            "outcome": outcome_sentence(subject),
            "lead": subject.status in (Status.PREPARING, Status.PAUSED),
        }
        if subject.status == Status.PREPARING:
            planets = Planet.objects.filter(season=subject).values_list("number", "pk")
            pages = {number: reverse("admin:campaign_planet_change", args=[pk]) for number, pk in planets}
            context["picture"] = galaxy_picture(galaxy_of(subject), pages)
            context["planet_buttons"] = buttons_for(request, Planet)
        return context

    def get_urls(self) -> list[URLPattern]:
        export = path("<id:pk>/galaxy.json", self.admin_site.admin_view(self.export_galaxy), name="export_galaxy")
        return [export, *super().get_urls()]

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
    def create_season(self, request: HttpRequest, plan: SeasonPlan) -> Season:
        return create_planned_season(plan=plan)

    @operation(
        _("Start the season"),
        _("Turns begin on the timetable. From then on the galaxy cannot be edited."),
        offered=lambda season: season.status == Status.PREPARING,
    )
    def start_season(self, request: HttpRequest, season: Season) -> None:
        _if_current(season=season, service=lifecycle.start_season)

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
        _("End the season"),
        _("Running battles are called off and the clan with the most planets wins. This cannot be undone."),
        offered=lambda season: season.status != Status.ENDED,
        destructive=True,
    )
    def end_season(self, request: HttpRequest, season: Season) -> None:
        _if_current(season=season, service=lifecycle.end_season)
