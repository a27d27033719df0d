"""The market's invariants. Each check yields a sentence for each thing that is wrong."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Max, Min, Q, Sum

from campaign.models import Influence, Wallet
from core.models import Season
from market.models import Order, OrderQuerySet, Side, Trade


def audit_market(season: Season) -> Iterator[str]:
    orders = Order.objects.open().filter(season=season)
    yield from _escrow_matches_bids(season, orders)
    yield from _asks_are_covered(season, orders)
    yield from _no_book_is_crossed(season, orders)
    yield from _fills_match_trades(season)
    if not season.under_way and (count := orders.count()):
        yield f"the season is {season.status}, but has {count} open orders"


def _escrow_matches_bids(season: Season, orders: OrderQuerySet) -> Iterator[str]:
    bids = orders.filter(side=Side.BUY).values_list("player_id").annotate(sum=Sum(F("remaining") * F("price")))
    needed = Counter(dict(bids))
    held = Counter(dict(Wallet.objects.filter(season=season).values_list("player_id", "escrow")))
    for player in sorted({*needed, *held}):
        if held[player] != needed[player]:
            yield f"player {player} has {held[player]} credits in escrow for buy orders of {needed[player]}"


def _asks_are_covered(season: Season, orders: OrderQuerySet) -> Iterator[str]:
    rows = Influence.objects.filter(season=season).values_list("planet_id", "player_id", "points")
    held = Counter({(planet, player): points for planet, player, points in rows})
    asks = orders.filter(side=Side.SELL).values_list("planet_id", "player_id").annotate(sum=Sum("remaining"))
    for planet, player, offered in asks:
        if offered > held[planet, player]:
            yield f"player {player} offers {offered} influence at planet {planet}, but has {held[planet, player]}"


def _no_book_is_crossed(season: Season, orders: OrderQuerySet) -> Iterator[str]:
    rules = season.rules.market
    best = {"bid": Max("price", filter=Q(side=Side.BUY)), "ask": Min("price", filter=Q(side=Side.SELL))}
    for planet, best_bid, best_ask in orders.values_list("planet_id").annotate(**best):
        bid, ask = max(best_bid or 0, rules.locals_buy), min(filter(None, (best_ask, rules.locals_ask)), default=None)
        if ask is not None and bid >= ask:
            yield f"the book of planet {planet} is crossed: a bid of {bid} against an ask of {ask}"


def _fills_match_trades(season: Season) -> Iterator[str]:
    for side, party in ((Side.BUY, "buyer_id"), (Side.SELL, "seller_id")):
        orders, trades = Order.objects.filter(season=season, side=side), Trade.objects.filter(season=season)
        filled = Counter(dict(orders.values_list("player_id").annotate(sum=Sum("filled"))))
        traded = Counter(dict(trades.exclude(**{party: None}).values_list(party).annotate(sum=Sum("quantity"))))
        for player in sorted({*filled, *traded}):
            if filled[player] != traded[player]:
                yield f"the {side} orders of player {player} filled {filled[player]}, but traded {traded[player]}"
