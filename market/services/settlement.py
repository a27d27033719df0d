"""Carrying out a match: the transfers, the resting orders, the trades and the news."""

from django.db.models import F

from campaign import ledger
from campaign.models import Asset, Reason
from core.events import record
from market import events
from market.matching import Deal, Fill, Match
from market.models import Order, OrderStatus, Side, Trade


def settle(order: Order, match: Match) -> None:
    for deal in match.deals:
        _exchange(order, deal)
        if deal.player is not None:
            record(
                events.ORDER_FILLED,
                to_player=deal.player,
                planet=order.planet,
                points=deal.points,
                credits=deal.credits,
            )
    _fill_resting_orders(match.fills)
    Trade.objects.bulk_create([_trade(order, fill) for fill in match.fills])


def _exchange(order: Order, deal: Deal) -> None:
    """A new buy order pays from the purse, so only the part of it that rests ever enters escrow."""
    mine = ledger.purse(order.player_id)
    theirs = ledger.LOCALS if deal.player is None else ledger.purse(deal.player)
    if order.side == Side.BUY:
        buyer, payer, seller = mine, mine, theirs
    else:
        buyer, payer, seller = theirs, theirs if deal.player is None else ledger.escrow(deal.player), mine
    planet_id, reason = order.planet_id, Reason.TRADE
    ledger.transfer(Asset.CREDITS, deal.credits, source=payer, target=seller, reason=reason, planet_id=planet_id)
    ledger.transfer(Asset.INFLUENCE, deal.points, source=seller, target=buyer, reason=reason, planet_id=planet_id)


def _fill_resting_orders(fills: list[Fill]) -> None:
    emptied = []
    for resting, quantity, _ in fills:
        if resting is None:
            continue
        if quantity == resting.remaining:
            emptied.append(resting.id)
        else:
            Order.objects.filter(pk=resting.id).update(
                filled=F("filled") + quantity, remaining=resting.remaining - quantity
            )
    if emptied:
        Order.objects.filter(pk__in=emptied).update(
            filled=F("filled") + F("remaining"), remaining=0, status=OrderStatus.FILLED
        )


def _trade(order: Order, fill: Fill) -> Trade:
    buying = order.side == Side.BUY
    return Trade(
        season_id=order.season_id,
        planet_id=order.planet_id,
        buyer_id=order.player_id if buying else fill.player,
        seller_id=fill.player if buying else order.player_id,
        quantity=fill.quantity,
        price=fill.price,
        turn=order.season.turn,
    )
