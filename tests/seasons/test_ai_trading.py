import pytest

from battles.models import RoomEntry
from clans.models import Player
from market.models import Order, Trade
from market.services.orders import place_order
from seasons.ai.board import Board
from seasons.ai.mercenaries import play_mercenaries
from seasons.ai.temperaments import conduct
from seasons.ai.trading import trade
from seasons.audit import audit_site
from seasons.lifecycle import end_season
from tests.seasons.support import council_of, create, hand_to_ai
from tests.support.world import make_player

FAIR = 26


@pytest.fixture
def red(world):
    hand_to_ai(world, world.red, "merchant")
    return lambda trading=1: trade(council_of(world, world.red, trading=trading))


@pytest.fixture
def bravo(world):
    """Contested: Red leads Blue by 100."""
    world.give_influence(world.cy, "Bravo", 300)
    return world.give_influence(world.ada, "Bravo", 400)


def offer(world, planet, side, price, quantity=20):
    if side == "sell":
        world.give_influence(world.merc, planet.name, quantity)
    return place_order(player=world.merc, planet=planet, side=side, quantity=quantity, price=price)


def traded():
    return sum(Trade.objects.values_list("quantity", flat=True))


def test_it_buys_a_planet_that_is_nearly_its_own_with_a_margin(world, red):
    world.give_influence(world.ada, "Bravo", 45)
    red()
    assert world.planet("Bravo").clan == world.red
    assert world.influence(world.ada, "Bravo").points == 51 + conduct().takeover_margin


@pytest.mark.parametrize(("price", "points"), [(10, 20), (FAIR, 20), (FAIR + 1, 0)])
def test_it_buys_up_to_the_fair_price_where_the_race_is_close(world, red, bravo, price, points):
    offer(world, bravo, "sell", price)
    red(trading=0)
    assert traded() == points


def test_it_buys_nothing_where_it_is_safe_and_sells_nothing_where_it_is_not(world, red, bravo):
    offer(world, world.give_influence(world.ada, "Alpha", 400), "sell", 9)
    offer(world, bravo, "buy", 44)
    red()
    assert traded() == 0


@pytest.mark.parametrize(("price", "points"), [(FAIR - 1, 0), (FAIR, 20)])
def test_it_sells_from_the_fair_price_where_it_is_out_of_the_race(world, red, price, points):
    world.give_influence(world.ada, "Delta", 30)
    offer(world, world.give_influence(world.cy, "Delta", 900), "buy", price)
    red()
    assert traded() == points


def test_no_bid_buys_its_planet_from_it(world, red):
    alpha = world.give_influence(world.ada, "Alpha", 1000)
    world.give(world.cy, credits=50_000)
    place_order(player=world.cy, planet=alpha, side="buy", quantity=1000, price=40)
    for _ in range(4):
        red()
    assert 0 < traded() < 300
    assert world.planet("Alpha").clan == world.red


def test_its_orders_are_few_and_leave_no_profit_between_them(world, red, bravo):
    for name in ("Alpha", "Cobalt", "Delta", "Echo"):
        world.give_influence(world.ada, name, 600)
    for _ in range(8):
        red()
        assert Order.objects.open().count() <= conduct().open_orders
    prices = {side: Order.objects.filter(side=side).values_list("price", flat=True) for side in ("buy", "sell")}
    assert max(prices["buy"]) <= FAIR <= min(prices["sell"])
    assert audit_site() == []


def test_it_withdraws_an_offer_when_the_race_has_closed(world, red):
    world.give_influence(world.ada, "Alpha", 600)
    red()
    ask = Order.objects.get(side="sell")
    world.give_influence(world.cy, "Alpha", 500)
    red()
    assert Order.objects.get(pk=ask.pk).status == "cancelled"


def test_a_mercenary_sells_its_winnings_and_buys_only_a_small_stock(world, bravo):
    dealer = make_player("dealer", is_ai=True)
    world.give(dealer, credits=50_000)
    world.give_influence(dealer, "Delta", 100)
    offer(world, world.planet("Delta"), "buy", FAIR)
    offer(world, bravo, "sell", FAIR, quantity=500)
    offer(world, world.planet("Echo"), "sell", 9)
    for _ in range(3):
        play_mercenaries(Board(world.season))
    held = {name: world.influence(dealer, name).points for name in ("Bravo", "Delta", "Echo")}
    assert held == {"Bravo": conduct().dealers_stock, "Delta": 80, "Echo": 0}


@pytest.mark.usefixtures("time")
def test_mercenaries_come_with_ai_clans_and_a_market_and_carry_over():
    def hired(**choices):
        season = create(ai_players=1, **choices)
        players = RoomEntry.objects.filter(season=season, player__clan=None).values_list("player", flat=True)
        found = set(players)
        end_season()
        return found

    first = hired(ai_clans=4)
    assert len(first) == Player.objects.filter(is_ai=True, clan=None).count() == 2
    assert hired(ai_clans=2) < first
    assert hired(ai_clans=2, ruleset_file=b"market.enabled = false") == set()
