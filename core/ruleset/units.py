"""Units, the swarm's creatures, and what it takes to capture something."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from core.ruleset.matches import Advantage
from core.ruleset.mistakes import Mistake, gettext_noop
from core.ruleset.values import LARGEST, Count, Factor, Key, Percent, Positive, Section, Share, Text

DamageType = Literal["kinetic", "energy", "explosive"]
Fields = Annotated[StrictInt, Field(ge=1, le=12)]


class NearbyEnemies(Section):
    """No capture while more than `maximum` enemy units stand within `radius` of the target."""

    radius: Count
    maximum: Count


class CaptureRule(Section):
    rate: Share
    health: Annotated[Share, Field(gt=0)]
    nearby_enemies: NearbyEnemies | None = None
    resources: Annotated[StrictInt, Field(ge=-LARGEST, le=LARGEST)] = 0
    supply: Count = 0
    allow_upgrades: StrictBool = False
    upkeep: Count = 0
    regeneration: Count = 0


class Fighter(Section):
    """Whatever walks down a lane."""

    name: Text
    description: Text
    health: Positive
    damage: Positive
    range: Fields
    speed: Fields
    resistance: dict[DamageType, Percent] = Field(default_factory=dict)


class UnitType(Fighter):
    line: Key
    tier: Positive
    cost: Positive
    counters: tuple[Key, ...] = Field(default=(), description="The lines that it hits `counter_percent` harder.")
    can_capture: StrictBool = False
    capture_multiplier: Factor = 1.0
    capture: CaptureRule | None = None
    advantage: Advantage = None


class StructureBattleStats(Section):
    """What a battle needs to know of a structure that units can hit."""

    health: Positive
    capture: CaptureRule | None = None


class Wave(Section):
    """Creatures that hatch on the swarm's `turn`-th turn, counted from 1."""

    turn: Positive
    creatures: dict[Key, Positive]
    strength: Annotated[Factor, Field(gt=0)] = 1.0


class SwarmScale(Section):
    """What a team of one size faces: factors on the number of creatures, and on their health and damage."""

    numbers: Annotated[Factor, Field(gt=0)]
    strength: Annotated[Factor, Field(gt=0)]


class ChickenRules(Section):
    creatures: dict[Key, Fighter]
    queen: Key
    nest_health: Positive
    waves: Annotated[tuple[Wave, ...], Field(min_length=1)]
    scale: Annotated[tuple[SwarmScale, ...], Field(min_length=1, description="For 1, 2, 3... commanders.")]

    @model_validator(mode="after")
    def _the_queen_ends_the_waves(self) -> Self:
        turns = [wave.turn for wave in self.waves]
        if turns != sorted(set(turns)):
            raise Mistake(gettext_noop("each wave must come later than the one before"))
        for wave in self.waves:
            if unknown := sorted(wave.creatures.keys() - self.creatures.keys()):
                raise Mistake(
                    gettext_noop("the wave of turn %(turn)s names the unknown creature `%(creature)s`"),
                    turn=wave.turn,
                    creature=unknown[0],
                )
        queens = [wave.creatures.get(self.queen, 0) for wave in self.waves]
        if queens[-1] != 1 or any(queens[:-1]):
            raise Mistake(gettext_noop("the last wave, and no other, must have one `%(queen)s`"), queen=self.queen)
        return self
