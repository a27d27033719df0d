"""Orders that trade, beside a bare ORM transaction of one lock, two reads, three updates and four inserts.

    .venv/bin/python -m benchmarks.orders                                            # SQLite
    .venv/bin/python -m tests.support.services .venv/bin/python -m benchmarks.orders # PostgreSQL

It works in a scratch database, and exits with status 1 if an order misses half the bare rate.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable

import django

ROUNDS = 300
TARGET = 0.5


def main() -> int:
    from django.db import connection
    from django.test.utils import setup_databases, teardown_databases

    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    try:
        seconds = measure()
    finally:
        teardown_databases(databases, verbosity=0)
    print(f"{connection.vendor}, median of {ROUNDS}")
    rates = {name: 1 / statistics.median(times) for name, times in seconds.items()}
    for name, rate in rates.items():
        print(f"{name:>5}: {rate:6.0f} a second, {rate / rates['bare']:.2f} of the bare rate")
    return int(min(rates.values()) < TARGET * rates["bare"])


def measure() -> dict[str, list[float]]:
    """The seconds of each transaction. The kinds take turns, so that a busy machine slows them alike."""
    from market.models import Trade
    from market.services.orders import place_order
    from tests.support.world import World

    world = World()
    maker, taker = world.cy, world.ada
    planet = world.give_influence(maker, "Alpha", 10**6)
    world.give_influence(taker, "Alpha", 10**5)
    for player in (maker, taker):
        world.give(player, credits=10**8)
    bare = bare_transaction(planet.season_id, planet.pk, taker.pk, maker.pk)

    seconds: dict[str, list[float]] = {"bare": [], "buy": [], "sell": []}
    for _ in range(ROUNDS):
        seconds["bare"].append(timed(bare))
        for side, resting in (("buy", "sell"), ("sell", "buy")):
            place_order(player=maker, planet=planet, side=resting, quantity=5, price=20)
            terms = {"player": taker, "planet": planet, "side": side, "quantity": 5, "price": 20}
            seconds[side].append(timed(place_order, **terms))
    if Trade.objects.count() != 3 * ROUNDS:
        raise RuntimeError("Not every order traded.")
    return seconds


def bare_transaction(season_id: int, planet_id: int, buyer: int, seller: int) -> Callable[[], None]:
    from django.db import transaction
    from django.db.models import F

    from campaign.models import Influence, LedgerEntry, Wallet
    from core.models import World
    from market.models import Order, Trade

    place = {"season_id": season_id, "planet_id": planet_id}
    entry = {"turn": 0, "source_kind": "player", "target_kind": "player", "reason": "trade", **place}

    @transaction.atomic
    def run() -> None:
        World.objects.select_for_update(no_key=True).get(pk=World.ID)
        wallet = Wallet.objects.get(season=season_id, player=buyer)
        influence = Influence.objects.get(planet=planet_id, player=buyer)
        Wallet.objects.filter(pk=wallet.pk).update(credits=F("credits") - 100)
        Wallet.objects.filter(season=season_id, player=seller).update(credits=F("credits") + 100)
        Influence.objects.filter(pk=influence.pk).update(points=F("points") + 5)
        Order.objects.create(player_id=buyer, side="buy", price=20, quantity=5, remaining=0, status="filled", **place)
        Trade.objects.create(buyer_id=buyer, seller_id=seller, price=20, quantity=5, turn=0, **place)
        LedgerEntry.objects.create(asset="credits", amount=100, source_id=buyer, target_id=seller, **entry)
        LedgerEntry.objects.create(asset="influence", amount=5, source_id=seller, target_id=buyer, **entry)

    return run


def timed(work: Callable[..., object], **arguments: object) -> float:
    started = time.perf_counter()
    work(**arguments)
    return time.perf_counter() - started


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    sys.exit(main())
