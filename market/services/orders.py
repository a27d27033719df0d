"""Placing and cancelling orders."""

from django.db.models import F, Q, Sum
from django.utils.translation import gettext as _

from campaign import ledger
from campaign.models import Asset, Planet, Reason
from campaign.selectors.influence import real_influence
from campaign.services.control import Cause, check_control
from clans.models import Player
from core.actions.current_season import require_season
from core.actions.gate import UNDER_WAY, action
from core.actions.refusals import Missing, Refusal
from core.actions.switches import require_enabled
from core.events import record
from core.models import Season
from market import events
from market.models import Order, OrderQuerySet, OrderStatus, Side
from market.selectors.plans import plan_order, sell_orders
from market.services.settlement import settle


@action
def place_order(
    *, player: Player, planet: Planet, side: str, quantity: int, price: int, at_once: bool = False
) -> Order:
    """Trade as much as the book and the locals allow, and leave the rest open."""
    season = require_season()
    require_enabled(season.rules, "market")
    match = plan_order(season, player, planet, side=side, quantity=quantity, price=price, at_once=at_once)
    order = Order(
        season=season,
        planet=planet,
        player=player,
        side=side,
        price=price,
        quantity=quantity,
        filled=match.points,
        remaining=match.remaining,
        status=OrderStatus.OPEN if match.remaining else OrderStatus.FILLED,
    )
    order.save()
    if match.cancelled:
        _cancel(Order.objects.filter(pk__in=[own.id for own in match.cancelled]))
    if side == Side.BUY:
        purse, escrow, cover = ledger.purse(player.pk), ledger.escrow(player.pk), match.remaining * price
        ledger.transfer(Asset.CREDITS, cover, source=purse, target=escrow, reason=Reason.ORDER, planet_id=planet.pk)
    if match.fills:
        settle(order, match)
        check_control(season, [planet], Cause.MARKET)
    record(events.BOOK_CHANGED, book=planet.pk)
    return order


@action(when=UNDER_WAY)
def cancel_order(*, player: Player, order: Order) -> Order:
    if order.player_id != player.pk:
        raise Missing("not_found", _("You have no such order."))
    if not _cancel(Order.objects.filter(pk=order.pk)):
        raise Refusal("order_closed", _("That order is no longer open."))
    record(events.BOOK_CHANGED, book=order.planet_id)
    order.status = OrderStatus.CANCELLED
    return order


def cancel_open_orders(season: Season, player: Player | None = None) -> None:
    """Inside an action: cancel one player's orders, or everybody's."""
    orders = Order.objects.filter(season=season)
    if _cancel(orders.filter(player=player) if player else orders):
        record(events.BOOK_CHANGED)


def cancel_barred_orders(season: Season) -> int:
    """Inside an action, under new rules: cancel the orders that could not rest in a book now. Returns how many."""
    rules, orders = season.rules.market, Order.objects.filter(season=season)
    out_of_range = ~Q(price__range=(rules.locals_buy, rules.locals_sell))
    met_by_locals = Q(side=Side.SELL, price=rules.locals_buy) | Q(side=Side.BUY, price=rules.locals_ask or 0)
    if cancelled := _cancel(orders.filter(out_of_range | met_by_locals) if rules.enabled else orders):
        record(events.BOOK_CHANGED)
    return cancelled


def shrink_sell_orders(season: Season, planet: Planet, player_id: int) -> None:
    """Inside an action, after the player lost influence: offer no more than is left, newest orders first."""
    orders = list(sell_orders(planet.pk, player_id).filter(season=season).order_by("-pk"))
    missing = sum(order.remaining for order in orders) - real_influence(planet.pk, player_id) if orders else 0
    if missing <= 0:
        return
    record(events.ORDERS_SHRUNK, to_player=player_id, planet=planet, points=missing)
    record(events.BOOK_CHANGED, book=planet.pk)
    for order in orders:
        cut = min(missing, order.remaining)
        order.remaining -= cut
        order.status = OrderStatus.OPEN if order.remaining else OrderStatus.CANCELLED
        order.save(update_fields=["remaining", "status"])
        missing -= cut
        if not missing:
            break


def _cancel(orders: OrderQuerySet) -> int:
    """Close those that are open and give back their escrow. Returns how many they were."""
    bids = orders.open().filter(side=Side.BUY).values_list("player_id", "planet_id").order_by("player_id", "planet_id")
    refunds = [
        ledger.Move(int(cover), ledger.escrow(player_id), ledger.purse(player_id), planet_id)
        for player_id, planet_id, cover in bids.annotate(cover=Sum(F("remaining") * F("price")))
    ]
    ledger.transfer_many(Asset.CREDITS, refunds, reason=Reason.REFUND)
    return orders.open().update(status=OrderStatus.CANCELLED)
