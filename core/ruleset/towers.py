"""Towers, their abilities and levels, and the deities they serve."""

from bisect import bisect_right
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from core.ruleset.matches import Advantage
from core.ruleset.mistakes import Mistake, gettext_noop
from core.ruleset.modifiers import Modifier
from core.ruleset.units import DamageType, Fields
from core.ruleset.values import Count, Factor, Key, Percent, Positive, Section, Text


class Ability(Section):
    """What a tower's shot does besides hitting its target.

    splash: `percent` of the damage to every other enemy within `reach` of the target.
    chain: jumps `jumps` times to the nearest enemy within `reach`, keeping `percent` of its damage each time.
    slow: the target's next move is `reach` fields shorter.
    knockback: pushes the target up to `reach` free fields back.
    """

    name: Text
    description: Text
    effect: Literal["splash", "chain", "slow", "knockback"]
    reach: Fields = 1
    percent: Percent = 100
    jumps: Fields = 1


class AbilityUnlock(Section):
    ability: Key
    level: Positive | None = None
    boon: Key | None = None

    @model_validator(mode="after")
    def _by_level_or_by_boon(self) -> Self:
        if (self.level is None) == (self.boon is None):
            raise Mistake(gettext_noop("an ability is unlocked by either `level` or `boon`"))
        return self


class TowerType(Section):
    name: Text
    description: Text
    price: Positive
    deity: Key
    range: Fields
    attack_speed: Annotated[float, Field(strict=True, gt=0, le=20)]
    damage: Annotated[dict[DamageType, Positive], Field(min_length=1)]
    penetration: dict[DamageType, Percent] = Field(default_factory=dict)
    critical_chance: Count = 0
    critical_multiplier: Annotated[Factor, Field(ge=1)] = 1.0
    abilities: tuple[AbilityUnlock, ...] = ()
    advantage: Advantage = None


class TowerLevels(Section):
    """`experience` lists what levels 2, 3... take; each of them grants `modifiers` once more."""

    experience: tuple[Positive, ...]
    modifiers: tuple[Modifier, ...]

    @model_validator(mode="after")
    def _levels_rise(self) -> Self:
        if list(self.experience) != sorted(set(self.experience)):
            raise Mistake(gettext_noop("each level must take more experience than the one before"))
        return self

    def level(self, experience: int) -> int:
        return 1 + bisect_right(self.experience, experience)

    def next_level_at(self, experience: int) -> int | None:
        return next((needed for needed in self.experience if needed > experience), None)


class Boon(Section):
    """Earned by a clan's experience with a deity; its modifiers apply to that deity's towers."""

    name: Text
    description: Text
    experience: Positive
    modifiers: tuple[Modifier, ...] = ()


class Deity(Section):
    name: Text
    description: Text
    boons: dict[Key, Boon]
