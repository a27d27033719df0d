"""Battle scripts: the classic game, one commander a side, played from a list of orders for each turn."""

from typing import Annotated, Any

from pydantic import Field, StrictInt, ValidationError

from battles.engine.errors import IllegalOrder, InvalidBattle
from battles.engine.opening import start
from battles.engine.orders import carry_out
from battles.engine.public import classic_view
from battles.engine.setup import SIDES, CommanderSetup, Lanes, Length, Setup, Side
from battles.engine.state import Json, State, Unit
from core.ruleset.battle import BattleRules
from core.ruleset.values import Count, Key, Positive, Section

_DUELLISTS = tuple(CommanderSetup(side=side, may_keep=False) for side in SIDES)


class SideState(Section):
    base: Positive
    gold: Count
    income: Count


class Position(Section):
    attacker: SideState
    defender: SideState
    units: list[tuple[Count, Count, Side, Key, Positive, Annotated[StrictInt, Field(ge=0)]]] = []


class Script(Section):
    lanes: Lanes
    length: Length
    turns: list[Any]
    start: Position | None = None
    to_move: Side = "attacker"


def play_script(rules: BattleRules, line: str | bytes) -> Json:
    """The answer to one line of JSON: `{"states", "winner"}`, or `InvalidBattle` naming the cause."""
    try:
        script = Script.model_validate_json(line)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(str(part) for part in problem["loc"])
        raise InvalidBattle(f"{place}: {problem['msg']}" if place else problem["msg"]) from error
    state = start(rules, Setup(lanes=script.lanes, length=script.length, commanders=_DUELLISTS), seed=0)
    state.side = SIDES.index(script.to_move)
    if script.start is not None:
        _arrange(state, script.start)
    states = []
    for number, orders in enumerate(script.turns, start=1):
        try:
            carry_out(state, state.side, orders, end_turn=True)
        except IllegalOrder as error:
            place = "" if error.index is None else f", order {error.index + 1}"
            raise InvalidBattle(f"turn {number}{place}: {error}") from error
        states.append(classic_view(state))
    return {"states": states, "winner": None if state.winner is None else SIDES[state.winner]}


def _arrange(state: State, position: Position) -> None:
    for commander, given in zip(state.commanders, (position.attacker, position.defender), strict=True):
        state.bases[commander.side], commander.gold, commander.income = given.base, given.gold, given.income
    last = state.setup.length - 1
    for lane, field, name, kind, health, damage in position.units:
        side, where = SIDES.index(name), f"start: the unit at lane {lane}, field {field}"
        if kind not in state.rules.units:
            raise InvalidBattle(f"{where} is of the unknown type {kind!r}.")
        if lane >= state.setup.lanes or field > last:
            raise InvalidBattle(f"{where} is off the board.")
        if field == (last, 0)[side]:
            raise InvalidBattle(f"{where} stands on the enemy's base field.")
        if state.board[lane][field] is not None:
            raise InvalidBattle(f"{where} shares its field with another.")
        type_ = state.rules.units[kind]
        state.board[lane][field] = Unit(
            state.new_id(), kind, side, side, lane, field, health, health, damage, type_.range, type_.speed
        )
