"""Applying a battle's result to the campaign, once."""

from collections import defaultdict
from collections.abc import Collection
from typing import TypeVar

from battles import events
from battles.engine import Outcome
from battles.models import Battle, Seat, Side
from battles.services.closing import announce, end_if_won, free_planet, free_players, mark_closed
from battles.services.progress import lock_battles
from battles.services.rewards import Fought, reward_all
from battles.services.structure_outcomes import carry_over_board
from campaign import ledger
from campaign.models import Fleet, Planet, Reason, Structure
from campaign.selectors.structures import in_site_order
from campaign.services.attacks import launch_attacks
from campaign.services.control import Cause, check_control
from campaign.services.fleets import disband_to
from campaign.services.shadow import recast_around
from campaign.services.structures import destroy_structure
from clans.models import Clan, Player
from core.actions.current_season import require_season
from core.actions.gate import ALWAYS, action
from core.events import EventKind, record
from core.fast_queries.rows import read_rows
from core.models import Season
from core.ruleset.structures import Kind

Row = TypeVar("Row")


def apply_result(*, battle_id: int) -> None:
    apply_results(battle_ids=[battle_id])


@action(when=ALWAYS)
def apply_results(*, battle_ids: Collection[int]) -> None:
    """Apply those that are decided and still open, as one moment. In a pause they wait for the season to go on."""
    locked = lock_battles(battle_ids)
    if battles := [battle for battle in locked if battle.running and battle.outcome and not battle.paused_at]:
        _finish(require_season(), battles)


def seats_by_battle(battle_ids: Collection[int]) -> dict[int, list[Seat]]:
    return _grouped(read_rows(Seat, battle_id__in=battle_ids), "battle_id")


def _finish(season: Season, battles: list[Battle]) -> None:
    """No two of them share a planet or a player, so each step is taken for all of them at once."""
    fought = _read_around(season, battles)
    planets = [each.planet for each in fought]
    structures = _grouped(read_rows(Structure, planet_id__in=[planet.pk for planet in planets]), "planet_id")
    free_players([seat for each in fought for seat in each.seats])
    for battle, planet, seats in fought:
        _decide(season, battle, planet, seats, in_site_order(structures[planet.pk]))
    battle_at = {(each.planet.pk, seat.player_id): each.battle.pk for each in fought for seat in each.seats}
    in_orbit = read_rows(Fleet, planet_id__in=[planet.pk for planet in planets])
    seated = [fleet for fleet in in_orbit if (fleet.planet_id, fleet.player_id) in battle_at]
    seated.sort(key=lambda fleet: fleet.player_id)
    disband_to({it: ledger.battle(battle_at[it.planet_id, it.player_id]) for it in seated}, reason=Reason.INVASION)
    reward_all(season, fought)

    check_control(season, planets, Cause.BATTLE)
    recast_around(season, *planets)
    for planet in planets:
        launch_attacks(season, planet)
    end_if_won(season)


def _read_around(season: Season, battles: list[Battle]) -> list[Fought]:
    seats = seats_by_battle([battle.pk for battle in battles])
    player_ids = [seat.player_id for each in seats.values() for seat in each]
    players = {player.pk: player for player in read_rows(Player, pk__in=player_ids)}
    clans = {clan.pk: clan for clan in read_rows(Clan, pk__in={battle.attacking_clan_id or 0 for battle in battles})}
    planets = {planet.battle_id: planet for planet in read_rows(Planet, pk__in=[it.planet_id or 0 for it in battles])}
    for battle in battles:
        battle.attacking_clan = clans.get(battle.attacking_clan_id or 0)
        planets[battle.pk].season = season
        for seat in seats[battle.pk]:
            seat.player = players[seat.player_id]
    return [Fought(battle, planets[battle.pk], seats[battle.pk]) for battle in battles]


def _decide(season: Season, battle: Battle, planet: Planet, seats: list[Seat], structures: list[Structure]) -> None:
    """Close the battle, and leave its planet as the fighting left it."""
    outcome = Outcome.model_validate(battle.outcome)
    note_leavers(seats)
    walkover = Battle.Walkover.THROWN if _was_thrown(outcome) else ""
    mark_closed(battle, seats, Battle.Status.FINISHED, winner=outcome.winner, walkover=walkover)
    announce(result_event(battle), battle, seats)
    for structure in structures:
        structure.planet = planet
    carry_over_board(season, battle, outcome, seats, structures)
    for structure in structures:
        if structure.kind == Kind.DEFENCES and battle.kind == Battle.Kind.INVASION:
            destroy_structure(season, structure)
    free_planet(planet)
    if battle.opposition == Battle.Opposition.CHICKENS and outcome.winner == Side.ATTACKER:
        clear_chickens(planet)


def _grouped(rows: list[Row], column: str) -> dict[int, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, column)].append(row)
    return groups


def note_leavers(seats: list[Seat]) -> None:
    for seat in seats:
        seat.forfeit = not seat.player.is_active or seat.player.clan_id != seat.clan_id


def _was_thrown(outcome: Outcome) -> bool:
    return outcome.reason == "resigned" and not any(tally.losses for tally in outcome.commanders)


def result_event(battle: Battle) -> EventKind:
    if not battle.winner:
        return events.MATCH_DRAWN
    won = battle.winner == Side.ATTACKER
    if battle.attacking_clan_id is None:
        return events.INSURGENTS_WON if won else events.INSURGENTS_REPELLED
    return events.ATTACK_WON if won else events.ATTACK_REPELLED


def clear_chickens(planet: Planet) -> None:
    planet.chickens = False
    planet.save(update_fields=["chickens"])
    record(events.CHICKENS_CLEARED, planet=planet)
