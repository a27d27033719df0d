import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import ControlChange, Influence, LedgerEntry, Planet, Structure
from core.actions.refusals import Refusal
from core.events import event_text, visible_events
from market.models import Order
from market.selectors.previews import takeover
from market.services.orders import cancel_open_orders, cancel_order, place_order
from seasons.creation import create_season
from seasons.lifecycle import mark_paused, mark_started
from tests.market.trading import buy, end_season, faults, lose_influence, order, sell, state, trades
from tests.support.world import fresh, line_galaxy, under_gate


def refusal(act, *args, **kwargs):
    """The refusal, after checking that it changed nothing."""
    before = LedgerEntry.objects.count(), list(Order.objects.order_by("pk").values())
    with pytest.raises(Refusal) as caught:
        act(*args, **kwargs)
    assert (LedgerEntry.objects.count(), list(Order.objects.order_by("pk").values())) == before
    return caught.value


def test_the_locals_sell_at_45_and_buy_at_8_without_limit(world):
    assert state(buy(world.ada, 20, 45)) == ("filled", 0)
    assert state(sell(world.ada, 5, 8)) == ("filled", 0)
    assert trades() == [("ada", None, 20, 45), (None, "ada", 5, 8)]
    assert world.wallet(world.ada).credits == 1000 - 900 + 40
    assert world.influence(world.ada, "Alpha").points == 15
    assert not faults()


def test_players_at_the_locals_prices_fill_first(world):
    world.give_influence(world.cy, "Alpha", 10)
    sell(world.cy, 3, 45)
    buy(world.di, 2, 8)
    buy(world.ada, 5, 45)
    sell(world.ada, 5, 8)
    assert trades() == [("ada", "cy", 3, 45), ("ada", None, 2, 45), ("di", "ada", 2, 8), (None, "ada", 3, 8)]


def test_the_best_price_fills_first_then_the_oldest_each_at_its_own_price(world):
    for seller in (world.cy, world.di, world.merc):
        world.give_influence(seller, "Alpha", 10)
    dear, older, newer = sell(world.cy, 5, 20), sell(world.di, 5, 15), sell(world.merc, 5, 15)
    buy(world.ada, 12, 30)
    assert trades() == [("ada", "di", 5, 15), ("ada", "merc", 5, 15), ("ada", "cy", 2, 20)]
    assert [state(each) for each in (older, newer, dear)] == [("filled", 0), ("filled", 0), ("open", 3)]
    assert (world.wallet(world.ada).credits, world.wallet(world.ada).escrow) == (1000 - 190, 0)
    assert not faults()


def test_the_rest_of_a_bid_waits_in_escrow_until_it_is_cancelled(world):
    world.give_influence(world.cy, "Alpha", 10)
    sell(world.cy, 4, 10)
    bid = buy(world.ada, 10, 20)
    assert state(bid) == ("open", 6)
    assert (world.wallet(world.ada).credits, world.wallet(world.ada).escrow) == (1000 - 40 - 120, 120)
    cancel_order(player=world.ada, order=bid)
    assert (world.wallet(world.ada).credits, world.wallet(world.ada).escrow) == (960, 0)
    assert refusal(cancel_order, player=world.ada, order=bid).code == "order_closed"
    assert not faults()


def test_when_the_sellers_click_fills_a_bid_the_buyer_gets_the_points_and_the_planet(world):
    world.give_influence(world.cy, "Alpha", 100)
    world.place("defences", "Alpha")
    buy(world.ada, 60, 15)
    sell(world.cy, 60, 10)
    assert (world.influence(world.ada, "Alpha").points, world.influence(world.cy, "Alpha").points) == (60, 40)
    assert (world.wallet(world.cy).credits, world.wallet(world.ada).escrow) == (1900, 0)
    planet = world.planet("Alpha")
    assert (planet.clan, planet.owner) == (world.red, world.ada)
    assert ControlChange.objects.latest("pk").cause == "market"
    assert not Structure.objects.filter(kind="defences").exists()


