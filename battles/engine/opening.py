"""From a set-up to the state before the first turn."""

from collections.abc import Collection, Iterable

from battles.engine.errors import InvalidBattle
from battles.engine.setup import SIDES, CommanderSetup, Setup, StructureSetup
from battles.engine.state import DEFENDER, Blueprint, Commander, State, Structure, Tower, teams_of
from core.chance import derive_seed
from core.ruleset.battle import BattleRules
from core.ruleset.modifiers import Modifier, Quantity, modified
from core.ruleset.tower_stats import tower_stats


def start(rules: BattleRules, setup: Setup, seed: int) -> State:
    _check(rules, setup)
    commanders = [_commander(rules, setup, index) for index in range(len(setup.commanders))]
    sites: list[dict[int, Structure]] = [{} for _ in range(setup.lanes)]
    for structure in sorted(setup.structures, key=lambda structure: structure.site.field):
        sites[structure.site.lane][structure.site.field] = _structure(rules, structure)
    return State(
        rules=rules,
        setup=setup,
        seed=seed,
        whim=derive_seed(seed, "battle whim"),
        typical_unit=_typical_unit(rules),
        counters=_counters(rules),
        board=[[None] * setup.length for _ in range(setup.lanes)],
        bases=full_bases(rules, setup),
        commanders=commanders,
        teams=teams_of(commanders),
        sites=sites,
        towers=[
            Tower(tower, tower_stats(rules, tower.kind, tower.experience, tower.boons, tower.modifiers))
            for tower in sorted(setup.towers, key=lambda tower: (tower.site.lane, tower.site.field))
        ],
    )


def full_bases(rules: BattleRules, setup: Setup) -> list[int]:
    health = rules.base_health + rules.base_health_per_ally * (max(map(setup.team_size, SIDES)) - 1)
    return [health, rules.chickens.nest_health if setup.chickens else health]


def _typical_unit(rules: BattleRules) -> tuple[int, int]:
    units = [unit for unit in rules.units.values() if unit.tier == 1]
    return sum(unit.health for unit in units) // len(units), sum(unit.damage for unit in units) // len(units)


def _counters(rules: BattleRules) -> dict[str, frozenset[str]]:
    kinds = {
        lines: frozenset(kind for kind, unit in rules.units.items() if unit.line in lines)
        for lines in {unit.counters for unit in rules.units.values()}
    }
    of_units = {kind: kinds[unit.counters] for kind, unit in rules.units.items()}
    return of_units | dict.fromkeys(rules.chickens.creatures, frozenset[str]())


def _check(rules: BattleRules, setup: Setup) -> None:
    for side in SIDES:
        if setup.team_size(side) > rules.max_commanders:
            raise InvalidBattle(f"A side has at most {rules.max_commanders} commanders.")
    _check_known("unit", (kind for commander in setup.commanders for kind in commander.units or ()), rules.units)
    _check_known("unit", (structure.unit for structure in setup.structures if structure.unit), rules.units)
    _check_known("structure", (structure.kind for structure in setup.structures), rules.structures)
    _check_known("tower", (tower.kind for tower in setup.towers), rules.towers)


def _check_known(what: str, kinds: Iterable[str], known: Collection[str]) -> None:
    for kind in kinds:
        if kind not in known:
            raise InvalidBattle(f"The ruleset has no {what} {kind!r}.")


def _commander(rules: BattleRules, setup: Setup, index: int) -> Commander:
    seat = setup.commanders[index]
    side = SIDES.index(seat.side)
    if setup.chickens and side == DEFENDER:
        return Commander(index, side, seat, roster={}, unlocked=frozenset(), kill_reward=0, gold=0, income=0)
    unlocked = frozenset(rules.units if seat.units is None else seat.units)
    capturable = {structure.unit for structure in setup.structures if structure.unit}
    team = setup.team_size(seat.side)
    gold = rules.starting_gold // team if rules.shared_starting_gold else rules.starting_gold
    for_moving_second = rules.second_movers_gold(team) if side == DEFENDER else 0
    return Commander(
        index,
        side,
        seat,
        roster={kind: _blueprint(rules, seat, kind) for kind in sorted(unlocked | capturable)},
        unlocked=unlocked,
        kill_reward=_value(rules.kill_reward, seat.modifiers, "kill_reward"),
        gold=_value(gold, seat.modifiers, "starting_gold") + for_moving_second,
        income=max(1, _value(rules.starting_income, seat.modifiers, "starting_income")),
    )


def _blueprint(rules: BattleRules, seat: CommanderSetup, kind: str) -> Blueprint:
    unit = rules.units[kind]
    return Blueprint(
        kind,
        line=unit.line,
        health=max(1, _value(unit.health, seat.modifiers, "unit_health", kind)),
        damage=max(1, _value(unit.damage, seat.modifiers, "unit_damage", kind)),
        range=unit.range,
        speed=unit.speed,
        cost=max(1, _value(unit.cost, seat.modifiers, "unit_cost", kind)),
    )


def _value(base: int, modifiers: tuple[Modifier, ...], quantity: Quantity, target: str | None = None) -> int:
    """Most values are unmodified, and exact fractions are slow."""
    used = [modifier for modifier in modifiers if modifier.applies_to(quantity, target)]
    return modified(base, used, quantity, target) if used else base


def _structure(rules: BattleRules, setup: StructureSetup) -> Structure:
    full = setup.full_health or rules.structures[setup.kind].health
    return Structure(setup, full if setup.health is None else min(full, setup.health), full, setup.holder)
