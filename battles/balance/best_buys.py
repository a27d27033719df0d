"""Where each unit is the best buy, found by letting the engine fight it out and not by asking the veteran."""

from collections.abc import Iterator
from itertools import product

from battles.balance.rows import Row
from battles.balance.trials import Trials
from battles.engine import CommanderSetup, Setup, State, start
from battles.engine.lanes import fight_lane
from battles.engine.purchases import deploy
from battles.engine.state import ATTACKER, DEFENDER, Unit

LENGTH = 12
MOST_ENEMIES = 8
# Where the newcomer, its escort and each enemy stand when a fight begins.
REAR, FRONT, ENEMY = 1, 2, 7


def best_buys(trials: Trials) -> Iterator[Row]:
    """A unit is the best buy against an enemy if nothing that its price would pay for destroys more for the gold.

    The cheapest unit must beat the next cheapest.
    """
    rules = trials.rules
    commanders = (CommanderSetup(side="attacker", may_keep=False), CommanderSetup(side="defender", may_keep=False))
    empty = start(rules, Setup(lanes=1, length=LENGTH, commanders=commanders), 0)
    shield = max(rules.open_units(), key=lambda kind: rules.units[kind].health / rules.units[kind].cost)
    places: dict[str, list[str]] = {kind: [] for kind in rules.units}
    for escort, enemy in product(([], [shield]), rules.units):
        without = _destroyed(empty, escort, enemy)
        worth = {
            kind: (_destroyed(empty, [*escort, kind], enemy) - without) / (unit.cost + rules.kill_reward)
            for kind, unit in rules.units.items()
        }
        for kind, unit in rules.units.items():
            costs = {other: rules.units[other].cost for other in worth if other != kind}
            budget = max(unit.cost, min(costs.values(), default=0))
            rivals = [other for other, cost in costs.items() if cost <= budget]
            if all(worth[kind] > worth[other] for other in rivals):
                places[kind].append(f"{enemy} behind {shield}" if escort else enemy)
    for kind, found in places.items():
        note = f"such as against {found[0]}" if found else ""
        yield Row(f"fights in which {kind} is the best buy", len(found), least=1, is_share=False, note=note)


def _destroyed(empty: State, column: list[str], enemy: str) -> float:
    """How many of an enemy the column destroys before it falls, when they come one at a time."""
    state = empty.copy()
    survivors = [_recruit(state, ATTACKER, kind) for kind in column]
    destroyed = 0.0
    for _ in range(MOST_ENEMIES):
        if not survivors:
            break
        foe = _recruit(state, DEFENDER, enemy)
        for unit, field in (*zip(survivors, (FRONT, REAR), strict=False), (foe, ENEMY)):
            state.board[0][field], unit.field = unit, field
        state.side = ATTACKER
        for _ in range(state.rules.turn_limit):
            fight_lane(state, 0)
            state.side = 1 - state.side
            survivors = [unit for unit in survivors if unit.health > 0]
            if foe.health <= 0 or not survivors:
                break
        destroyed += 1 - max(0, foe.health) / foe.full_health
        state.board[0] = [None] * LENGTH
    return destroyed


def _recruit(state: State, side: int, kind: str) -> Unit:
    """A new unit, off the board."""
    commander = state.commanders[side]
    commander.gold = commander.roster[kind].cost
    deploy(state, commander, kind, 0)
    (unit,) = state.units()
    state.board[0][unit.field] = None
    return unit
