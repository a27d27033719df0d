"""Additions and factors from research, perks and boons, and the value they lead to."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, Self

from pydantic import model_validator

from core.ruleset.mistakes import Mistake, gettext_noop
from core.ruleset.values import Factor, Key, Number, Section, Text, exact

Quantity = Literal[
    "mine_income",
    "build_price",
    "repair_price",
    "structure_health",
    "defence",
    "hangar_size",
    "unit_damage",
    "unit_health",
    "unit_cost",
    "capture_multiplier",
    "starting_gold",
    "starting_income",
    "kill_reward",
    "tower_damage",
    "tower_range",
    "tower_speed_bonus",
    "tower_critical_chance",
]


class Modifier(Section):
    """Changes one quantity for the structure, unit or tower types it names, or for all if it names none."""

    quantity: Quantity
    targets: tuple[Key, ...] = ()
    add: Number | None = None
    factor: Factor | None = None

    @model_validator(mode="after")
    def _adds_or_multiplies(self) -> Self:
        if (self.add is None) == (self.factor is None):
            raise Mistake(gettext_noop("a modifier has either `add` or `factor`"))
        return self

    def applies_to(self, quantity: Quantity, target: str | None) -> bool:
        return self.quantity == quantity and (not self.targets or target in self.targets)


@dataclass(frozen=True, slots=True)
class Effect:
    """A modifier, and the name of the project, perk or boon that grants it."""

    source: Text
    modifier: Modifier


@dataclass(frozen=True, slots=True)
class Breakdown:
    base: int
    effects: tuple[Effect, ...]
    value: int


def exact_value(
    base: int | Fraction, modifiers: Iterable[Modifier], quantity: Quantity, target: str | None = None
) -> Fraction:
    """`(base + all additions) * all factors`, unrounded and never negative."""
    total, product = Fraction(base), Fraction(1)
    for modifier in modifiers:
        if not modifier.applies_to(quantity, target):
            continue
        if modifier.add is not None:
            total += exact(modifier.add)
        if modifier.factor is not None:
            product *= exact(modifier.factor)
    return max(Fraction(0), total * product)


def modified(base: int, modifiers: Iterable[Modifier], quantity: Quantity, target: str | None = None) -> int:
    return math.floor(exact_value(base, modifiers, quantity, target))


def explain(base: int, effects: Iterable[Effect], quantity: Quantity, target: str | None = None) -> Breakdown:
    """The modified value together with the effects that made it."""
    used = tuple(effect for effect in effects if effect.modifier.applies_to(quantity, target))
    value = modified(base, (effect.modifier for effect in used), quantity, target) if used else base
    return Breakdown(base, used, value)
