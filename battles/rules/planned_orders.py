"""Orders that were planned earlier in a turn, on the board as it is now."""

from collections.abc import Iterable
from typing import Any

from battles import engine


def still_possible(
    state: engine.State, commander: int, orders: Iterable[dict[str, Any]]
) -> tuple[list[dict[str, Any]], engine.IllegalOrder | None]:
    """Those that can be carried out, and why the last of the others cannot: a team mate may have taken its lane."""
    trial, possible, obstacle = state.blind_copy(), [], None
    for order in orders:
        try:
            engine.play(trial, commander, [order])
        except engine.IllegalOrder as error:
            obstacle = error
        else:
            possible.append(order)
    return possible, obstacle
