"""Short ways to trade in the test world."""

from campaign import ledger
from campaign.audit import audit_campaign
from campaign.models import Asset, Planet, Reason
from campaign.services.control import Cause, check_control
from campaign.services.victory import mark_ended, organisers_verdict
from core.actions.current_season import current_season
from market.audit import audit_market
from market.models import Order, Trade
from market.services.orders import cancel_open_orders, place_order, shrink_sell_orders
from tests.support.world import under_gate


def order(player, side, quantity, price, at="Alpha"):
    planet = Planet.objects.get(season=current_season(), name=at)
    return place_order(player=player, planet=planet, side=side, quantity=quantity, price=price)


def buy(player, quantity, price, at="Alpha"):
    return order(player, "buy", quantity, price, at)


def sell(player, quantity, price, at="Alpha"):
    return order(player, "sell", quantity, price, at)


def trades():
    """(buyer, seller, quantity, price), oldest first. The locals are None."""
    return list(Trade.objects.order_by("pk").values_list("buyer__username", "seller__username", "quantity", "price"))


def state(order):
    return Order.objects.values_list("status", "remaining").get(pk=order.pk)


def lose_influence(player, planet, points):
    def work(season):
        purse = ledger.purse(player.pk)
        ledger.transfer(
            Asset.INFLUENCE, points, source=purse, target=ledger.GALAXY, reason=Reason.DEFEAT, planet_id=planet.pk
        )
        shrink_sell_orders(season, planet, player.pk)
        check_control(season, Planet.objects.filter(pk=planet.pk), Cause.BATTLE)

    under_gate(work)


def end_season():
    under_gate(lambda season: (cancel_open_orders(season), mark_ended(season, organisers_verdict(season))))


def faults():
    season = current_season()
    return [*audit_campaign(season), *audit_market(season)]
