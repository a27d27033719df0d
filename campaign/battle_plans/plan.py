"""A battle plan as a value, and what makes one valid."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext as _

from campaign.models import Planet
from core.actions.refusals import Malformed, Refusal
from core.ruleset import Ruleset
from core.ruleset.doctrines import MOST_FAVOURED_LINES


@dataclass(frozen=True)
class BattlePlan:
    """What it leaves open, the doctrine decides. Lanes count from 0, as in a battle's orders."""

    style: str | None = None
    lines: tuple[str, ...] = ()
    lane: int | None = None
    targets: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self != NO_PLAN

    @classmethod
    def read(cls, document: Mapping[str, Any] | None) -> Self:
        parts = document or {}
        lines, targets = (tuple(sorted(set(parts.get(name) or ()))) for name in ("lines", "targets"))
        return cls(parts.get("style") or None, lines, parts.get("lane"), targets)

    @property
    def document(self) -> dict[str, Any] | None:
        """As it is stored, and as the API shows it."""
        parts = {"style": self.style, "lines": list(self.lines), "lane": self.lane, "targets": list(self.targets)}
        return parts if self else None

    @property
    def choices(self) -> dict[str, Any]:
        """The parts that it decides."""
        return {name: value for name, value in vars(self).items() if value not in (None, ())}


NO_PLAN = BattlePlan()


def line_leaders(rules: Ruleset) -> dict[str, str]:
    """Each unit line's first unit, by which pages name the line."""
    leaders: dict[str, str] = {}
    for key, unit in sorted(rules.battle.units.items(), key=lambda item: (item[1].line, item[1].tier)):
        leaders.setdefault(unit.line, key)
    return leaders


def target_kinds(rules: Ruleset) -> list[str]:
    return list(rules.battle.structures) if rules.structures.enabled else []


def check_plan(plan: BattlePlan, planet: Planet) -> None:
    rules, lanes = planet.season.rules, planet.map_document["lanes"]
    if plan and rules.fought_elsewhere:
        raise Refusal("no_battle_plans", _("This season's battles are fought in another game, so they take no plan."))
    if plan.style is not None and plan.style not in rules.battle.doctrines:
        raise Malformed("unknown_style", _("There is no doctrine “%(style)s”."), style=plan.style)
    if len(plan.lines) > MOST_FAVOURED_LINES:
        message = _("A plan favours at most %(most)s unit lines; you chose %(chosen)s.")
        raise Malformed("too_many_lines", message, most=MOST_FAVOURED_LINES, chosen=len(plan.lines))
    if unknown := set(plan.lines).difference(line_leaders(rules)):
        raise Malformed("unknown_line", _("There is no unit line “%(line)s”."), line=min(unknown))
    if plan.lane is not None and not 0 <= plan.lane < lanes:
        message = _("The map of %(planet)s has no such lane. Its number of lanes is %(lanes)s.")
        raise Malformed("unknown_lane", message, planet=planet, lanes=lanes)
    if unknown := set(plan.targets).difference(target_kinds(rules)):
        raise Malformed("unknown_target", _("Units cannot go for “%(kind)s”."), kind=min(unknown))
