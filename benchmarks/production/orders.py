"""Orders that trade, beside a bare ORM transaction of one lock, two reads, three updates and four inserts."""

import statistics

from django.db import transaction
from django.db.models import F

from benchmarks.support.history import analyse
from benchmarks.support.measuring import at_least, timed
from benchmarks.support.population import MIDDLING, populate
from benchmarks.support.sites import Site
from benchmarks.support.trading import Traders
from campaign.models import Influence, LedgerEntry, Wallet
from core.models import World
from market.models import Order, Side, Trade

ROUNDS = 300
LEAST_RATIO = 0.5


def main() -> bool:
    Site()
    populate(MIDDLING)
    analyse()
    traders = Traders()
    seconds: dict[str, list[float]] = {kind: [] for kind in ("bare", *Side.values)}
    for _ in range(ROUNDS):
        seconds["bare"].append(timed(bare_transaction, traders=traders))
        for side in Side.values:
            seconds[side].append(traders.time_a_trade(side))
    print(f"{MIDDLING}; median of {ROUNDS}")
    rates = {kind: 1 / statistics.median(times) for kind, times in seconds.items()}
    for kind, rate in rates.items():
        print(f"{kind:>5}: {rate:4.0f} a second")
    bare = rates.pop("bare")
    verdicts = [at_least(f"{side}, of the bare rate", rate / bare, LEAST_RATIO) for side, rate in rates.items()]
    return all(verdicts)


@transaction.atomic
def bare_transaction(traders: Traders) -> None:
    season, planet, buyer, seller = traders.planet.season_id, traders.planet.pk, traders.taker.pk, traders.maker.pk
    place = {"season_id": season, "planet_id": planet}
    entry = {"turn": 0, "source_kind": "player", "target_kind": "player", "reason": "trade", **place}
    World.objects.select_for_update(no_key=True).get(pk=World.ID)
    wallet = Wallet.objects.get(season=season, player=buyer)
    influence = Influence.objects.get(planet=planet, player=buyer)
    Wallet.objects.filter(pk=wallet.pk).update(credits=F("credits") - 100)
    Wallet.objects.filter(season=season, player=seller).update(credits=F("credits") + 100)
    Influence.objects.filter(pk=influence.pk).update(points=F("points") + 5)
    Order.objects.create(player_id=buyer, side="buy", price=20, quantity=5, remaining=0, status="filled", **place)
    Trade.objects.create(buyer_id=buyer, seller_id=seller, price=20, quantity=5, turn=0, **place)
    LedgerEntry.objects.create(asset="credits", amount=100, source_id=buyer, target_id=seller, **entry)
    LedgerEntry.objects.create(asset="influence", amount=5, source_id=seller, target_id=buyer, **entry)