def test_control_is_checked_once_after_all_transfers(world):
    world.give_influence(world.ada, "Alpha", 60)
    world.place("defences", "Alpha")
    buy(world.cy, 45, 20)
    buy(world.bob, 15, 10)
    world.give_influence(world.ada, "Alpha", 40)
    changes = ControlChange.objects.count()
    # Between leaving ada and reaching bob, these points would leave Red below the militia.
    sell(world.ada, 60, 10)
    assert ControlChange.objects.count() == changes
    assert world.planet("Alpha").clan == world.red
    assert Structure.objects.filter(kind="defences").exists()


def test_one_point_on_every_empty_planet_takes_none(world):
    for planet in Planet.objects.all():
        buy(world.ada, 1, 45, at=planet.name)
    assert not Planet.objects.filter(clan__isnull=False).exists()


def test_a_mercenary_trades_but_takes_no_planet(world):
    world.give(world.merc, credits=5000)
    buy(world.merc, 100, 45)
    assert world.influence(world.merc, "Alpha").points == 100
    assert world.planet("Alpha").clan is None


def test_a_bid_needs_cover_at_its_own_price_even_if_it_would_fill_cheaper(world):
    world.give_influence(world.cy, "Alpha", 40)
    sell(world.cy, 40, 10)
    refused = refusal(buy, world.ada, 40, 26)
    assert refused.code == "not_enough_credits"
    assert str(refused) == "Buying 40 influence at 26 needs 1,040 credits as cover; you have 1,000."
    assert state(buy(world.ada, 40, 25)) == ("filled", 0)


def test_offered_influence_counts_for_control_but_cannot_be_offered_twice(world):
    world.give_influence(world.ada, "Alpha", 60)
    Influence.objects.update(shadow=500)
    assert refusal(sell, world.ada, 61, 30).code == "not_enough_influence"
    Influence.objects.update(shadow=0)
    offer = sell(world.ada, 55, 30)
    buy(world.cy, 1, 30)
    assert world.planet("Alpha").clan == world.red
    assert "54 of it is on offer already" in str(refusal(sell, world.ada, 6, 8))
    cancel_order(player=world.ada, order=offer)
    assert state(sell(world.ada, 59, 8)) == ("filled", 0)


def test_an_own_order_in_the_way_is_cancelled_and_matching_goes_on(world):
    world.give_influence(world.ada, "Alpha", 10)
    in_the_way, _, not_reached = buy(world.ada, 5, 30), buy(world.cy, 5, 20), buy(world.ada, 5, 15)
    sell(world.ada, 5, 10)
    assert trades() == [("cy", "ada", 5, 20)]
    assert (state(in_the_way)[0], state(not_reached)[0]) == ("cancelled", "open")
    assert world.wallet(world.ada).escrow == 75
    assert not faults()


def test_lost_influence_shrinks_sell_orders_newest_first(world):
    planet = world.give_influence(world.ada, "Alpha", 40)
    offers = [sell(world.ada, 10, price) for price in (30, 20, 40)]
    lose_influence(world.ada, planet, 10)
    assert [state(offer) for offer in offers] == [("open", 10)] * 3
    lose_influence(world.ada, planet, 14)
    assert [state(offer) for offer in offers] == [("open", 10), ("open", 6), ("cancelled", 0)]
    assert event_text(visible_events(world.ada).get(kind="orders_shrunk")).endswith("shrank by 14.")
    assert not faults()


def test_a_battle_stops_new_orders_but_not_cancelling(world):
    bid = buy(world.ada, 1, 10)
    Planet.objects.filter(name="Alpha").update(battle_id=1)
    assert refusal(buy, world.ada, 1, 45).code == "planet_in_battle"
    assert cancel_order(player=world.ada, order=bid).status == "cancelled"


