"""Ships entering and leaving orbit, and hangars filling."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.db.models import Case, F, QuerySet, When

from campaign import events, ledger
from campaign.models import Asset, Fleet, Planet, Reason, ScheduledAttack, Wallet
from campaign.selectors.attack_progress import IN_ORBIT
from campaign.selectors.modifiers import Effects
from campaign.selectors.ships import ShipChecks, hangar_size, stranded_fleets
from campaign.selectors.structures import held_levels_by_player
from clans.models import Player
from clans.selectors.relations import relations
from core.events import record
from core.fast_queries.cached_sql import cached_sql
from core.fast_queries.rows import read_rows
from core.models import Season
from core.ruleset.structures import Kind

# What becomes of the scheduled attacks in a fleet, by the reason for which it leaves orbit.
ENDINGS = {
    Reason.INVASION: ScheduledAttack.Ending.FOUGHT,
    Reason.ENGAGEMENT: ScheduledAttack.Ending.DESTROYED,
    Reason.RETURN: ScheduledAttack.Ending.RETURNED,
}


def enter_orbit(ship_checks: ShipChecks, planet: Planet, ships: int, *, source: ledger.Account) -> Fleet:
    player = ship_checks.player
    orbit = ledger.orbit(player.pk)
    ledger.transfer(Asset.SHIPS, ships, source=source, target=orbit, reason=Reason.SENDING, planet_id=planet.pk)
    fleet = Fleet.objects.get(planet=planet, player=player)
    fleet.arrived_turn = ship_checks.season.turn
    fleet.gate_ships += 0 if planet.pk in ship_checks.reach else ships
    fleet.save(update_fields=["arrived_turn", "gate_ships"])
    clans = [("clan", player.clan_id), ("clan", planet.clan_id)]
    record(events.SHIPS_SENT, about=clans, player=player, planet=planet, ships=ships)
    return fleet


def disband(fleets: Sequence[Fleet], *, to: ledger.Account | None, reason: Reason) -> None:
    """Take whole fleets out of orbit: to an account such as a battle, or with None to their own hangars."""
    disband_to({fleet: to or ledger.purse(fleet.player_id) for fleet in fleets}, reason=reason)


def disband_to(targets: Mapping[Fleet, ledger.Account], *, reason: Reason) -> None:
    """Take whole fleets out of orbit, each to an account of its own."""
    if not targets:
        return
    ending = ENDINGS.get(reason, ScheduledAttack.Ending.CANCELLED)
    attacks = defaultdict(list)
    for pk, planet_id, player_id in _attacks_in_orbit({fleet.planet_id for fleet in targets}):
        attacks[planet_id, player_id].append(pk)
    for fleet, target in targets.items():
        source = ledger.orbit(fleet.player_id)
        ledger.transfer(
            Asset.SHIPS, fleet.ships, source=source, target=target, reason=reason, planet_id=fleet.planet_id
        )
        if its_attacks := attacks[fleet.planet_id, fleet.player_id]:
            ScheduledAttack.objects.filter(pk__in=its_attacks).update(
                status=ScheduledAttack.Status.DONE,
                ending=ending,
                battle_id=target.id if reason == Reason.INVASION else None,
            )
    Fleet.objects.filter(pk__in=[fleet.pk for fleet in targets]).delete()


def return_stranded_ships(season: Season) -> None:
    """Bring home fleets whose planet has turned friendly, or that have waited too long for a battle."""
    if not (due := stranded_fleets(season, season.turn, relations(season))):
        return
    fleets = Fleet.objects.filter(pk__in=due).select_related("planet", "player")
    stranded = list(fleets.order_by("planet__number", "player_id"))
    disband(stranded, to=None, reason=Reason.RETURN)
    for fleet in stranded:
        record(events.SHIPS_RETURNED, player=fleet.player, planet=fleet.planet)


def gain_ships_for_battle(season: Season, players: Sequence[Player]) -> dict[int, int]:
    """Reward those who fought without ships in orbit. Returns the ships by player."""
    return _gain_ships(season, players, season.rules.ships.per_battle)


def gain_idle_ships(season: Season, fighting: Iterable[Any] = ()) -> None:
    """Count a turn for the clans' members who are not among the ids `fighting`, and give ships for enough of them."""
    rules, members = season.rules.ships, Wallet.objects.filter(season=season, player__clan__isnull=False)
    members.update(idle_turns=Case(When(player__in=fighting, then=0), default=F("idle_turns") + 1))
    due = members.filter(idle_turns__gte=rules.idle_turns)
    if rules.idle_turn_gift and (players := [wallet.player for wallet in due.select_related("player")]):
        due.update(idle_turns=0)
        _gain_ships(season, players, rules.idle_turn_gift)


def _gain_ships(season: Season, players: Sequence[Player], base: int) -> dict[int, int]:
    """Give `base` ships and those of each player's factories, as far as the hangar and the fleet's limit have room."""
    if not players:
        return {}
    ids, rules, effects = [player.pk for player in players], season.rules, Effects(season)
    levels = held_levels_by_player(season, ids, Kind.SHIP_FACTORY, Kind.FLEET_COMMAND)
    wallets = read_rows(Wallet, season_id=season.pk, player_id__in=ids)
    docked = {wallet.player_id: wallet.ships + wallet.ships_set_aside for wallet in wallets}
    in_orbit: Counter[int] = Counter()
    for fleet in read_rows(Fleet, season_id=season.pk, player_id__in=ids):
        in_orbit[fleet.player_id] += fleet.ships
    gained = {}
    for player in players:
        earned = base + sum(level.ships_per_battle for level in levels[player.pk])
        hangar = hangar_size(season, player, levels[player.pk], effects).value
        most = min(hangar, hangar * rules.ships.fleet_limit_hangars - in_orbit[player.pk])
        gained[player.pk] = max(0, min(earned, most - docked.get(player.pk, rules.start.ships)))
    ledger.pay_players(Asset.SHIPS, gained, reason=Reason.NEW_SHIPS)
    return gained


@cached_sql
def _attacks_in_orbit(planet_ids: Collection[int]) -> QuerySet[Any, Any]:
    return ScheduledAttack.objects.filter(IN_ORBIT, planet__in=planet_ids).values_list("pk", "planet_id", "player_id")
