"""Accounts that look like one person. These are hints: a household shares an address too."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, F, QuerySet, Sum

from accounts.models import KnownAddress
from accounts.services.activity import ADDRESSES_KEPT_FOR
from clans.models import Player
from core import clock
from core.models import Season
from market.models import Trade

MOST_ROWS = 100
FEWEST_TRADES = 3
# Trade counts as one-way when the credits that flow back are at most this share.
RETURN_SHARE = 0.1


@dataclass(frozen=True)
class OneWayTrade:
    buyer: Player
    seller: Player
    trades: int
    quantity: int
    credits: int
    credits_back: int
    same_address: bool


def shared_addresses() -> list[list[Player]]:
    """Groups of players who came from one address. Small groups come first, since a large one is a LAN party."""
    counted = _recent_addresses().values("digest").annotate(players=Count("player")).filter(players__gt=1)
    digests = counted.order_by("players", "digest").values_list("digest", flat=True)[:MOST_ROWS]
    groups: dict[str, list[Player]] = defaultdict(list)
    for row in _recent_addresses().filter(digest__in=list(digests)).select_related("player__clan").order_by("player"):
        groups[row.digest].append(row.player)
    distinct = {tuple(player.pk for player in group): group for group in groups.values()}
    return [distinct[ids] for ids in sorted(distinct, key=lambda ids: (len(ids), ids))]


def one_way_trades(season: Season) -> list[OneWayTrade]:
    """Pairs of people in which one keeps buying from the other. Those at one address come first."""
    between_people = Trade.objects.filter(season=season, buyer__is_ai=False, seller__is_ai=False)
    totals = between_people.values_list("buyer", "seller").annotate(
        trades=Count("pk"), points=Sum("quantity"), paid=Sum(F("quantity") * F("price"))
    )
    flows = {(buyer, seller): (trades, int(points), int(credits)) for buyer, seller, trades, points, credits in totals}
    places: dict[int, set[str]] = defaultdict(set)
    for player_id, digest in _recent_addresses().values_list("player", "digest"):
        places[player_id].add(digest)

    found = []
    for (buyer, seller), (trades, points, credits) in flows.items():
        back = flows.get((seller, buyer), (0, 0, 0))[2]
        if trades >= FEWEST_TRADES and back <= credits * RETURN_SHARE:
            found.append((bool(places[buyer] & places[seller]), credits, buyer, seller, trades, points, back))
    found = sorted(found, reverse=True)[:MOST_ROWS]
    players = Player.objects.select_related("clan").in_bulk({player_id for row in found for player_id in row[2:4]})
    return [
        OneWayTrade(players[buyer], players[seller], trades, points, credits, back, same_address)
        for same_address, credits, buyer, seller, trades, points, back in found
    ]


def _recent_addresses() -> QuerySet[KnownAddress]:
    return KnownAddress.objects.filter(seen_at__gte=clock.now() - ADDRESSES_KEPT_FOR)
