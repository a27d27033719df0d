"""What an order does to a book. Plain values in, plain values out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Resting(NamedTuple):
    """An open order on the other side of the book."""

    id: int
    player: int
    price: int
    remaining: int


class Fill(NamedTuple):
    """A trade with a resting order or, without one, with the locals."""

    order: Resting | None
    quantity: int
    price: int

    @property
    def player(self) -> int | None:
        return self.order.player if self.order else None

    @property
    def credits(self) -> int:
        return self.quantity * self.price


class Deal(NamedTuple):
    """All the fills with one player, or with the locals."""

    player: int | None
    points: int
    credits: int


@dataclass(frozen=True)
class Match:
    fills: list[Fill]
    # The player's own orders that stood in the way.
    cancelled: list[Resting]
    remaining: int

    @property
    def points(self) -> int:
        return sum(fill.quantity for fill in self.fills)

    @property
    def credits(self) -> int:
        return sum(fill.credits for fill in self.fills)

    @property
    def deals(self) -> list[Deal]:
        points: Counter[int | None] = Counter()
        credits: Counter[int | None] = Counter()
        for fill in self.fills:
            points[fill.player] += fill.quantity
            credits[fill.player] += fill.credits
        return [Deal(player, points[player], credits[player]) for player in points]


def match_order(
    book: Iterable[Resting], *, player: int, buying: bool, quantity: int, price: int, locals_price: int | None
) -> Match:
    """Fill from `book`, which runs from the best price to the worst and then from the oldest; last from the locals.

    Without `locals_price` the locals do not trade on this side.
    """

    def acceptable(offered: int) -> bool:
        return offered <= price if buying else offered >= price

    fills, cancelled, remaining = [], [], quantity
    for order in book:
        if not remaining or not acceptable(order.price):
            break
        if order.player == player:
            cancelled.append(order)
        else:
            fills.append(Fill(order, min(remaining, order.remaining), order.price))
            remaining -= fills[-1].quantity
    if remaining and locals_price is not None and acceptable(locals_price):
        fills.append(Fill(None, remaining, locals_price))
        remaining = 0
    return Match(fills, cancelled, remaining)
