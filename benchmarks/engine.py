"""The battle engine's speed in CPU time, beside its budgets. Run: python -m benchmarks.engine"""

import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from battles.engine import State, play_autopilot, run_autopilots, simulate, start, waiting
from battles.engine.arena import Contender, Match, arena_setup
from battles.engine.orders import carry_out
from battles.engine.setup import CommanderSetup, Setup
from battles.engine.turn import end_turn_of
from core.ruleset import brisk, standard
from core.ruleset.battle import BattleRules

CLASSIC, BRISK = standard().battle, brisk().battle
VETERAN = Contender()


def seconds(work: Callable[[], Any]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def classic_positions() -> list[State]:
    """Every turn of some 3x8 veteran duels, with its orders given but not yet ended."""
    commanders = (CommanderSetup(side="attacker", may_keep=False), CommanderSetup(side="defender", may_keep=False))
    setup, positions = Setup(lanes=3, length=8, commanders=commanders), []
    for seed in range(60):
        state = start(CLASSIC, setup, seed)
        for entry in run_autopilots(state.copy()):
            carry_out(state, entry["commander"], entry["orders"], end_turn=False)
            if state.units():
                positions.append(state.copy())
            end_turn_of(state, state.commanders[entry["commander"]])
    return positions


def end_of_turn() -> float:
    def end_all(positions: Iterable[State]) -> None:
        for state in positions:
            end_turn_of(state, state.commanders[state.side])

    positions = classic_positions()
    return min(seconds(partial(end_all, [state.copy() for state in positions])) for _ in range(5)) / len(positions)


def battle(match: Match, games: int, rules: BattleRules = BRISK) -> float:
    setups = [arena_setup(rules, match, "attacker", seed) for seed in range(games)]
    return seconds(lambda: [simulate(rules, setup, seed) for seed, setup in enumerate(setups)]) / games


def admiral_turns(commanders: int, games: int) -> list[float]:
    times = []
    for seed in range(games):
        state = start(
            BRISK, arena_setup(BRISK, Match(Contender("admiral"), VETERAN, commanders), "attacker", seed), seed
        )
        while not state.over:
            seat = state.commanders[waiting(state)[0]]
            taken = seconds(partial(play_autopilot, state, seat.index))
            if seat.setup.level == "admiral":
                times.append(taken)
    return times


def main() -> None:
    duel_turns, team_turns = admiral_turns(1, games=6), admiral_turns(4, games=1)
    for label, taken, budget in (
        ("end of a classic 3x8 turn", end_of_turn(), 10e-6),
        ("veteran duel", battle(Match(VETERAN, VETERAN), 200), 50e-3),
        ("classic veteran duel", battle(Match(VETERAN, VETERAN), 200, CLASSIC), 50e-3),
        ("veteran battle, 4 a side, 2 towers", battle(Match(VETERAN, VETERAN, 4, 2), 50), None),
        ("100 duels with 2 towers, as for odds", 100 * battle(Match(VETERAN, VETERAN, 1, 2), 100), 3),
        ("admiral's turn in a duel, mean", statistics.mean(duel_turns), 0.3),
        ("admiral's turn in a duel, slowest", max(duel_turns), 0.3),
        ("admiral's turn with 4 a side, slowest", max(team_turns), 0.3),
    ):
        share = f"{taken / budget:>7.0%} of {budget * 1000:g} ms" if budget else ""
        print(f"{label:<40}{taken * 1000:>10.4f} ms{share}")


if __name__ == "__main__":
    main()
