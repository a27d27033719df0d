"""The parts of a plan in the reader's language."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.battle_plans.plan import BattlePlan, line_leaders, target_kinds
from core.ruleset import Ruleset


def style_names(rules: Ruleset) -> dict[str, str]:
    language = get_language()
    return {key: style.name.translated(language) for key, style in rules.battle.doctrines.items()}


def line_names(rules: Ruleset) -> dict[str, str]:
    language = get_language()
    return {line: rules.battle.units[key].name.translated(language) for line, key in line_leaders(rules).items()}


def prey_names(rules: Ruleset, unit: str) -> str:
    """The lines that a unit hits harder."""
    return ", ".join(prey.name.translated(get_language()) for prey in rules.battle.countered(unit))


def target_names(rules: Ruleset) -> dict[str, str]:
    language, types = get_language(), rules.structure_types
    return {kind: types[kind].name.translated(language) if kind in types else _("Labs") for kind in target_kinds(rules)}


def lane_name(lane: int) -> str:
    return _("Lane %(number)s") % {"number": lane + 1}


def plan_in_words(plan: BattlePlan, rules: Ruleset) -> list[str]:
    """Without what a change of the rules has since removed."""
    lines, targets = line_names(rules), target_names(rules)
    parts = [
        style_names(rules).get(plan.style or ""),
        ", ".join(lines[line] for line in plan.lines if line in lines),
        None if plan.lane is None else lane_name(plan.lane),
        ", ".join(targets[kind] for kind in plan.targets if kind in targets),
    ]
    return [part for part in parts if part]
