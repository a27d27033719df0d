"""What a tower can do at its level, with its clan's boons and research."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction

from core.ruleset.battle import BattleRules
from core.ruleset.modifiers import Modifier, exact_value, modified
from core.ruleset.units import DamageType
from core.ruleset.values import exact

# Attack speed is counted in whole parts of a shot, so that no machine rounds it differently.
SHOT = 1_000_000


@dataclass(frozen=True, slots=True)
class TowerStats:
    level: int
    range: int
    charge_rate: int
    damage: dict[DamageType, int]
    penetration: dict[DamageType, int]
    critical_chance: int
    critical_multiplier: Fraction
    abilities: tuple[str, ...]

    @property
    def attack_speed(self) -> float:
        return self.charge_rate / SHOT


def tower_stats(
    rules: BattleRules,
    kind: str,
    experience: int = 0,
    boons: Collection[str] = (),
    modifiers: Iterable[Modifier] = (),
) -> TowerStats:
    """`boons` are keys, as from `BattleRules.earned_boons`; those of other deities do nothing here."""
    tower = rules.towers[kind]
    level = rules.tower_level(experience)
    granted = [*modifiers, *rules.tower_levels.modifiers * (level - 1)]
    for key, boon in rules.deities[tower.deity].boons.items():
        if key in boons:
            granted += boon.modifiers
    bonus = exact_value(0, granted, "tower_speed_bonus", kind)
    return TowerStats(
        level=level,
        range=modified(tower.range, granted, "tower_range", kind),
        charge_rate=math.isqrt(math.floor((exact(tower.attack_speed) * SHOT) ** 2 * (1 + 2 * bonus))),
        damage={type_: modified(amount, granted, "tower_damage", kind) for type_, amount in tower.damage.items()},
        penetration=dict(tower.penetration),
        critical_chance=modified(tower.critical_chance, granted, "tower_critical_chance", kind),
        critical_multiplier=exact(tower.critical_multiplier),
        abilities=tuple(
            unlock.ability
            for unlock in tower.abilities
            if (unlock.boon in boons if unlock.level is None else level >= unlock.level)
        ),
    )
