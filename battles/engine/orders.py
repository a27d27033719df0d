"""Checks and applies orders in their JSON form. Nothing that a client sends reaches a battle another way."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypedDict

from battles.engine.capture import captures_of, decide
from battles.engine.errors import IllegalOrder
from battles.engine.purchases import UPGRADES, buy_upgrade, deploy
from battles.engine.raiding import RAID_MODES
from battles.engine.state import Commander, Json, State
from battles.engine.turn import end_turn_of, vote_to_resign

MAX_ORDERS = 100


class LogEntry(TypedDict):
    """One accepted call of `play`."""

    turn: int
    commander: int
    orders: list[Json]
    end_turn: bool


def play(
    state: State, commander: int, orders: Any, end_turn: bool = False, happenings: list[Json] | None = None
) -> LogEntry:
    """Carry out one commander's orders, all or none, and return the entry for the log.

    What happens is appended to `happenings`, if given. Only `resign` may be ordered out of turn.
    """
    turn = state.turn
    if orders != []:
        carry_out(state.blind_copy(), commander, orders, end_turn)
    with recording(state, happenings):
        carry_out(state, commander, orders, end_turn)
    return LogEntry(turn=turn, commander=commander, orders=[dict(order) for order in orders], end_turn=end_turn)


def carry_out(state: State, index: int, orders: Any, end_turn: bool) -> None:
    """As `play`, but an illegal order leaves those before it done."""
    commander = commander_at(state, index)
    if not isinstance(orders, list):
        raise IllegalOrder("malformed_orders")
    if len(orders) > MAX_ORDERS:
        raise IllegalOrder("too_many_orders", {"limit": MAX_ORDERS})
    if end_turn or not orders:
        require_turn(state, commander)
    for position, order in enumerate(orders):
        try:
            obey(state, commander, order)
        except IllegalOrder as error:
            error.index = position
            raise
    if end_turn and not state.over:
        end_turn_of(state, commander)


def obey(state: State, commander: Commander, order: Any) -> None:
    if not isinstance(order, dict):
        raise IllegalOrder("malformed_order")
    if order.keys() == {"resign"} and isinstance(order["resign"], bool):
        if state.over:
            raise IllegalOrder("battle_over")
        vote_to_resign(state, commander, order["resign"])
        return
    require_turn(state, commander)
    if order.keys() == {"deploy", "lane"}:
        deploy(state, commander, _unit(state, order["deploy"]), _lane(state, order["lane"]))
    elif order.keys() == {"upgrade"}:
        if order["upgrade"] not in UPGRADES:
            raise IllegalOrder("unknown_upgrade")
        buy_upgrade(state, commander, order["upgrade"])
    elif order.keys() == {"raid"}:
        if order["raid"] not in RAID_MODES:
            raise IllegalOrder("unknown_raid_mode")
        commander.raid = order["raid"]
        state.note("raid", commander=commander.index, raid=commander.raid)
    elif order.keys() == {"keep"} or order.keys() == {"raze"}:
        (wanted,) = order.values()
        matches = [item for item in captures_of(state, commander) if type(wanted) is int and item.id == wanted]
        if not matches:
            raise IllegalOrder("unknown_capture")
        decide(state, matches[0], keep="keep" in order)
    else:
        raise IllegalOrder("malformed_order")


def commander_at(state: State, index: Any) -> Commander:
    if type(index) is not int or not 0 <= index < len(state.commanders):
        raise IllegalOrder("unknown_commander")
    return state.commanders[index]


def require_turn(state: State, commander: Commander) -> None:
    if state.winner is not None:
        raise IllegalOrder("battle_over")
    if commander.side != state.side:
        raise IllegalOrder("not_your_turn")
    if commander.done:
        raise IllegalOrder("turn_ended")


@contextmanager
def recording(state: State, happenings: list[Json] | None) -> Iterator[None]:
    state.happenings = happenings
    try:
        yield
    finally:
        state.happenings = None


def _unit(state: State, kind: Any) -> str:
    if not isinstance(kind, str) or (kind not in state.rules.units and kind not in state.rules.chickens.creatures):
        raise IllegalOrder("unknown_unit")
    return kind


def _lane(state: State, lane: Any) -> int:
    if type(lane) is not int or not 0 <= lane < state.setup.lanes:
        raise IllegalOrder("unknown_lane", {"last": state.setup.lanes - 1})
    return lane
