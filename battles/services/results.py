"""Applying a battle's result to the campaign, once."""

from collections.abc import Callable, Collection

from django.utils.translation import gettext as _

from battles import events
from battles.engine import Outcome
from battles.models import Battle, Seat, Side
from battles.services.closing import announce, close, end_if_won, free_planet, planet_of, require_running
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
from core import clock
from core.actions.current_season import require_season
from core.actions.gate import ALWAYS, action, require_state
from core.actions.refusals import Forbidden, Malformed, Refusal
from core.events import EventKind, record
from core.fast_queries.rows import read_rows
from core.models import Season
from core.ruleset.structures import Kind

REFEREE_PERMISSION = "battles.report_battle"


@action(when=ALWAYS)
def apply_result(*, battle_id: int) -> None:
    """Does nothing unless the battle is decided and still open. In a pause it waits for the season to go on."""
    battle = lock_battle(battle_id)
    if not battle.running or battle.outcome is None or battle.paused_at:
        return
    season, outcome = require_season(), Outcome.model_validate(battle.outcome)
    _finish(
        season,
        battle,
        outcome.winner,
        lambda seats, structures: carry_over_board(season, battle, outcome, seats, structures),
        walkover=Battle.Walkover.THROWN if _was_thrown(outcome) else "",
    )


@action(when=ALWAYS)
def report_result(*, player: Player, battle: Battle, winner: str, destroyed: Collection[int] = ()) -> Battle:
    """A referee's result, with the ids of the structures destroyed. The same report again changes nothing."""
    require_referee(player)
    if winner not in Side.values:
        raise Malformed("unknown_side", _("The winner is the attacker or the defender."))
    battle = lock_battle(battle.pk)
    if not battle.refereed:
        raise Refusal("not_refereed", _("This battle is fought on the site, so it needs no report."))
    report = {"winner": winner, "destroyed": sorted(set(destroyed))}
    if battle.status == Battle.Status.FINISHED:
        if battle.outcome != report:
            raise Refusal("already_reported", _("Another result has already been reported for this battle."))
        return battle
    require_running(battle)
    season = require_season()
    require_state(season)
    if clock.now() >= battle.deadline:
        raise Refusal("past_deadline", _("The battle's deadline has passed."))
    if unknown := set(destroyed) - {structure.pk for structure in reportable_structures(battle)}:
        message = _("Structure %(id)s is not one that can be destroyed on this planet.")
        raise Refusal("unknown_structure", message, id=min(unknown))

    def destroy_reported(seats: list[Seat], structures: list[Structure]) -> None:
        for structure in structures:
            if structure.pk in destroyed:
                destroy_structure(season, structure)

    _finish(season, battle, winner, destroy_reported, outcome=report, referee=player)
    return battle


def require_referee(player: Player) -> None:
    if not player.has_perm(REFEREE_PERMISSION):
        raise Forbidden("not_a_referee", _("Only a referee can report a result."))


def reportable_structures(battle: Battle) -> list[Structure]:
    """What a referee may report as destroyed. The defences are in orbit, and fall to the invasion itself."""
    standing = Structure.objects.filter(planet=battle.planet_id or 0, health_percent__gt=0, site__isnull=False)
    return in_site_order(standing)


def _finish(
    season: Season, battle: Battle, winner: str, damage: Callable[[list[Seat], list[Structure]], None], **notes: object
) -> None:
    """`notes` are stored on the battle first. With `walkover` among them, it pays as a thrown or forfeited one."""
    seats = read_rows(Seat, battle_id=battle.pk)
    players = {player.pk: player for player in read_rows(Player, pk__in=[seat.player_id for seat in seats])}
    for seat in seats:
        seat.player = players[seat.player_id]
        seat.forfeit = not seat.player.is_active or seat.player.clan_id != seat.clan_id
    close(battle, seats, Battle.Status.FINISHED, winner=winner, **notes)
    announce(_result_event(battle), battle, seats)
    planet = planet_of(season, battle)

    structures = in_site_order(read_rows(Structure, planet_id=planet.pk))
    for structure in structures:
        structure.planet = planet
    damage(seats, structures)
    for structure in structures:
        if structure.kind == Kind.DEFENCES and battle.kind == Battle.Kind.INVASION:
            destroy_structure(season, structure)
    free_planet(planet)
    if battle.opposition == Battle.Opposition.CHICKENS and winner == Side.ATTACKER:
        _clear_chickens(planet)
    seated = [fleet for fleet in read_rows(Fleet, planet_id=planet.pk) if fleet.player_id in players]
    fleets = sorted(seated, key=lambda fleet: fleet.player_id)
    disband(fleets, to=ledger.battle(battle.pk), reason=Reason.INVASION)
    reward_players(season, battle, planet, seats)

    check_control(season, [planet], Cause.BATTLE)
    recast_around(season, planet)
    launch_attacks(season, planet)
    end_if_won(season)


def _was_thrown(outcome: Outcome) -> bool:
    return outcome.reason == "resigned" and not any(tally.losses for tally in outcome.commanders)


def _result_event(battle: Battle) -> EventKind:
    won = battle.winner == Side.ATTACKER
    if battle.attacking_clan_id is None:
        return events.INSURGENTS_WON if won else events.INSURGENTS_REPELLED
    return events.ATTACK_WON if won else events.ATTACK_REPELLED


def _clear_chickens(planet: Planet) -> None:
    planet.chickens = False
    planet.save(update_fields=["chickens"])
    record(events.CHICKENS_CLEARED, planet=planet)
