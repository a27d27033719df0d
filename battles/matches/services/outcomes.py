"""Applying a match's result to the campaign, and keeping a record of what that changed."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, Self

from django.utils.translation import gettext as _

from battles.matches.models import Match, Report, Result
from battles.matches.selectors.checks import reportable_structures
from battles.matches.selectors.surroundings import differences, survey
from battles.models import Battle, Side
from battles.services.closing import announce, close, end_if_won, free_planet
from battles.services.results import clear_chickens, note_leavers, result_event
from battles.services.rewards import reward_players
from campaign import ledger
from campaign.models import Asset, Fleet, Planet, Reason
from campaign.selectors.structures import in_site_order
from campaign.selectors.wallets import wallet_of
from campaign.services.attacks import launch_attacks
from campaign.services.control import Cause, check_control
from campaign.services.fleets import disband
from campaign.services.shadow import recast_around
from campaign.services.structures import destroy_structure
from clans.models import Player
from core.actions.current_season import require_season
from core.actions.refusals import Refusal
from core.models import Season


@dataclass(frozen=True)
class Outcome:
    winner: str
    destroyed: list[int] = field(default_factory=list)
    forfeit: bool = False

    @classmethod
    def of(cls, report: Report) -> Self:
        return cls(report.winner, report.destroyed, report.is_forfeit)

    @property
    def document(self) -> dict[str, Any]:
        return {"winner": self.winner, "destroyed": self.destroyed}

    def columns(self, match: Match) -> dict[str, Any]:
        """As the battle stores it. A win over a side that nobody sat on is a forfeit, whoever reports it."""
        drawn = self.winner == Result.DRAW
        unopposed = match.battle.rules.players_line_up and len({seat.side for seat in match.seats}) < len(Side)
        walkover = Battle.Walkover.FORFEITED if (self.forfeit or unopposed) and not drawn else ""
        return {"winner": "" if drawn else self.winner, "outcome": self.document, "walkover": walkover}


def checked_outcome(match: Match, winner: str, destroyed: Collection[int], *, forfeit: bool = False) -> Outcome:
    if unknown := set(destroyed) - {structure.pk for structure in reportable_structures(match.battle)}:
        message = _("Structure %(id)s is not one that can be destroyed on this planet.")
        raise Refusal("unknown_structure", message, id=min(unknown))
    return Outcome(winner, sorted(set(destroyed)), forfeit)


def close_match(match: Match, outcome: Outcome, referee: Player | None = None) -> None:
    """Give an open match its result."""
    season = require_season()
    planet = planet_of_match(season, match)
    spend_ships(season, match, planet, Counter())
    apply_outcome(season, match, outcome, referee)
    launch_attacks(season, planet)
    end_if_won(season)


def planet_of_match(season: Season, match: Match) -> Planet:
    planet = Planet.objects.get(pk=match.battle.planet_id or 0)
    planet.season = season
    return planet


def apply_outcome(
    season: Season,
    match: Match,
    outcome: Outcome,
    referee: Player | None,
    *,
    spared: Collection[int] = (),
    before_control: Callable[[], None] = lambda: None,
) -> None:
    """All but the ships. A ruling spares what was repaired since, and ends its own transfers in `before_control`."""
    battle, seats, planet = match.battle, match.seats, planet_of_match(season, match)
    before = survey(season, match)
    note_leavers(seats)
    close(battle, seats, Battle.Status.FINISHED, referee=referee, **outcome.columns(match))
    announce(result_event(battle), battle, seats)

    # Marked as in battle, so that a lost wormhole changes no control before the influence is paid.
    later_battle = planet.battle_id if planet.battle_id != battle.pk else None
    planet.battle_id = battle.pk
    doomed = {*outcome.destroyed, match.defences if battle.kind == Battle.Kind.INVASION else None} - set(spared)
    for structure in in_site_order(planet.structures.all()):
        if structure.pk in doomed and structure.working:
            destroy_structure(season, structure)
    if later_battle:
        planet.battle_id = later_battle
    else:
        free_planet(planet)
    if planet.chickens and battle.winner == Side.ATTACKER:
        clear_chickens(planet)
    if seats:
        reward_players(season, battle, planet, seats)
    before_control()

    check_control(season, [planet], Cause.BATTLE)
    recast_around(season, planet)
    match.changes = differences(before, survey(season, match))
    match.save()


def spend_ships(season: Season, match: Match, planet: Planet, spent: Counter[int]) -> Counter[int]:
    """Spend the match's fleets, less what is `spent` already. Returns the ships that are nowhere to be found.

    After a call-off they may have come home, or be in a later battle, which keeps them.
    """
    missing: Counter[int] = Counter()
    players, account = Player.objects.in_bulk([fleet["player"] for fleet in match.fleets]), ledger.battle(match.pk)
    in_orbit = {fleet.player_id: fleet for fleet in planet.fleets.all()} if planet.battle_id in (None, match.pk) else {}
    for committed in match.fleets:
        player = players[committed["player"]]
        due = committed["ships"] - spent[player.pk] if player.clan_id == committed["clan"] else 0
        if due > 0 and (fleet := in_orbit.get(player.pk)):
            due -= _take_from_orbit(fleet, due, account)
        if due > 0:
            taken, purse = min(due, wallet_of(season, player).ships), ledger.purse(player.pk)
            ledger.transfer(
                Asset.SHIPS, taken, source=purse, target=account, reason=Reason.INVASION, planet_id=planet.pk
            )
            missing[player.pk] = due - taken
    return +missing


def _take_from_orbit(fleet: Fleet, most: int, account: ledger.Account) -> int:
    if fleet.ships <= most:
        disband([fleet], to=account, reason=Reason.INVASION)
        return fleet.ships
    Fleet.objects.filter(pk=fleet.pk).update(gate_ships=min(fleet.gate_ships, fleet.ships - most))
    orbit = ledger.orbit(fleet.player_id)
    ledger.transfer(Asset.SHIPS, most, source=orbit, target=account, reason=Reason.INVASION, planet_id=fleet.planet_id)
    return most
