"""Creating a season, for the command, the admin, the demo and the simulator."""

from campaign.services.seasons import create_season
from clans.models import SiteSettings
from core.gate import ALWAYS, action
from core.models import Season
from core.seasons import current_season
from planetwars.ai.roster import enlist_ai_clans
from planetwars.seasons.plans import SeasonPlan
from planetwars.seasons.presets import DEMO


@action(when=ALWAYS)
def create_planned_season(*, plan: SeasonPlan) -> Season:
    """The new season is `preparing`, with its AI clans in the battle room."""
    previous = current_season()
    season = create_season(
        galaxy=plan.galaxy,
        rules=plan.rules,
        timetable=plan.timetable,
        seed=plan.seed,
        name=plan.name,
        preset=plan.preset,
    )
    enlist_ai_clans(season, clans=plan.ai_clans, players=plan.ai_players)
    if previous and previous.preset == DEMO != season.preset:
        # The demo let guests in, and they would get round the organiser's invitations.
        SiteSettings.objects.update(guests_allowed=False)
    return season
