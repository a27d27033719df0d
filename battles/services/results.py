"""Applying a battle's result to the campaign, once."""

from battles import events
from battles.engine import Outcome
from battles.models import Battle, Seat, Side
from battles.services.closing import announce, close, end_if_won, free_planet, planet_of
from battles.services.progress import lock_battle
from battles.services.rewards import reward_players
from battles.services.structure_outcomes import carry_over_board
from campaign import ledger
from campaign.models import Fleet, Planet, Reason, Structure
from campaign.selectors.structures import in_site_order
from campaign.services.attacks import launch_attacks
from campaign.services.control import Cause, check_control
from campaign.services.fleets import disband
from campaign.services.shadow import recast_around
from campaign.services.structures import destroy_structure
from clans.models import Player
from core.actions.current_season import require_season
from core.actions.gate import ALWAYS, action
from core.events import EventKind, record
from core.fast_queries.rows import read_rows
from core.models import Season
from core.ruleset.structures import Kind


@action(when=ALWAYS)
def apply_result(*, battle_id: int) -> None:
    """Does nothing unless the battle is decided and still open. In a pause it waits for the season to go on."""
    battle = lock_battle(battle_id)
    if not battle.running or battle.outcome is None or battle.paused_at:
        return
    _finish(require_season(), battle, Outcome.model_validate(battle.outcome))


def _finish(season: Season, battle: Battle, outcome: Outcome) -> None:
    seats = read_rows(Seat, battle_id=battle.pk)
    players = {player.pk: player for player in read_rows(Player, pk__in=[seat.player_id for seat in seats])}
    for seat in seats:
        seat.player = players[seat.player_id]
    note_leavers(seats)
    walkover = Battle.Walkover.THROWN if _was_thrown(outcome) else ""
    close(battle, seats, Battle.Status.FINISHED, winner=outcome.winner, walkover=walkover)
    announce(result_event(battle), battle, seats)
    planet = planet_of(season, battle)

    structures = in_site_order(read_rows(Structure, planet_id=planet.pk))
    for structure in structures:
        structure.planet = planet
    carry_over_board(season, battle, outcome, seats, structures)
    for structure in structures:
        if structure.kind == Kind.DEFENCES and battle.kind == Battle.Kind.INVASION:
            destroy_structure(season, structure)
    free_planet(planet)
    if battle.opposition == Battle.Opposition.CHICKENS and outcome.winner == Side.ATTACKER:
        clear_chickens(planet)
    seated = [fleet for fleet in read_rows(Fleet, planet_id=planet.pk) if fleet.player_id in players]
    fleets = sorted(seated, key=lambda fleet: fleet.player_id)
    disband(fleets, to=ledger.battle(battle.pk), reason=Reason.INVASION)
    reward_players(season, battle, planet, seats)

    check_control(season, [planet], Cause.BATTLE)
    recast_around(season, planet)
    launch_attacks(season, planet)
    end_if_won(season)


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
