"""Reports and rulings as pages show them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from battles.matches.models import Match, Report, Ruling
from battles.matches.selectors.effects import explain_effects
from campaign.models import Structure
from core.ruleset.values import Text


class Story(NamedTuple):
    report: Report
    destroyed: list[Text]


def stories_of(matches: Sequence[Match]) -> dict[int, list[Story]]:
    """By match, oldest first."""
    types = {match.pk: match.battle.rules.structure_types for match in matches}
    reports = list(Report.objects.filter(match__in=types).select_related("player"))
    named = Structure.objects.filter(pk__in=[pk for report in reports for pk in report.destroyed])
    keys = dict(named.values_list("pk", "type"))
    stories = defaultdict(list)
    for report in reports:
        names = [types[report.match_id][keys[pk]].name for pk in report.destroyed if pk in keys]
        stories[report.match_id].append(Story(report, names))
    return stories


def rulings_of(match: Match) -> list[tuple[Ruling, list[str]]]:
    """The newest first, each with what it changed."""
    rulings = match.rulings.select_related("referee").order_by("-pk")
    return [(ruling, explain_effects(match, ruling.effects)) for ruling in rulings]
