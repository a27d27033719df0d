"""A battle between two moves. Plain slotted objects, because seasons of battles are simulated on them."""

from collections import defaultdict
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, Literal

from battles.engine.setup import CommanderSetup, Setup, StructureSetup, TowerSetup
from core.chance import derive_seed
from core.ruleset.battle import BattleRules
from core.ruleset.tower_stats import TowerStats
from core.ruleset.units import Fighter

ATTACKER, DEFENDER = 0, 1
# The side of a captured unit until its captor decides: it neither acts nor is anybody's target.
NOBODY = 2

Json = dict[str, Any]
RaidMode = Literal["off", "enemy", "all"]
Reason = Literal["base_destroyed", "turn_limit", "resigned", "queen_killed"]


@dataclass(frozen=True, slots=True)
class Blueprint:
    """A unit as one commander lists it: after modifiers, before upgrades."""

    kind: str
    line: str
    health: int
    damage: int
    range: int
    speed: int
    cost: int


@dataclass(slots=True, eq=False)
class Unit:
    id: int
    kind: str
    side: int
    owner: int
    lane: int
    field: int
    health: int
    full_health: int
    damage: int
    range: int
    speed: int
    slowed: int = 0
    captured: bool = False

    def copy(self) -> "Unit":
        return Unit(*_UNIT(self))


@dataclass(slots=True, eq=False)
class Commander:
    index: int
    side: int
    setup: CommanderSetup
    roster: dict[str, Blueprint]
    unlocked: frozenset[str]
    kill_reward: int
    gold: int
    income: int
    damage_level: int = 0
    health_level: int = 0
    raid: RaidMode = "off"
    # Units it may deploy only so many of: from captured technology, or the swarm's hatched creatures.
    supply: dict[str, int] = field(default_factory=dict)
    done: bool = False
    resigning: bool = False
    deployed: int = 0
    gold_spent: int = 0
    kills: int = 0
    losses: int = 0
    base_damage: int = 0
    structures_destroyed: int = 0
    captures: int = 0


@dataclass(slots=True, eq=False)
class Structure:
    setup: StructureSetup
    health: int
    full_health: int
    holder: int | None
    captor: int | None = None
    pending: bool = False
    destroyed_by: int | None = None


@dataclass(slots=True, eq=False)
class Tower:
    setup: TowerSetup
    stats: TowerStats
    charge: int = 0
    damage_dealt: int = 0
    kills: int = 0


@dataclass(frozen=True, slots=True)
class Capture:
    """A unit or structure, named by its place, that waits to be kept or razed."""

    id: int
    commander: int
    target: Literal["unit", "structure"]
    lane: int
    field: int
    price: int
    retaken: bool


@dataclass(slots=True, eq=False)
class State:
    rules: BattleRules
    setup: Setup
    # None in a copy that must not know the dice: a preview, or the admiral's search.
    seed: int | None
    # Varies the AI's choices. It follows from the seed, but says nothing about the dice.
    whim: int
    # The health and damage that the AI expects of an enemy it has not seen yet.
    typical_unit: tuple[int, int]
    board: list[list[Unit | None]]
    bases: list[int]
    commanders: list[Commander]
    teams: tuple[list[Commander], list[Commander]]
    # For each lane, its structures by field.
    sites: list[dict[int, Structure]]
    towers: list[Tower]
    captures: list[Capture] = field(default_factory=list)
    turn: int = 0
    side: int = ATTACKER
    rolls: int = 0
    last_id: int = 0
    pays_upkeep: bool = False
    queen_killed: bool = False
    winner: int | None = None
    reason: Reason | None = None
    # What happens is appended here while somebody asks for it.
    happenings: list[Json] | None = None
    # For each kind of unit and creature, the kinds that it hits harder.
    counters: dict[str, frozenset[str]] = field(default_factory=lambda: defaultdict(frozenset))

    @property
    def over(self) -> bool:
        return self.winner is not None

    def units(self) -> list[Unit]:
        return [unit for cells in self.board for unit in cells if unit is not None]

    def structures(self) -> list[Structure]:
        return [structure for sites in self.sites for structure in sites.values()]

    def fighter(self, kind: str) -> Fighter:
        return self.rules.units.get(kind) or self.rules.chickens.creatures[kind]

    def blow(self, striker: Unit, target: Unit) -> int:
        """The damage of one unit to another."""
        if target.kind in self.counters[striker.kind]:
            return striker.damage * (100 + self.rules.counter_percent) // 100
        return striker.damage

    def is_swarm(self, commander: Commander) -> bool:
        return commander.side == DEFENDER and self.setup.chickens

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def roll(self, faces: int) -> int:
        """A number from 1 to `faces`. Without the seed it is `faces`, so that only the certain happens."""
        if self.seed is None:
            return faces
        self.rolls += 1
        return 1 + derive_seed(self.seed, "battle roll", self.rolls) % faces

    def note(self, kind: str, **details: Any) -> None:
        if self.happenings is not None:
            self.happenings.append({"kind": kind, "turn": self.turn, **details})

    def copy(self) -> "State":
        twin = State(*_STATE(self))
        twin.board = [[unit and unit.copy() for unit in cells] for cells in self.board]
        twin.bases = self.bases[:]
        twin.commanders = [Commander(*_COMMANDER(commander)) for commander in self.commanders]
        for commander in twin.commanders:
            commander.supply = dict(commander.supply)
        twin.teams = teams_of(twin.commanders)
        twin.sites = [{at: Structure(*_STRUCTURE(item)) for at, item in sites.items()} for sites in self.sites]
        twin.towers = [Tower(*_TOWER(tower)) for tower in self.towers]
        twin.captures = self.captures[:]
        twin.happenings = None
        return twin

    def blind_copy(self) -> "State":
        twin = self.copy()
        twin.seed = None
        return twin


def teams_of(commanders: list[Commander]) -> tuple[list[Commander], list[Commander]]:
    return [c for c in commanders if c.side == ATTACKER], [c for c in commanders if c.side == DEFENDER]


_STATE, _UNIT, _COMMANDER, _STRUCTURE, _TOWER = (
    attrgetter(*(item.name for item in fields(class_))) for class_ in (State, Unit, Commander, Structure, Tower)
)
