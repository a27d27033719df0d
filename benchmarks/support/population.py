"""A season in full swing, of any size, written in bulk. Its balances have no ledger behind them: do not audit it."""

import math
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from battles.models import RoomEntry
from campaign.galaxy import generate_galaxy
from campaign.models import Fleet, Influence, Planet, ScheduledAttack, Structure, Treasury, Wallet
from campaign.services.shadow import recast_galaxy
from clans.models import Clan, Player, Treaty
from core import clock
from core.actions.current_season import require_season
from core.art import CLAN_COLOURS
from core.models import Season
from core.ruleset import standard
from core.ruleset.structures import Kind
from core.ruleset.timetable import Timetable
from core.text.names import name_key
from market.models import Order
from seasons.creation import create_season
from seasons.lifecycle import mark_started
from tests.support.world import under_gate

BUILT = {Kind.DEFENCES, Kind.FLEET_COMMAND, Kind.SHIP_FACTORY, Kind.TOWER}
RIVALS_ON_A_PLANET = 3
ORDERS_OF_A_PLAYER = 4


@dataclass(frozen=True)
class Size:
    planets: int
    players: int
    clans: int

    def __str__(self) -> str:
        return f"{self.planets:,} planets, {self.players:,} players and {self.clans} clans"


SMALL, MIDDLING, LARGE = Size(40, 20, 5), Size(500, 200, 25), Size(2000, 2000, 250)


def populate(size: Size) -> Season:
    """Fill an empty site, so that ids run from 1. Player 1 founded clan 1, and holds planet 1."""
    galaxy = generate_galaxy(planets=size.planets, seed=1, rules=standard())
    create_season(galaxy=galaxy, rules=standard(), timetable=Timetable(every_seconds=3600), seed=1)
    under_gate(mark_started)
    season, chance = require_season(), Random(1)
    players = _enlist(season, size)
    held = _settle(season, size, players, chance)
    _fortify(season, held)
    _send_ships(season, players, held, chance)
    _open_orders(season, players, held, chance)
    under_gate(recast_galaxy)
    return season


def fill_room(season: Season, most: int | None = None) -> None:
    players = Player.objects.order_by("pk").values_list("pk", flat=True)[:most]
    RoomEntry.objects.bulk_create((RoomEntry(season=season, player_id=pk) for pk in players), ignore_conflicts=True)


def _enlist(season: Season, size: Size) -> list[Player]:
    clans = Clan.objects.bulk_create(
        Clan(
            name=f"Clan {number}",
            name_key=name_key(f"Clan {number}"),
            tag=f"C{number}",
            tag_key=name_key(f"C{number}"),
            colour=CLAN_COLOURS[number % len(CLAN_COLOURS)],
            emblem=number % 16,
        )
        for number in range(size.clans)
    )
    players = Player.objects.bulk_create(
        Player(
            username=f"player{number}",
            username_key=name_key(f"player{number}"),
            password="!",
            clan=clans[number % size.clans],
            role=Player.Role.FOUNDER if number < size.clans else Player.Role.MEMBER,
            joined_clan_at=clock.now(),
            rating=1400 + number * 37 % 200,
            xp=number * 911 % 20_000,
        )
        for number in range(size.players)
    )
    Wallet.objects.bulk_create(
        Wallet(season=season, player=each, credits=10**6, escrow=10**4, ships=3) for each in players
    )
    Treasury.objects.bulk_create(Treasury(season=season, clan=clan, credits=5000) for clan in clans)
    kinds = (Treaty.Kind.ALLIANCE, Treaty.Kind.WAR, Treaty.Kind.CEASEFIRE, Treaty.Kind.RESEARCH)
    Treaty.objects.bulk_create(
        Treaty(season=season, proposer=clans[number - 1], recipient=clan, kind=kinds[number % 4], status="active")
        for number, clan in enumerate(clans)
    )
    return players


def _settle(season: Season, size: Size, players: list[Player], chance: Random) -> list[Planet]:
    """Clans share four planets of five, in patches, and a few rivals have a stake in each."""
    first, *others = season.planets.order_by("pk")
    others.sort(key=lambda planet: (int(planet.x * math.sqrt(size.clans)), planet.y))
    held, stakes = [first, *others][: size.planets * 4 // 5], {}
    for place, planet in enumerate(held):
        owner = players[place * size.clans // len(held) + place % (size.players // size.clans) * size.clans]
        planet.clan_id, planet.owner_id, planet.chickens = owner.clan_id, owner.pk, False
        stakes |= {(planet, rival): chance.randint(10, 150) for rival in chance.sample(players, RIVALS_ON_A_PLANET)}
        stakes[planet, owner] = chance.randint(600, 800)
    changed = ["clan", "owner", "chickens"]
    Planet.objects.bulk_create(held, update_conflicts=True, unique_fields=["id"], update_fields=changed)
    Influence.objects.bulk_create(
        Influence(season=season, planet=planet, player=player, clan_id=player.clan_id, points=points)
        for (planet, player), points in stakes.items()
    )
    return held


def _fortify(season: Season, held: list[Planet]) -> None:
    """One more structure on each planet, of every type in turn."""
    types = [(key, type_) for key, type_ in season.rules.structure_types.items() if type_.kind in BUILT]
    built = []
    for place, planet in enumerate(held):
        key, type_ = types[place % len(types)]
        site = len(planet.map_document["sites"]) - 1 if type_.needs_site else None
        built.append(Structure(season=season, planet=planet, type=key, kind=type_.kind, site=site))
    Structure.objects.bulk_create(built, ignore_conflicts=True)


def _send_ships(season: Season, players: list[Player], held: list[Planet], chance: Random) -> None:
    """Every other player has ships in orbit, and every fourth has scheduled an attack."""

    def raid(player: Player) -> dict[str, object]:
        while (planet := chance.choice(held)).clan_id == player.clan_id:
            pass
        return {"season": season, "planet": planet, "player": player, "clan_id": player.clan_id, "ships": 2}

    Fleet.objects.bulk_create(Fleet(**raid(player)) for player in players[::2])
    tomorrow = clock.now() + timedelta(days=1)
    ScheduledAttack.objects.bulk_create(ScheduledAttack(at=tomorrow, **raid(player)) for player in players[::4])


def _open_orders(season: Season, players: list[Player], held: list[Planet], chance: Random) -> None:
    lot = {"season": season, "quantity": 5, "remaining": 5}
    bids = [
        Order(planet=planet, player=player, side="buy", price=chance.randint(11, 19), **lot)
        for player in players
        for planet in chance.sample(held, ORDERS_OF_A_PLAYER)
    ]
    asks = [Order(planet=planet, player_id=planet.owner_id, side="sell", price=25, **lot) for planet in held]
    Order.objects.bulk_create(bids + asks)
