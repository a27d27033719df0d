"""Each race ends well under the gate's lock. Its control runs it without the lock, and must see the damage."""

from functools import partial

import pytest

from campaign.models import Structure
from campaign.services.structures import build_structure
from core.actions import gate
from market.models import Order, Trade
from market.services.orders import cancel_order
from seasons.membership.services import join_clan
from tests.market.trading import buy, faults, sell
from tests.support.races import race, refusals
from tests.support.world import api_client, make_player

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def no_lock(world, monkeypatch):
    monkeypatch.setattr(gate, "lock_world", lambda: None)


def points_sold_to_two_buyers(world):
    world.give_influence(world.cy, "Alpha", 40)
    sell(world.cy, 10, 20)
    race(partial(buy, world.ada, 10, 20), partial(buy, world.bob, 10, 20))
    return sum(Trade.objects.values_list("quantity", flat=True))


def test_of_two_buyers_one_gets_the_offer(world):
    assert points_sold_to_two_buyers(world) == 10
    assert sorted(Order.objects.filter(side="buy").values_list("status", flat=True)) == ["filled", "open"]
    assert not faults()


def test_control_without_the_lock_the_offer_is_sold_twice(world, no_lock):
    assert points_sold_to_two_buyers(world) == 20
    assert faults()


def cover_two_bids_with_one_wallet(world):
    """Each bid needs 900 of the 1,000 credits as cover, and fills for 200."""
    for planet in ("Alpha", "Bravo"):
        world.give_influence(world.cy, planet, 20)
        sell(world.cy, 20, 10, at=planet)
    return refusals(race(partial(buy, world.ada, 20, 45), partial(buy, world.ada, 20, 45, at="Bravo")))


def test_one_wallet_covers_one_of_two_bids(world):
    assert cover_two_bids_with_one_wallet(world) == ["not_enough_credits"]
    assert world.wallet(world.ada).credits == 800
    assert not faults()


def test_control_without_the_lock_one_wallet_covers_both_bids(world, no_lock):
    assert cover_two_bids_with_one_wallet(world) == []


@pytest.mark.parametrize("locked", [True, False])
def test_the_ledger_itself_never_lets_a_wallet_be_spent_twice(world, request, locked):
    if not locked:
        request.getfixturevalue("no_lock")
    outcomes = race(partial(buy, world.ada, 20, 45), partial(buy, world.ada, 20, 45, at="Bravo"))
    assert refusals(outcomes) == ["not_enough_credits"]
    assert world.wallet(world.ada).credits == 100
    assert not faults()


def test_a_bid_cancelled_twice_at_once_is_refunded_once(world):
    buy(world.ada, 30, 10, at="Bravo")
    cancel = partial(cancel_order, player=world.ada, order=buy(world.ada, 30, 10))
    assert refusals(race(cancel, cancel)) == ["order_closed"]
    assert world.wallet(world.ada).credits == 700
    assert not faults()


def defences_after_a_double_click(world):
    world.give(world.ada, credits=1000)
    build = partial(build_structure, player=world.ada, planet=world.give_influence(world.ada, "Alpha"))
    race(partial(build, type_key="defences"), partial(build, type_key="defences"))
    return Structure.objects.filter(kind="defences").count()


def test_a_double_clicked_build_is_built_and_paid_once(world):
    assert defences_after_a_double_click(world) == 1
    assert world.wallet(world.ada).credits == 1400
    assert not faults()


def test_control_without_the_lock_a_double_click_builds_twice(world, no_lock):
    assert defences_after_a_double_click(world) == 2


def veterans_after_two_join_for_one_place(world):
    for number in range(world.rules.clans.max_experienced - 1):
        make_player(f"veteran{number}", world.red, xp=10**6)
    veterans = [make_player(name, xp=10**6) for name in ("eve", "fay")]
    race(*(partial(join_clan, player=veteran, clan=world.red) for veteran in veterans))
    return world.red.members.filter(xp=10**6).count()


def test_one_of_two_gets_a_clans_last_place(world):
    assert veterans_after_two_join_for_one_place(world) == 8


def test_control_without_the_lock_both_get_the_last_place(world, no_lock):
    assert veterans_after_two_join_for_one_place(world) == 9


def post_one_order_twice(world, *keys):
    terms = {"planet": world.planet("Alpha").pk, "side": "buy", "quantity": 5, "price": 10}
    posts = [
        partial(api_client(world.ada).post, "/api/v1/orders/", terms, headers={"Idempotency-Key": key}) for key in keys
    ]
    return race(*posts)


def test_one_key_sent_twice_at_once_places_one_order(world):
    first, second = post_one_order_twice(world, "same", "same")
    assert (first.status_code, second.status_code) == (201, 201)
    assert first.json() == second.json()
    assert Order.objects.count() == 1


def test_control_two_keys_place_two_orders(world):
    post_one_order_twice(world, "one", "another")
    assert Order.objects.count() == 2
