"""Accounts that look like one person. These are hints: a household shares an address too.

A deleted account's payments and battles stay in them, under its blank name. Its addresses do not.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, F, QuerySet, Sum

from accounts.models import KnownAddress
from accounts.services.activity import ADDRESSES_KEPT_FOR
from battles.models import Battle, Seat
from campaign.models import Reason
from clans.models import Clan, Player
from clans.selectors.clans import as_in_season
from core import clock
from core.models import Season
from market.models import Trade

MOST_ROWS = 100
FEWEST_TRADES = 3
# Trade counts as one-way when the credits that flow back are at most this share.
RETURN_SHARE = 0.1
# One payment is enough if it is this share of the starting grant.
GRANT_SHARE = 0.5
# Whoever has paid into a treasury and fought fewer battles may be there only to pay.
FEWEST_BATTLES = 3
FEWEST_THROWN = 2


@dataclass(frozen=True)
class OneWayTrade:
    buyer: Player
    seller: Player
    trades: int
    quantity: int
    credits: int
    credits_back: int
    same_address: bool


@dataclass(frozen=True)
class OneWayDeposit:
    payer: Player
    clan: Clan
    credits: int
    battles: int
    # With another member of the clan.
    same_address: bool


@dataclass(frozen=True)
class ThrownBattles:
    loser: Player
    winner: Player
    battles: int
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
    """Pairs of people in which one keeps buying from the other, or buys much. Those at one address come first."""
    between_people = Trade.objects.filter(season=season, buyer__is_ai=False, seller__is_ai=False)
    totals = between_people.values_list("buyer", "seller").annotate(
        trades=Count("pk"), points=Sum("quantity"), paid=Sum(F("quantity") * F("price"))
    )
    flows = {(buyer, seller): (trades, int(points), int(credits)) for buyer, seller, trades, points, credits in totals}
    places = _addresses_by_player()

    found, large = [], season.rules.start.credits * GRANT_SHARE
    for (buyer, seller), (trades, points, credits) in flows.items():
        back = flows.get((seller, buyer), (0, 0, 0))[2]
        if (trades >= FEWEST_TRADES or credits >= large) and back <= credits * RETURN_SHARE:
            found.append((bool(places[buyer] & places[seller]), credits, buyer, seller, trades, points, back))
    found = sorted(found, reverse=True)[:MOST_ROWS]
    players = Player.objects.select_related("clan").in_bulk({player_id for row in found for player_id in row[2:4]})
    return [
        OneWayTrade(players[buyer], players[seller], trades, points, credits, back, same_address)
        for same_address, credits, buyer, seller, trades, points, back in found
    ]


def one_way_deposits(season: Season) -> list[OneWayDeposit]:
    """Payments into a treasury by people who have since gone, hardly fight, or share an address with a member.

    The clan that got most of them comes first.
    """
    deposits = season.ledger.filter(reason=Reason.DEPOSIT).values_list("source_id", "target_id").order_by()
    paid = {(payer, clan): int(total) for payer, clan, total in deposits.annotate(total=Sum("amount"))}
    payers = Player.objects.filter(is_ai=False, pk__in=deposits.values("source_id")).in_bulk()
    as_in_season(season, list(payers.values()))
    fought = Counter(dict(_seats(season).filter(battle__walkover="").values_list("player").annotate(count=Count("pk"))))
    places, clans = _addresses_by_player(), Clan.objects.in_bulk({clan for _, clan in paid})
    members = (
        season.members.values_list("player", "clan") if season.ended_at else Player.objects.values_list("pk", "clan")
    )
    there: dict[tuple[int | None, str], set[int]] = defaultdict(set)
    for member, clan in members:
        for place in places[member]:
            there[clan, place].add(member)

    found, by_clan = [], Counter[int]()
    for (payer, clan), credits in sorted(paid.items()):
        same_address = any(there[clan, place] - {payer} for place in places[payer])
        if payer in payers and (payers[payer].clan_id != clan or fought[payer] < FEWEST_BATTLES or same_address):
            found.append(OneWayDeposit(payers[payer], clans[clan], credits, fought[payer], same_address))
            by_clan[clan] += credits
    return sorted(found, key=lambda it: (-by_clan[it.clan.pk], it.clan.pk, -it.credits))[:MOST_ROWS]


def thrown_battles(season: Season) -> list[ThrownBattles]:
    """Who threw battles to whom, where the one threw several or the other was thrown several."""
    lost = _seats(season).filter(battle__walkover=Battle.Walkover.THROWN, battle__seats__side=F("battle__winner"))
    rows = list(lost.exclude(side=F("battle__winner")).values_list("player", "battle__seats__player", "battle"))
    battles_of = defaultdict(set)
    for loser, winner, battle in rows:
        battles_of["lost", loser].add(battle)
        battles_of["won", winner].add(battle)
    pairs = Counter(
        (loser, winner)
        for loser, winner, _ in sorted(rows)
        if max(len(battles_of["lost", loser]), len(battles_of["won", winner])) >= FEWEST_THROWN
    ).most_common(MOST_ROWS)
    places, players = _addresses_by_player(), Player.objects.in_bulk({pk for pair, _ in pairs for pk in pair})
    return [
        ThrownBattles(players[loser], players[winner], battles, bool(places[loser] & places[winner]))
        for (loser, winner), battles in pairs
    ]


def _seats(season: Season) -> QuerySet[Seat]:
    return Seat.objects.filter(battle__season=season, battle__status=Battle.Status.FINISHED).order_by()


def _addresses_by_player() -> dict[int, set[str]]:
    places: dict[int, set[str]] = defaultdict(set)
    for player_id, digest in _recent_addresses().values_list("player", "digest"):
        places[player_id].add(digest)
    return places


def _recent_addresses() -> QuerySet[KnownAddress]:
    return KnownAddress.objects.filter(seen_at__gte=clock.now() - ADDRESSES_KEPT_FOR)
