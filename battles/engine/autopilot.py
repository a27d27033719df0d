"""Letting the AI play seats."""

from collections.abc import Callable, Collection

from battles.engine.ai.admiral import play_admiral
from battles.engine.ai.pilot import Pilot
from battles.engine.ai.raids_and_captures import decide_raids_and_captures
from battles.engine.ai.recruit import play_recruit
from battles.engine.ai.swarm import play_swarm
from battles.engine.ai.veteran import play_veteran
from battles.engine.opening import start
from battles.engine.orders import LogEntry, commander_at, recording, require_turn
from battles.engine.results import Outcome, outcome
from battles.engine.setup import Level, Setup
from battles.engine.state import Commander, Json, State
from battles.engine.turn import end_turn_of
from core.ruleset.battle import BattleRules

_LEVELS: dict[Level, Callable[[Pilot], None]] = {
    "recruit": play_recruit,
    "veteran": play_veteran,
    "admiral": play_admiral,
}


def autopilot_orders(state: State, commander: int) -> list[Json]:
    """What the autopilot would order for a commander now. The battle is not changed."""
    require_turn(state, commander_at(state, commander))
    trial = state.blind_copy()
    return _give_orders(trial, trial.commanders[commander])


def play_autopilot(state: State, commander: int, happenings: list[Json] | None = None) -> LogEntry:
    """Play and end one commander's turn, as when their clock runs out."""
    seat = commander_at(state, commander)
    require_turn(state, seat)
    with recording(state, happenings):
        return _take_turn(state, seat)


def run_autopilots(
    state: State, in_person: Collection[int] = (), max_turns: int | None = None, happenings: list[Json] | None = None
) -> list[LogEntry]:
    """Play until a commander `in_person` must move, the battle is over or `max_turns` turns have ended."""
    log = []
    last_turn = state.rules.turn_limit if max_turns is None else state.turn + max_turns
    with recording(state, happenings):
        while state.winner is None and state.turn < last_turn:
            team = state.teams[state.side]
            if in_person and any(seat.index in in_person and not seat.done for seat in team):
                break
            autopilots = [seat for seat in team if not seat.done]
            first = state.turn // 2 % len(autopilots)
            for seat in autopilots[first:] + autopilots[:first]:
                log.append(_take_turn(state, seat))
    return log


def simulate(rules: BattleRules, setup: Setup, seed: int) -> Outcome:
    """A whole battle on autopilot."""
    state = start(rules, setup, seed)
    run_autopilots(state)
    return outcome(state)


def _take_turn(state: State, commander: Commander) -> LogEntry:
    turn, orders = state.turn, _give_orders(state, commander)
    end_turn_of(state, commander)
    return {"turn": turn, "commander": commander.index, "orders": orders, "end_turn": True}


def _give_orders(state: State, commander: Commander) -> list[Json]:
    pilot = Pilot(state, commander)
    if state.is_swarm(commander):
        play_swarm(pilot)
    else:
        decide_raids_and_captures(pilot)
        _LEVELS[commander.setup.level](pilot)
    return pilot.orders
