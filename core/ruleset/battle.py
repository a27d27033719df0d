"""The ruleset's `[battle]` table."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, StrictBool, model_validator

from core.ruleset.doctrines import STYLES, AiRules, DoctrineStyle, Style
from core.ruleset.mistakes import Mistake, gettext_noop
from core.ruleset.towers import Ability, Deity, TowerLevels, TowerType
from core.ruleset.units import ChickenRules, StructureBattleStats, UnitType
from core.ruleset.values import Count, Factor, Key, Positive, Section


class Upgrades(Section):
    income_price_factor: Annotated[Factor, Field(ge=1)]
    income_step: Positive
    level_price: Positive
    level_percent: Positive


class BattleRules(Section):
    base_health: Positive
    starting_gold: Count
    starting_income: Positive
    kill_reward: Count
    ranged_garrison_factor: Positive
    turn_limit: Annotated[Positive, Field(le=2000)]
    upgrades: Upgrades

    base_health_per_ally: Count = Field(default=0, description="For both bases, by the larger team.")
    shared_starting_gold: StrictBool = Field(default=False, description="A team divides `starting_gold` among it.")
    counter_percent: Count = Field(default=0, description="The damage that a unit adds against a line it counters.")
    siege_damage: Count = Field(default=0, description="To a base each turn, for each lane with an enemy in its half.")
    defender_gold: tuple[Count, ...] = Field(default=(), description="More for each of 1, 2, 3... defenders to start.")

    max_commanders: Annotated[Positive, Field(le=8)]
    turn_seconds: Positive
    deadline_minutes: Positive
    missed_turn_limit: Positive

    capture: StrictBool = False
    capture_bonus_seconds: Count
    capture_chance_limit: Annotated[Factor, Field(le=1)] = 1.0

    units: Annotated[dict[Key, UnitType], Field(min_length=1)]
    structures: dict[Key, StructureBattleStats]
    towers: dict[Key, TowerType]
    tower_levels: TowerLevels
    abilities: dict[Key, Ability]
    deities: dict[Key, Deity]
    chickens: ChickenRules
    doctrines: dict[Style, DoctrineStyle]
    ai: AiRules

    @model_validator(mode="after")
    def _references_hold(self) -> Self:
        if missing := [style for style in STYLES if style not in self.doctrines]:
            raise Mistake(gettext_noop("the doctrine `%(style)s` is missing"), style=missing[0])
        if shared := sorted(self.units.keys() & self.chickens.creatures.keys()):
            raise Mistake(gettext_noop("`%(key)s` is both a unit and a creature"), key=shared[0])
        if not self.open_units():
            raise Mistake(gettext_noop("at least one unit must be of tier 1"))
        if len(self.chickens.scale) < self.max_commanders:
            raise Mistake(
                gettext_noop("chickens.scale needs an entry for each team size up to %(most)s"),
                most=self.max_commanders,
            )
        lines = {unit.line for unit in self.units.values()}
        for key, unit in self.units.items():
            if unknown := sorted(set(unit.counters) - lines):
                raise Mistake(
                    gettext_noop("the unit `%(key)s` counters `%(line)s`, which is no line of units"),
                    key=key,
                    line=unknown[0],
                )
        for key, tower in self.towers.items():
            self._check_tower(key, tower)
        return self

    def _check_tower(self, key: str, tower: TowerType) -> None:
        if tower.deity not in self.deities:
            raise Mistake(
                gettext_noop("the tower `%(key)s` serves the unknown deity `%(deity)s`"), key=key, deity=tower.deity
            )
        for unlock in tower.abilities:
            if unlock.ability not in self.abilities:
                raise Mistake(
                    gettext_noop("the tower `%(key)s` has the unknown ability `%(ability)s`"),
                    key=key,
                    ability=unlock.ability,
                )
            if unlock.boon is not None and unlock.boon not in self.deities[tower.deity].boons:
                raise Mistake(
                    gettext_noop("the tower `%(key)s` needs `%(boon)s`, which is no boon of its deity"),
                    key=key,
                    boon=unlock.boon,
                )

    def open_units(self) -> tuple[str, ...]:
        """The first unit of each line, which takes no technology."""
        return tuple(sorted(key for key, unit in self.units.items() if unit.tier == 1))

    def countered(self, kind: str) -> list[UnitType]:
        """The first unit of each line that a unit hits harder, which is how pages name a line."""
        lines = self.units[kind].counters if self.counter_percent else ()
        by_tier = sorted(self.units.values(), key=lambda unit: unit.tier)
        return [next(unit for unit in by_tier if unit.line == line) for line in lines]

    def second_movers_gold(self, defenders: int) -> int:
        """A team larger than the list gets its last entry."""
        return self.defender_gold[:defenders][-1] if self.defender_gold else 0

    def tower_level(self, experience: int) -> int:
        return self.tower_levels.level(experience)

    def earned_boons(self, deity_experience: Mapping[str, int]) -> tuple[str, ...]:
        """The keys of the boons that a clan has earned, from its experience with each deity."""
        return tuple(
            sorted(
                key
                for name, deity in self.deities.items()
                for key, boon in deity.boons.items()
                if deity_experience.get(name, 0) >= boon.experience
            )
        )
