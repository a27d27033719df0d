"""Everything that is fixed before a battle's first turn. With a seed and the orders, it is the whole battle."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, StrictBool, StrictInt, model_validator

from core.ruleset.doctrines import MOST_FAVOURED_LINES, Style
from core.ruleset.maps import MOST_LANES, Site
from core.ruleset.modifiers import Modifier
from core.ruleset.values import Count, Key, Positive, Section

# Raise this when the same set-up, seed and orders would give another battle, and keep the old behaviour for
# set-ups that carry the old number. The AI is no part of it: its orders are in the log.
ENGINE_VERSION = 1

Side = Literal["attacker", "defender"]
SIDES: tuple[Side, ...] = get_args(Side)
Level = Literal["recruit", "veteran", "admiral"]
LEVELS: tuple[Level, ...] = get_args(Level)

Lanes = Annotated[StrictInt, Field(ge=1, le=MOST_LANES)]
Length = Annotated[StrictInt, Field(ge=4, le=12)]


class Doctrine(Section):
    """How a seat's autopilot fights. `style`, `lines`, `lane` and `targets` make a battle plan.

    A line, lane or kind of structure that the battle does not have is ignored.
    """

    style: Style = "balanced"
    raids: StrictBool = False
    keeps: StrictBool = True
    lines: Annotated[tuple[Key, ...], Field(max_length=MOST_FAVOURED_LINES, description="Unit lines to favour.")] = ()
    lane: Annotated[StrictInt, Field(ge=0, lt=MOST_LANES)] | None = Field(
        default=None, description="The lane to press."
    )
    targets: tuple[Key, ...] = Field(default=(), description="Kinds of structure to raid, whatever `raids` says.")


class CommanderSetup(Section):
    """Orders and logs name a commander by its index in `Setup.commanders`."""

    side: Side
    units: tuple[Key, ...] | None = Field(default=None, description="What it may deploy; None is every unit.")
    modifiers: tuple[Modifier, ...] = ()
    doctrine: Doctrine = Doctrine()
    level: Level = "veteran"
    player: StrictInt | None = Field(default=None, description="One player's commanders share a vote to resign.")
    clan: StrictInt | None = None
    spared_clans: tuple[StrictInt, ...] = Field(default=(), description="Ceasefire and alliance partners.")
    may_keep: StrictBool = Field(default=True, description="False for those who only raze.")


class StructureSetup(Section):
    id: StrictInt
    kind: Key
    site: Site
    health: Count | None = Field(default=None, description="None is unhurt; 0 is a ruin.")
    full_health: Positive | None = Field(default=None, description="None is the ruleset's figure.")
    level: Positive = 1
    holder: StrictInt | None = None
    builder: StrictInt | None = None
    unit: Key | None = Field(default=None, description="What a technology building unlocks.")


class TowerSetup(Section):
    id: StrictInt
    kind: Key
    site: Site
    experience: Annotated[StrictInt, Field(ge=0)] = 0
    boons: tuple[Key, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


class Setup(Section):
    """With `chickens` the swarm is the one defender, and is added as the last commander if none is given."""

    engine_version: Annotated[StrictInt, Field(ge=1, le=ENGINE_VERSION)] = ENGINE_VERSION
    lanes: Lanes
    length: Length
    commanders: tuple[CommanderSetup, ...]
    structures: tuple[StructureSetup, ...] = ()
    towers: tuple[TowerSetup, ...] = ()
    chickens: StrictBool = False

    @model_validator(mode="before")
    @classmethod
    def _seat_the_swarm(cls, data: Any) -> Any:
        if not isinstance(data, dict) or data.get("chickens") is not True:
            return data
        commanders = [CommanderSetup.model_validate(commander) for commander in data.get("commanders", ())]
        if all(commander.side == "attacker" for commander in commanders):
            commanders.append(CommanderSetup(side="defender", units=(), may_keep=False))
        return {**data, "commanders": commanders}

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        for side in SIDES:
            if not self.team_size(side):
                raise ValueError(f"the {side} has no commander")
        if self.chickens and self.team_size("defender") > 1:
            raise ValueError("the swarm defends alone")
        sites = [structure.site for structure in self.structures] + [tower.site for tower in self.towers]
        for site in sites:
            if site.lane >= self.lanes or not 0 < site.field < self.length - 1:
                raise ValueError(f"lane {site.lane}, field {site.field} is off the board or a base field")
        if len(set(sites)) != len(sites):
            raise ValueError("two structures share a site")
        for group in (self.structures, self.towers):
            if len({item.id for item in group}) != len(group):
                raise ValueError("two structures share an id")
        return self

    def team_size(self, side: Side) -> int:
        return sum(commander.side == side for commander in self.commanders)
