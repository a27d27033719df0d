"""Order books, orders and trades, for reading."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Exists, F, Max, Min, OuterRef, Q, QuerySet, Subquery, Sum

from campaign.models import Influence, Planet
from clans.models import Player
from core.models import Season
from market.models import Order, OrderQuerySet, Side, Trade


class Level(NamedTuple):
    price: int
    quantity: int
    # This level and all the better ones.
    depth: int
    mine: int


@dataclass(frozen=True)
class Book:
    """Players' orders, one row a price, best first."""

    bids: list[Level]
    asks: list[Level]

    @property
    def deepest(self) -> int:
        return max((level.depth for level in (*self.bids, *self.asks)), default=0)


class Quote(NamedTuple):
    """One planet's market at a glance."""

    planet: Planet
    bid: int | None
    ask: int | None
    wanted: int
    offered: int
    last_price: int | None
    mine: int


class TurnPrice(NamedTuple):
    turn: int
    price: float
    points: int


def book_of(planet: Planet, player: Player | None = None) -> Book:
    mine = Sum("remaining", filter=Q(player=player.pk if player else 0), default=0)
    levels = Order.objects.open().filter(planet=planet).values_list("side", "price").order_by("price")
    rows = list(levels.annotate(total=Sum("remaining"), mine=mine))
    return Book(
        bids=_levels([row[1:] for row in reversed(rows) if row[0] == Side.BUY]),
        asks=_levels([row[1:] for row in rows if row[0] == Side.SELL]),
    )


def planets_by_activity(season: Season, *, search: str = "", held_by: Player | None = None) -> QuerySet[Planet]:
    """Planets with open orders first. `held_by` keeps those where that player has influence to sell."""
    planets = Planet.objects.filter(season=season, name__icontains=search).select_related("clan")
    if held_by:
        planets = planets.filter(Exists(Influence.objects.filter(planet=OuterRef("pk"), player=held_by, points__gt=0)))
    has_orders = Exists(Order.objects.open().filter(planet=OuterRef("pk")))
    return planets.order_by(has_orders.desc(), "name", "number")


def quotes(planets: Collection[Planet], player: Player | None) -> list[Quote]:
    ids = [planet.pk for planet in planets]
    bids, asks = Q(side=Side.BUY), Q(side=Side.SELL)
    summaries = (
        Order.objects.open()
        .filter(planet__in=ids)
        .values_list("planet_id")
        .annotate(
            bid=Max("price", filter=bids),
            ask=Min("price", filter=asks),
            wanted=Sum("remaining", filter=bids, default=0),
            offered=Sum("remaining", filter=asks, default=0),
        )
    )
    books = {planet: (bid, ask, int(wanted), int(offered)) for planet, bid, ask, wanted, offered in summaries}
    latest = Subquery(Trade.objects.filter(planet=OuterRef("pk")).order_by("-pk").values("price")[:1])
    last_prices = dict(Planet.objects.filter(pk__in=ids).values_list("pk", latest))
    holdings = Influence.objects.filter(planet__in=ids, player=player).values_list("planet_id", "points")
    mine = dict(holdings) if player else {}
    return [
        Quote(planet, *books.get(planet.pk, (None, None, 0, 0)), last_prices[planet.pk], mine.get(planet.pk, 0))
        for planet in planets
    ]


def orders_of(season: Season, player: Player) -> OrderQuerySet:
    return Order.objects.filter(season=season, player=player).order_by("-pk")


def trades_in(season: Season, *, planet_id: int | None = None, player_id: int | None = None) -> QuerySet[Trade]:
    trades = Trade.objects.filter(season=season).order_by("-pk")
    if planet_id:
        trades = trades.filter(planet=planet_id)
    return trades.filter(Q(buyer=player_id) | Q(seller=player_id)) if player_id else trades


def prices_by_turn(planet: Planet, turns: int) -> list[TurnPrice]:
    """The mean price of a point in each of the latest turns that saw a trade, oldest first."""
    by_turn = Trade.objects.filter(planet=planet).values_list("turn").order_by("-turn")
    rows = by_turn.annotate(paid=Sum(F("quantity") * F("price")), points=Sum("quantity"))[:turns]
    return [TurnPrice(turn, round(int(paid) / int(points), 1), int(points)) for turn, paid, points in rows][::-1]


def _levels(rows: list[tuple[int, int, int]]) -> list[Level]:
    depths = accumulate(int(quantity) for _, quantity, _ in rows)
    return [
        Level(price, int(quantity), depth, int(mine))
        for (price, quantity, mine), depth in zip(rows, depths, strict=True)
    ]
