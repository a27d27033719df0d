import pytest

from campaign.models import Influence, Wallet
from core.models import Season
from market.audit import audit_market
from market.models import Order, Trade
from tests.market.trading import buy, sell


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda: Wallet.objects.filter(escrow__gt=0).update(escrow=1), "1 credits in escrow for buy orders of 50"),
        (lambda: Influence.objects.update(points=2), "offers 9 influence"),
        (lambda: Order.objects.filter(side="sell").update(price=10), "a bid of 10 against an ask of 10"),
        (lambda: Trade.objects.update(quantity=7), "filled 1, but traded 7"),
        (lambda: Season.objects.update(status="ended"), "has 2 open orders"),
    ],
)
def test_the_audit_names_what_is_wrong(world, damage, complaint):
    world.give_influence(world.cy, "Alpha", 10)
    sell(world.cy, 10, 20)
    buy(world.ada, 1, 20)
    buy(world.ada, 5, 10)
    assert not list(audit_market(world.season))
    damage()
    assert complaint in " ".join(audit_market(world.season))
