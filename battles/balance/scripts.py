"""Simple scripts: an opening of upgrades, and then one or two units for ever, whatever the enemy fields."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from battles.balance.trials import Game
from battles.engine import SIDES, run_autopilots, start
from battles.engine.ai.pilot import Pilot
from battles.engine.purchases import Upgrade, free_lanes, home_field, upgrade_price
from battles.engine.state import State
from battles.engine.turn import end_turn_of
from core.ruleset.battle import BattleRules


def _lead(state: State, lane: int) -> int:
    """By how much the moving side's units in a lane outweigh the enemy's."""
    return sum(it.health * it.damage * (1 if it.side == state.side else -1) for it in state.board[lane] if it)


def _nearness(state: State, lane: int) -> int:
    home = home_field(state, state.side)
    return -min((abs(it.field - home) for it in state.board[lane] if it and it.side != state.side), default=99)


# How much a script likes a lane. Chance decides between equals.
LANE_CHOICES: dict[str, Callable[[State, int], int]] = {
    "any lane": lambda state, lane: 0,
    "the first free lane": lambda state, lane: -lane,
    "its weakest lane": lambda state, lane: -_lead(state, lane),
    "its strongest lane": _lead,
    "the nearest enemy's lane": _nearness,
}


@dataclass(frozen=True, slots=True)
class Script:
    """Each lane gets `first` and `second` by turns."""

    first: str
    second: str
    income: int
    health: int
    damage: int
    lanes: str
    # It saves until it can pay for this many units, and buys a further level after each `growth` units.
    wave: int
    growth: int
    # Before anything else, it sends `first` against an enemy that outweighs it within this many fields of its base.
    guard: int = 0

    def opening(self) -> list[Upgrade]:
        levels: dict[Upgrade, int] = {"income": self.income, "health": self.health, "damage": self.damage}
        return [upgrade for upgrade, count in levels.items() for _ in range(count)]

    def __str__(self) -> str:
        parts = [f"{upgrade} +{count}" for upgrade, count in Counter(self.opening()).items()]
        parts.append(f"{' and '.join(dict.fromkeys((self.first, self.second)))} into {self.lanes}")
        parts += [f"in waves of {self.wave}"] if self.wave else []
        parts += [f"a level every {self.growth} units"] if self.growth else []
        parts += [f"guarding {self.guard} fields"] if self.guard else []
        return ", ".join(parts)


def script_wins(rules: BattleRules, script: Script, game: Game) -> bool:
    """In a duel against the game's other commander."""
    state = start(rules, game.setup, game.seed)
    (seat,) = state.teams[SIDES.index(game.side)]
    player = _Player(script, state)
    while True:
        run_autopilots(state, in_person={seat.index})
        if state.over:
            return state.winner == seat.side
        player.give_orders(Pilot(state, seat))
        end_turn_of(state, seat)


class _Player:
    def __init__(self, script: Script, state: State) -> None:
        self.script = script
        self.opening = script.opening()
        self.sent = [0] * state.setup.lanes
        self.levels_grown = 0
        self.in_wave = False

    def give_orders(self, pilot: Pilot) -> None:
        script, state, seat = self.script, pilot.state, pilot.commander
        price = seat.roster[script.first].cost
        for lane in sorted(free_lanes(state, seat.side), key=lambda it: -_nearness(state, it)) if script.guard else ():
            if -_nearness(state, lane) <= script.guard and _lead(state, lane) < 0 and price <= seat.gold:
                pilot.deploy(script.first, lane)
        if script.growth and seat.deployed >= script.growth * (self.levels_grown + 1):
            self.levels_grown += 1
            self.opening.append("health" if seat.health_level <= seat.damage_level else "damage")
        while self.opening:
            if upgrade_price(state, seat, self.opening[0]) > seat.gold:
                return
            pilot.upgrade(self.opening.pop(0))
        if not self.in_wave and seat.gold < script.wave * price:
            return
        liking = LANE_CHOICES[script.lanes]
        for lane in sorted(free_lanes(state, seat.side), key=lambda it: (-liking(state, it), pilot.whim())):
            kind = script.second if self.sent[lane] % 2 else script.first
            if seat.roster[kind].cost > seat.gold:
                break
            pilot.deploy(kind, lane)
            self.sent[lane] += 1
        self.in_wave = seat.gold >= price
