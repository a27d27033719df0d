"""A season together with its roster, for the admin and the command."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from clans.models import Player
from clans.selectors.clans import living_clans
from clans.services.factions import Faction
from core.actions.gate import ALWAYS, action
from core.files import FileError
from core.models import Season
from core.text.names import name_key
from organiser.roster.importing import apply_roster, require_unchanged
from organiser.roster.planning import RosterPlan, plan_roster
from seasons.creation import create_planned_season
from seasons.plans import PlanError, SeasonPlan, plan_season


@dataclass(frozen=True)
class WarPlan:
    season: SeasonPlan
    roster: RosterPlan | None
    warnings: list[str]


def plan_war(
    *, roster_file: bytes | None = None, factions: Sequence[str] = (), homes: int | None = 0, **settings: Any
) -> WarPlan:
    """`plan_season`, for the roster's factions and any others that are named. Raises `PlanError`.

    With `homes` None, factions are dealt one planet each.
    """
    try:
        roster = None if roster_file is None else plan_roster(roster_file)
    except FileError as error:
        raise PlanError("roster_file", _("The roster: %(mistake)s") % {"mistake": error}) from None
    clans = {clan.name_key: Faction(clan.name, clan.tag) for clan in living_clans().filter(temperament="")}
    named = {name_key(each.name): each.faction for each in (roster.factions if roster else ())}
    for name in factions:
        named.setdefault(name_key(name), clans.get(name_key(name), Faction(name)))
    homes = int(bool(named)) if homes is None else homes
    season = plan_season(factions=list(named.values()), clans=list(clans.values()), homes=homes, **settings)

    warnings, rules = [*(roster.warnings if roster else ()), *season.warnings], season.rules.clans
    if named and (others := ", ".join(clan.name for key, clan in clans.items() if key not in named)):
        warnings.append(
            _("These clans exist already and play too, unless you dissolve them: %(names)s.") % {"names": others}
        )
    if not rules.founding and not season.factions and not clans:
        warnings.append(_("Nobody can found a clan, and there is no faction yet."))
    if roster and any(0 < rules.max_members < len(each.entries) for each in roster.factions):
        sentence = _(
            "A faction has more players than the limit of %(most)s. They all get in, but nobody can join later."
        )
        warnings.append(sentence % {"most": rules.max_members})
    return WarPlan(season, roster, warnings)


@action(when=ALWAYS)
def create_war(*, plan: WarPlan, send_email: bool = True) -> tuple[Season, list[Player]]:
    """The season, and the players for whom the roster made accounts."""
    roster = plan.roster and require_unchanged(plan.roster)
    season = create_planned_season(plan=plan.season)
    return season, apply_roster(roster, send_email=send_email) if roster else []
