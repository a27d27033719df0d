"""The demo's seasons: one is always under way while the `demo` command runs."""

import logging
import threading
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import connection

from clans.models import Player, SiteSettings
from clans.selectors.clans import roster
from core import clock
from core.actions.current_season import current_season
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Refusal
from core.models import Season
from core.ruleset.timetable import Timetable
from seasons.ai.play import play_ai_clans, strategists
from seasons.ai.temperaments import conduct
from seasons.creation import create_planned_season
from seasons.homes import grant_influence, remotest_free_planet
from seasons.lifecycle import change_timetable, start_season
from seasons.plans import SeasonPlan, changed_timetable, plan_season
from seasons.presets import DEMO, presets

logger = logging.getLogger(__name__)

# The winner is on show for this many turns' time.
DOWNTIME_TURNS = 3
LOOK_SECONDS = 2


@dataclass(frozen=True)
class Demo:
    galaxy_file: bytes | None = None
    turn_seconds: int | None = None
    seed: int | None = None

    def plan(self, earlier_seasons: int = 0) -> SeasonPlan:
        seed = None if self.seed is None else self.seed + earlier_seasons
        timetable = self._timetable(presets()[DEMO].timetable)
        return plan_season(preset=DEMO, galaxy_file=self.galaxy_file, timetable=timetable, seed=seed)

    def open(self) -> bool:
        """Begin a season, or carry on with the last run's. Returns whether one began."""
        season = current_season()
        _require_demo_site(season)
        SiteSettings.objects.update_or_create(pk=SiteSettings.ID, defaults={"guests_allowed": True})
        if season is None or not season.under_way:
            self._begin(season)
            return True
        if (timetable := self._timetable(season.timetable)) != season.timetable:
            change_timetable(timetable=timetable)
        return False

    def renew(self) -> None:
        """Begin the next season, if the demo's last one ended a little while ago."""
        season = current_season()
        if season and season.preset == DEMO and season.ended_at:
            downtime = timedelta(seconds=DOWNTIME_TURNS * (season.timetable.every_seconds or 0))
            if clock.now() >= season.ended_at + downtime:
                self._begin(season)

    def renew_until(self, stopping: threading.Event) -> None:
        """This is no job, since a job would outlive the demo and begin seasons under `serve`."""
        while not stopping.wait(LOOK_SECONDS):
            try:
                self.renew()
            except Exception:
                logger.exception("Cannot begin the demo's next season")
            finally:
                connection.close()

    def _begin(self, season: Season | None) -> None:
        prepared = season is not None and season.status == Season.Status.PREPARING
        _start(plan=None if prepared else self.plan(Season.objects.count()))
        play_ai_clans()

    def _timetable(self, base: Timetable) -> Timetable:
        return changed_timetable(base, every_seconds=self.turn_seconds)


@action(when=ALWAYS)
def _start(*, plan: SeasonPlan | None) -> None:
    if plan:
        create_planned_season(plan=plan)
    season = start_season()
    for strategist in strategists(season).order_by("pk"):
        if home := remotest_free_planet(season):
            grant_influence(season, roster(strategist.clan_id)[0], home, conduct().home_influence)


def _require_demo_site(season: Season | None) -> None:
    """The demo lets anybody in and begins seasons unasked, which must not happen to an organiser's site."""
    organised = season.preset != DEMO if season else Player.objects.filter(is_superuser=True).exists()
    if organised or SiteSettings.read().sign_up != SiteSettings.SignUp.OPEN:
        place, variable = (
            ("the database", "DATABASE_URL") if settings.DATABASE_URL else (settings.HOME, "PLANETWARS_HOME")
        )
        message = "The site in %(place)s is not a demo. Run it with `serve`, or point %(variable)s somewhere else."
        raise Refusal("not_a_demo", message, place=place, variable=variable)
