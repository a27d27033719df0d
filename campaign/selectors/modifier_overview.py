"""What a set of effects does to the ruleset's values, for showing it to players."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core.ruleset import Ruleset
from core.ruleset.modifiers import Breakdown, Effect, Quantity, explain
from core.ruleset.structures import Kind
from core.ruleset.values import Text

# A label, the modifiers' target, and the unmodified value.
Base = tuple[str, str | None, int]


@dataclass(frozen=True)
class Modified:
    quantity: Quantity
    effects: list[Effect]
    values: list[tuple[str, Breakdown]]


def modifier_overview(rules: Ruleset, effects: list[Effect]) -> list[Modified]:
    overview = []
    for quantity in get_args(Quantity):
        if relevant := [effect for effect in effects if effect.modifier.quantity == quantity]:
            values = [
                (label, explain(base, relevant, quantity, target)) for label, target, base in _bases(rules, quantity)
            ]
            overview.append(Modified(quantity, relevant, [(label, value) for label, value in values if value.effects]))
    return overview


def _bases(rules: Ruleset, quantity: Quantity) -> Iterator[Base]:
    """Quantities that are not whole numbers have none, and show only their sources."""
    battle = rules.battle
    match quantity:
        case "mine_income":
            yield from _levels(rules, Kind.MINE, "income")
        case "defence":
            yield from _levels(rules, Kind.DEFENCES, "defence")
        case "build_price":
            for key, type_ in rules.structure_types.items():
                yield from list(_levels(rules, key, "price"))[0 if type_.buildable else 1 :]
        case "repair_price":
            for key in (key for key, type_ in rules.structure_types.items() if type_.needs_site):
                for label, target, price in _levels(rules, key, "price"):
                    yield label, target, price * rules.building.repair_percent // 100
        case "structure_health":
            for key, type_ in rules.structure_types.items():
                if fabric := battle.structures.get(key) or battle.structures.get(type_.kind):
                    yield _name(type_.name), key, fabric.health
        case "unit_damage" | "unit_health" | "unit_cost":
            for key, unit in battle.units.items():
                yield _name(unit.name), key, getattr(unit, quantity.removeprefix("unit_"))
        case "tower_range" | "tower_critical_chance":
            for key, tower in battle.towers.items():
                yield _name(tower.name), key, getattr(tower, quantity.removeprefix("tower_"))
        case "tower_damage":
            for key, tower in battle.towers.items():
                yield from ((_name(tower.name), key, amount) for amount in tower.damage.values())
        case "hangar_size":
            yield _("Each player"), None, rules.ships.hangar
        case "starting_gold" | "starting_income" | "kill_reward":
            yield _("Each commander"), None, getattr(battle, quantity)


def _levels(rules: Ruleset, key: str, value: str) -> Iterator[Base]:
    type_ = rules.structure_types[key]
    for number, level in enumerate(type_.levels, start=1):
        name = _name(type_.name_at(number))
        if len(type_.levels) > 1:
            name = _("%(structure)s, level %(level)s") % {"structure": name, "level": number}
        yield name, key, getattr(level, value)


def _name(text: Text) -> str:
    return text.translated(get_language())