def test_bad_terms_are_refused_with_their_cause(make_world):
    world = make_world(rules={"market": {"max_quantity": 50}})
    for side, quantity, price, expected in [
        ("buy", 1, 7, (409, "price_out_of_range")),
        ("sell", 1, 46, (409, "price_out_of_range")),
        ("buy", 51, 8, (409, "order_too_large")),
        ("swap", 1, 10, (400, "invalid_side")),
        *(("buy", junk, 10, (400, "invalid_amount")) for junk in (0, -1, 1.5, True, "NaN", 10**30)),
        *(("buy", 1, junk, (400, "invalid_amount")) for junk in (0, -9, 9.5, True, "NaN", 10**30)),
    ]:
        refused = refusal(order, world.ada, side, quantity, price)
        assert (refused.status, refused.code) == expected


def test_the_limit_on_open_orders_spares_those_that_fill_at_once(make_world):
    world = make_world(rules={"market": {"max_open_orders": 2}})
    buy(world.ada, 1, 10)
    buy(world.ada, 1, 10, at="Bravo")
    assert refusal(buy, world.ada, 1, 10).code == "too_many_orders"
    assert state(buy(world.ada, 1, 45)) == ("filled", 0)


def test_nobody_cancels_anothers_order(world):
    assert refusal(cancel_order, player=world.bob, order=buy(world.ada, 1, 10)).status == 404


def test_a_pause_and_a_past_season_refuse_orders(world):
    old_planet, timetable = world.planet("Alpha"), world.season.timetable
    under_gate(mark_paused)
    assert refusal(buy, world.ada, 1, 10).code == "season_paused"
    end_season()
    create_season(galaxy=line_galaxy(), rules=world.rules, timetable=timetable, seed=2)
    under_gate(mark_started)
    terms = {"side": "buy", "quantity": 1, "price": 10}
    assert refusal(place_order, player=world.ada, planet=old_planet, **terms).code == "past_season"


def test_cancelling_one_players_orders_or_all_gives_back_the_escrow(world):
    world.give_influence(world.ada, "Alpha", 5)
    mine = [buy(world.ada, 5, 10), buy(world.ada, 5, 11, at="Bravo"), sell(world.ada, 5, 40)]
    theirs = buy(world.cy, 5, 10)
    under_gate(lambda season: cancel_open_orders(season, world.ada))
    assert [state(each)[0] for each in (*mine, theirs)] == ["cancelled"] * 3 + ["open"]
    end_season()
    assert [world.wallet(player).credits for player in (world.ada, world.cy)] == [1000, 1000]
    assert not faults()


def test_only_those_whose_resting_orders_filled_are_told_and_once(world):
    world.give_influence(world.cy, "Alpha", 10)
    sell(world.cy, 2, 10)
    sell(world.cy, 8, 20)
    buy(world.ada, 5, 20)
    told = visible_events(fresh(world.cy)).get(kind="order_filled")
    assert event_text(told) == "Your order on Alpha traded 5 influence for 80 credits."
    for other in (world.ada, world.di, None):
        assert not visible_events(other).filter(kind__in=["order_filled", "book_changed"]).exists()
    assert visible_events(None, newsworthy=False).filter(kind="book_changed").count() == 3


def test_sweeping_many_orders_of_one_seller_takes_no_more_queries(world):
    planet = world.give_influence(world.cy, "Alpha", 40)
    buy(world.ada, 1, 45)

    def queries_to_sweep(orders):
        for _ in range(orders):
            sell(world.cy, 1, 10)
        with CaptureQueriesContext(connection) as queries:
            place_order(player=world.ada, planet=planet, side="buy", quantity=orders, price=10)
        return len(queries)

    assert queries_to_sweep(1) == queries_to_sweep(20)
    assert len(trades()) == 22


def test_where_the_locals_sell_nothing_only_players_do(make_world):
    world = make_world(rules={"market": {"locals_selling": False}})
    alpha = world.give_influence(world.cy, "Alpha")
    assert state(buy(world.ada, 20, 45)) == ("open", 20)
    assert takeover(world.season, world.bob, fresh(alpha)) is None
    assert not faults()
    assert state(sell(world.cy, 25, 8)) == ("filled", 0)
    assert trades() == [("ada", "cy", 20, 45), (None, "cy", 5, 8)]
    sell(world.cy, 60, 10)
    assert takeover(world.season, world.bob, fresh(alpha)) == (31, 10, 310)
