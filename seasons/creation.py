"""Creating a season, for the command, the admin, the demo and the simulator."""

from django.utils.translation import gettext as _

from campaign import events
from campaign.galaxy import Galaxy
from campaign.services.announcements import set_house_rules
from campaign.services.backdrops import set_backdrop
from campaign.services.galaxies import store_galaxy, store_homes
from clans.models import SiteSettings
from clans.services.factions import clans_for
from core.actions.current_season import current_season
from core.actions.gate import ALWAYS, action, require_action
from core.actions.refusals import Refusal
from core.events import record
from core.models import Season, StoredRuleset, World
from core.ruleset import Ruleset
from core.ruleset.timetable import Timetable
from seasons.ai.roster import enlist_ai_clans
from seasons.models import Strategist
from seasons.owners import ai_owner
from seasons.plans import SeasonPlan
from seasons.presets import DEMO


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
    clans = clans_for(plan.factions)
    enlist_ai_clans(season, clans=plan.ai_clans, players=plan.ai_players)
    strategists = Strategist.objects.filter(season=season).select_related("clan").order_by("clan_id")
    clans |= {ai_owner(index): strategist.clan for index, strategist in enumerate(strategists)}
    planets = zip(season.planets.order_by("number").values_list("pk", flat=True), plan.galaxy.planets, strict=True)
    store_homes(season, {pk: clans[planet.owner] for pk, planet in planets if planet.owner})
    if plan.backdrop:
        set_backdrop(season=season, webp=plan.backdrop[0], frame=plan.backdrop[1])
    if plan.house_rules:
        set_house_rules(season=season, text=plan.house_rules)
    if previous and previous.preset == DEMO != season.preset:
        # The demo let guests in, and they would get round the organiser's invitations.
        SiteSettings.objects.update(guests_allowed=False)
    return season


@action(when=ALWAYS)
def create_season(
    *, galaxy: Galaxy, rules: Ruleset, timetable: Timetable, seed: int, name: str = "", preset: str = ""
) -> Season:
    """Make a new current season, once the last one has ended."""
    action_context = require_action()
    if action_context.season and action_context.season.status != Season.Status.ENDED:
        raise Refusal("season_exists", _("End %(season)s before creating another."), season=action_context.season)
    season = Season.objects.create(
        name=name or _("Season %(number)s") % {"number": Season.objects.count() + 1},
        preset=preset,
        seed=seed,
        ruleset=StoredRuleset.keep(rules),
        timetable_document=timetable.model_dump(mode="json"),
    )
    World.objects.update(season=season)
    action_context.season = season
    store_galaxy(season, galaxy)
    record(events.SEASON_CREATED, name=season.name)
    return season
