"""A battle again, from its set-up, seed and log. The AI is never asked: its orders are in the log."""

from collections.abc import Iterable

from battles.engine.errors import IllegalOrder, InvalidBattle
from battles.engine.opening import start
from battles.engine.orders import LogEntry, carry_out, recording
from battles.engine.public import view
from battles.engine.setup import Setup
from battles.engine.state import Json, State
from core.ruleset.battle import BattleRules


def replay(rules: BattleRules, setup: Setup, seed: int, log: Iterable[LogEntry]) -> State:
    """The state after the last entry."""
    state = start(rules, setup, seed)
    for entry in log:
        apply_entry(state, entry)
    return state


def frames(rules: BattleRules, setup: Setup, seed: int, log: Iterable[LogEntry]) -> list[Json]:
    """`{"happenings", "state"}` for the opening and then for each turn, so frame N is the board after N turns.

    A turn that was begun but not ended, as by resigning, is the last frame.
    """
    state = start(rules, setup, seed)
    shown: list[Json] = [{"happenings": [], "state": view(state)}]
    happenings: list[Json] = []
    for entry in log:
        apply_entry(state, entry, happenings)
        if state.turn != entry["turn"]:
            shown.append({"happenings": happenings, "state": view(state)})
            happenings = []
    if happenings:
        shown.append({"happenings": happenings, "state": view(state)})
    return shown


def apply_entry(state: State, entry: LogEntry, happenings: list[Json] | None = None) -> None:
    """Bring a state one log entry further."""
    if entry["turn"] != state.turn:
        raise InvalidBattle(f"The log goes on with turn {entry['turn']}, but the battle is at turn {state.turn}.")
    try:
        with recording(state, happenings):
            carry_out(state, entry["commander"], entry["orders"], entry["end_turn"])
    except IllegalOrder as error:
        raise InvalidBattle(f"The log breaks the rules at turn {state.turn}: {error}") from error
