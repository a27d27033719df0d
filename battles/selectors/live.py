"""A battle as it stands. Nothing here reveals the seed."""

from collections.abc import Iterable
from datetime import datetime

from battles import engine
from battles.models import Battle, Seat
from battles.rules.stepping import Json, Position


def position_of(battle: Battle) -> Position:
    return Position(battle.rules.battle, battle.setup_document, battle.seed, battle.snapshot)


def board_of(battle: Battle) -> Json | None:
    """The engine's view. A battle that is fought in another game has none."""
    if battle.board is None and not battle.refereed:
        # No step has been stored, so this is the opening, which is the same for any seed.
        battle.board = engine.view(Position(battle.rules.battle, battle.setup_document, 0, None).state())
    return battle.board


def commanders_in_person(battle: Battle, seats: Iterable[Seat]) -> set[int]:
    return {commander for seat in seats if not seat.autopilot for commander in battle.commanders_of(seat.player_id)}


def awaited(battle: Battle, seats: Iterable[Seat]) -> list[int]:
    """The commanders in person who have yet to end this turn."""
    in_person = commanders_in_person(battle, seats)
    board = board_of(battle) if in_person and battle.running else None
    return [commander for commander in board["waiting"] if commander in in_person] if board else []


def running_clocks(battle: Battle, seats: Iterable[Seat]) -> dict[int, datetime]:
    """When the time of each awaited commander runs out."""
    timed = [commander for commander in awaited(battle, seats) if str(commander) in battle.clocks]
    return {commander: datetime.fromisoformat(battle.clocks[str(commander)]) for commander in timed}


def planned_orders(battle: Battle, commanders: Iterable[int]) -> dict[int, list[Json]]:
    """For those of the commanders who have planned something for this turn. Show it only to their players."""
    plans = battle.planned_orders.filter(turn=battle.turn, commander__in=list(commanders))
    return {plan.commander: plan.orders for plan in plans if plan.orders}


def to_move(battle: Battle) -> str | None:
    board = board_of(battle) if battle.running else None
    return board["to_move"] if board else None


def live_view(battle: Battle, seats: list[Seat]) -> Json:
    """All that changes while a battle runs, as JSON, without a query."""
    clocks, in_person = running_clocks(battle, seats), commanders_in_person(battle, seats)
    return {
        "id": battle.pk,
        "revision": battle.revision,
        "status": str(battle.status),
        "winner": str(battle.winner) or None,
        "turn": battle.turn,
        "to_move": to_move(battle),
        "deadline": battle.deadline.isoformat(),
        "paused_at": battle.paused_at.isoformat() if battle.paused_at else None,
        "commanders": [
            {
                "index": index,
                "side": commander["side"],
                "player": commander["player"],
                "clan": commander["clan"],
                "level": commander["level"],
                "autopilot": index not in in_person,
                "clock": clocks[index].isoformat() if index in clocks else None,
            }
            for index, commander in enumerate(battle.setup_document["commanders"])
        ],
        "state": board_of(battle),
        "options": battle.shops,
    }
