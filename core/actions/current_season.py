"""The current season, and its rules."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core.actions import gate
from core.actions.refusals import Missing
from core.fast_queries.cached_sql import cached_sql
from core.models import Season, World
from core.ruleset import Ruleset, standard


def current_season() -> Season | None:
    """Under the gate this is the gate's own copy, and costs no query."""
    action_context = gate.current_action()
    return action_context.season if action_context else gate.read_season()


def season_under_way() -> Season | None:
    season = current_season()
    return season if season and season.under_way else None


def require_season() -> Season:
    return found_season(current_season())


def current_rules() -> Ruleset:
    """The rules for what also happens without a season: ranks, perks, clans and practice battles."""
    return rules_of(current_season())


def rules_of(season: Season | None) -> Ruleset:
    return season.rules if season else standard()


def world_revision() -> int:
    return next((revision for (revision,) in _revisions()), 0)


@cached_sql
def _revisions() -> QuerySet[Any, Any]:
    return World.objects.values_list("revision")


def found_season(season: Season | None) -> Season:
    if season is None:
        raise Missing("no_season", _("There is no such season."))
    return season
