"""The real service against a matcher that moves one point at a time and shares no code with it."""

from dataclasses import dataclass
from itertools import groupby

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.actions.refusals import Refusal
from market.models import Order, Trade
from market.selectors.previews import preview_order
from market.services.orders import cancel_order, place_order
from tests.market.trading import faults, lose_influence
from tests.support.world import fresh

LOCALS_BUY, LOCALS_SELL = 8, 45
CREDITS, POINTS = 1000, 45


@dataclass(eq=False)
class Slip:
    player: int
    side: str
    left: int
    price: int
    status: str = "open"


class NaiveMarket:
    def __init__(self, players):
        self.credits = dict.fromkeys(players, CREDITS)
        self.points = dict.fromkeys(players, POINTS)
        self.slips = []
        self.trades = []

    def open_slips(self, side, player=None):
        return [s for s in self.slips if s.status == "open" and s.side == side and player in (None, s.player)]

    def free_credits(self, player):
        return self.credits[player] - sum(s.left * s.price for s in self.open_slips("buy", player))

    def free_points(self, player):
        return self.points[player] - sum(s.left for s in self.open_slips("sell", player))

    def place(self, player, side, quantity, price):
        covered = (
            quantity * price <= self.free_credits(player) if side == "buy" else quantity <= self.free_points(player)
        )
        if not covered or not LOCALS_BUY <= price <= LOCALS_SELL:
            return False
        slip, met = Slip(player, side, quantity, price), []
        sign, other_side, locals_price = (1, "sell", LOCALS_SELL) if side == "buy" else (-1, "buy", LOCALS_BUY)
        the_locals = Slip(None, other_side, 10**9, locals_price)
        while slip.left:
            best = min([*self.open_slips(other_side), the_locals], key=lambda other: sign * other.price)
            if sign * best.price > sign * price:
                break
            if best.player == player:
                best.status = "cancelled"
                continue
            self.move_a_point(slip, best.price)
            self.move_a_point(best, best.price)
            met.append(best)
        for other, points in groupby(met):
            parties = (player, other.player) if side == "buy" else (other.player, player)
            self.trades.append((*parties, len(list(points)), other.price))
        self.slips.append(slip)
        return True

    def move_a_point(self, slip, price):
        slip.left -= 1
        slip.status = "open" if slip.left else "filled"
        if slip.player is not None:
            self.points[slip.player] += 1 if slip.side == "buy" else -1
            self.credits[slip.player] += -price if slip.side == "buy" else price

    def lose(self, player, points):
        self.points[player] -= points
        while self.free_points(player) < 0:
            newest = self.open_slips("sell", player)[-1]
            newest.left -= 1
            newest.status = "open" if newest.left else "cancelled"


who = st.integers(0, 3)
bids = st.tuples(st.just("buy"), who, st.integers(1, 10), st.sampled_from([19, 18, 8]))
asks = st.tuples(st.just("sell"), who, st.integers(1, 15), st.sampled_from([20, 21, 45]))
prices = st.sampled_from([20, 19, 21, 18, 45, 8, 7, 46])
crossing = st.tuples(st.sampled_from(["buy", "sell"]), who, st.integers(1, 25), prices)
removing = st.tuples(
    st.sampled_from(["lose", "cancel"]), who, st.integers(1, 15).map(lambda kept: POINTS - kept), prices
)


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(
    book=st.lists(asks | bids, min_size=8, max_size=10),
    steps=st.lists(crossing | removing | asks | bids, min_size=10, max_size=14),
)
def test_the_book_agrees_fill_for_fill(world, book, steps):
    with transaction.atomic():
        play(world, book + steps)
        transaction.set_rollback(True)


def play(world, steps):
    players = [world.ada, world.bob, world.cy, world.merc]
    for player in players:
        planet = world.give_influence(player, "Alpha", POINTS)
    naive, orders = NaiveMarket([player.pk for player in players]), []
    for verb, index, amount, price in steps:
        player = players[index]
        if verb == "lose":
            lost = min(amount, naive.points[player.pk])
            lose_influence(player, planet, lost)
            naive.lose(player.pk, lost)
        elif verb == "cancel":
            if waiting := naive.open_slips("buy") + naive.open_slips("sell"):
                slip = waiting[amount % len(waiting)]
                slip.status, order = "cancelled", orders[naive.slips.index(slip)]
                cancel_order(player=order.player, order=order)
        else:
            order = place_as_previewed(player=player, planet=fresh(planet), side=verb, quantity=amount, price=price)
            assert (order is not None) == naive.place(player.pk, verb, amount, price)
            orders += [order] if order else []

    assert list(Trade.objects.order_by("pk").values_list("buyer", "seller", "quantity", "price")) == naive.trades
    assert list(Order.objects.order_by("pk").values_list("status", "remaining")) == [
        (slip.status, slip.left) for slip in naive.slips
    ]
    for player in players:
        assert world.wallet(player).credits == naive.free_credits(player.pk)
        assert world.influence(player, "Alpha").points == naive.points[player.pk]
    assert not faults()


def place_as_previewed(**terms):
    try:
        preview = preview_order(**terms)
    except Refusal:
        preview = None
    try:
        order = place_order(**terms)
    except Refusal:
        assert preview is None
        return None
    assert (order.filled, order.remaining) == (preview.match.points, preview.match.remaining)
    assert (order.planet.clan_id, order.planet.owner_id) == preview.after
    return order
