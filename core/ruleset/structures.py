"""What can stand on a planet."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field, StrictBool

from core.ruleset.battle import BattleRules
from core.ruleset.matches import Advantage
from core.ruleset.values import Count, Percent, Positive, Section, Text


class Kind(StrEnum):
    """A planet's limits apply to kinds: all technology buildings are one kind, and so are all towers."""

    WORMHOLE = "wormhole"
    MINE = "mine"
    SHIP_FACTORY = "ship_factory"
    FLEET_COMMAND = "fleet_command"
    JUMP_GATE = "jump_gate"
    DEFENCES = "defences"
    TECHNOLOGY = "technology"
    TOWER = "tower"
    ARTEFACT = "artefact"


# What a galaxy keeps with structures off: unseen wormholes that carry the links, and the artefacts.
FIXTURES = (Kind.WORMHOLE, Kind.ARTEFACT)


class Level(Section):
    price: Count
    name: Text | None = None
    link_percent: Percent = 0
    income: Count = 0
    ships_per_battle: Count = 0
    hangar: Count = 0
    gate_ships: Count = 0
    defence: Count = 0
    advantage: Advantage = None


class StructureRules(Section):
    name: Text
    description: Text
    levels: Annotated[tuple[Level, ...], Field(min_length=1, max_length=9)]
    advantage: Advantage = None


class Structures(Section):
    enabled: StrictBool = True
    planet_income: Count = 15
    wormhole: StructureRules
    mine: StructureRules
    ship_factory: StructureRules
    fleet_command: StructureRules
    jump_gate: StructureRules
    defences: StructureRules
    artefact: StructureRules


class BuildingRules(Section):
    repair_percent: Percent
    capture_turns: Positive
    max_towers: Count
    max_labs: Positive = 1
    technology_price_factor: Count
    technology_name: Text
    technology_description: Text


@dataclass(frozen=True, slots=True)
class StructureType:
    key: str
    kind: Kind
    name: Text
    description: Text
    levels: tuple[Level, ...]
    limit: int = 1
    unit: str | None = None
    tower: str | None = None
    advantage: Text | None = None

    @property
    def needs_site(self) -> bool:
        return self.kind not in (Kind.DEFENCES, Kind.ARTEFACT)

    @property
    def buildable(self) -> bool:
        return self.kind not in FIXTURES

    def level(self, number: int) -> Level:
        return self.levels[number - 1]

    def name_at(self, level: int) -> Text:
        return self.level(level).name or self.name

    def advantage_at(self, level: int) -> Text | None:
        return self.level(level).advantage or self.advantage


def technology_key(unit: str) -> str:
    return f"tech_{unit}"


def structure_types(structures: Structures, building: BuildingRules, battle: BattleRules) -> dict[str, StructureType]:
    """Every type by its key: the listed ones, a technology building for each locked unit, and the towers."""
    types = [
        StructureType(key, Kind(key), rules.name, rules.description, rules.levels, advantage=rules.advantage)
        for key, rules in structures
        if isinstance(rules, StructureRules)
    ]
    types += [
        StructureType(
            technology_key(key),
            Kind.TECHNOLOGY,
            _naming_unit(building.technology_name, unit.name),
            _naming_unit(building.technology_description, unit.name),
            (Level.model_construct(price=unit.cost * building.technology_price_factor),),
            limit=building.max_labs,
            unit=key,
            advantage=unit.advantage,
        )
        for key, unit in battle.units.items()
        if unit.tier > 1
    ]
    types += [
        StructureType(
            f"tower_{key}",
            Kind.TOWER,
            tower.name,
            tower.description,
            (Level(price=tower.price),),
            limit=building.max_towers,
            tower=key,
            advantage=tower.advantage,
        )
        for key, tower in battle.towers.items()
    ]
    return {type_.key: type_ for type_ in types}


def _naming_unit(pattern: Text, unit: Text) -> Text:
    filled = {code: pattern.translated(code).replace("{unit}", unit.translated(code)) for code in ("en", "de")}
    return Text.model_construct(en=filled["en"], de=filled["de"])
