"""The ruleset's values in words."""

from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.models import Structure
from core.ruleset import Ruleset
from core.ruleset.modifiers import Modifier
from core.templatetags.ui import change
from core.text.durations import duration

register = template.Library()
register.filter(duration)

QUANTITIES = {
    "mine_income": _("Mine income"),
    "build_price": _("Building price"),
    "repair_price": _("Repair price"),
    "structure_health": _("Structure health"),
    "defence": _("Defence"),
    "hangar_size": _("Hangar size"),
    "unit_damage": _("Unit damage"),
    "unit_health": _("Unit health"),
    "unit_cost": _("Unit cost"),
    "capture_multiplier": _("Capture multiplier"),
    "starting_gold": _("Starting gold"),
    "starting_income": _("Starting income"),
    "kill_reward": _("Gold for a kill"),
    "tower_damage": _("Tower damage"),
    "tower_range": _("Tower range"),
    "tower_speed_bonus": _("Tower speed bonus"),
    "tower_critical_chance": _("Tower critical chance"),
}
DAMAGE_TYPES = {"kinetic": _("kinetic"), "energy": _("energy"), "explosive": _("explosive")}


@register.filter
def quantity_name(quantity: str) -> Any:
    return QUANTITIES[quantity]


@register.filter
def damage_name(damage_type: str) -> Any:
    return DAMAGE_TYPES[damage_type]


@register.filter
def effect(modifier: Modifier) -> str:
    return f"{QUANTITIES[modifier.quantity]} {change(modifier)}"


@register.filter
def targets(modifier: Modifier, rules: Ruleset) -> str:
    """The names of the types that a modifier is limited to."""
    named: dict[str, Any] = {**rules.structure_types, **rules.battle.units, **rules.battle.towers}
    return ", ".join(named[key].name.translated(get_language()) for key in modifier.targets if key in named)


@register.filter
def percent(share: float) -> str:
    return _("%(number)s%%") % {"number": floatformat(100 * share, -1)}


@register.filter
def minutes(count: int) -> str:
    return duration(count * 60)


@register.filter
def structure_name(structure: Structure, rules: Ruleset) -> str:
    return structure.type_in(rules).name_at(structure.level).translated(get_language())
