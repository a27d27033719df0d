"""A referee's ruling: on an open match, or in the place of what a closed one ended in."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from battles import events as battle_events
from battles.matches import events
from battles.matches.models import Match, Ruling
from battles.matches.selectors.checks import require_result
from battles.matches.selectors.effects import Effect, Standing, amount_effects, structure_effect
from battles.matches.selectors.referees import check_referee, is_party
from battles.matches.selectors.surroundings import planets_around
from battles.matches.services.evidence import require_reason
from battles.matches.services.outcomes import Outcome, apply_outcome, checked_outcome, close_match, spend_ships
from battles.matches.services.progress import lock_match
from battles.matches.services.reversal import Reversal, take_back_ratings
from battles.models import Battle, Seat
from battles.services.closing import announce, call_off_battle, close, end_if_won
from battles.services.rewards import work_out_xp_and_rating
from campaign.models import Planet, Structure
from campaign.services.attacks import launch_attacks
from campaign.services.control import Cause, check_control
from campaign.services.shadow import recast_around
from clans.models import Player
from core.actions.current_season import current_season
from core.actions.gate import ALWAYS, action
from core.actions.idempotency import fingerprint
from core.actions.refusals import Malformed, Refusal
from core.admin.log import log_deed
from core.models import Season

ANNULLED: dict[str, Any] = {"winner": "", "outcome": None, "walkover": ""}


def preview_ruling(
    *, player: Player, battle_id: int, winner: str | None, destroyed: Collection[int] = (), forfeit: bool | None = None
) -> list[Effect]:
    """What the ruling would change. It is made and rolled back, so the preview cannot differ from it."""
    with transaction.atomic():
        effects = rule_on_match(
            player=player, battle_id=battle_id, winner=winner, reason="-", destroyed=destroyed, forfeit=forfeit
        )
        transaction.set_rollback(True)
    return effects


def effects_print(effects: list[Effect]) -> str:
    return fingerprint(repr(effects))


@action(when=ALWAYS)
def rule_on_match(
    *,
    player: Player,
    battle_id: int,
    winner: str | None,
    reason: str,
    destroyed: Collection[int] = (),
    forfeit: bool | None = None,
    previewed: str | None = None,
) -> list[Effect]:
    """Without a `winner`, annul the match. It goes by id, since it may belong to a past season.

    By default a forfeit that is upheld stays one. `previewed` is the `effects_print` of what the referee was shown.
    """
    match = lock_match(battle_id)
    check_referee(match, player)
    reason, outcome = require_reason(reason), _outcome(match, winner, destroyed, forfeit)
    battle, last = match.battle, match.rulings.last()
    wanted = outcome.columns(match) if outcome else ANNULLED
    upheld = not battle.running and wanted == _columns(battle)
    if upheld and last and (last.referee, last.reason) == (player, reason):
        return []
    own = is_party(match, player)
    announce(events.RULED_ON_OWN if own else events.RULED, battle, match.seats, referee=player)
    effects = [] if upheld else _carry_out(match, outcome, player)
    if previewed not in (None, effects_print(effects)):
        raise Refusal("preview_outdated", _("The ruling would now change something else. Look at its preview again."))
    Ruling.objects.create(
        match=match, referee=player, winner=winner or "", reason=reason, own_match=own, effects=effects
    )
    log_deed(player, gettext_lazy("Rule on a match"), about=battle, reason=reason, details=f"winner={winner or '-'}")
    return effects


def _outcome(match: Match, winner: str | None, destroyed: Collection[int], forfeit: bool | None) -> Outcome | None:
    if winner is None:
        if destroyed:
            raise Malformed("nothing_destroyed", _("An annulled match destroys nothing."))
        return None
    require_result(winner)
    if forfeit is None:
        forfeit = stands_as_forfeit(match) == winner
    return checked_outcome(match, winner, destroyed, forfeit=forfeit)


def stands_as_forfeit(match: Match) -> str | None:
    """The side that has won by forfeit, or is about to."""
    if not match.battle.running:
        return match.result if match.battle.walkover else None
    report = match.report
    return report.winner if report and report.is_forfeit else None


def _columns(battle: Battle) -> dict[str, object]:
    outcome = battle.outcome and {name: battle.outcome[name] for name in ("winner", "destroyed")}
    return {"winner": battle.winner, "outcome": outcome, "walkover": battle.walkover}


def _carry_out(match: Match, outcome: Outcome | None, referee: Player) -> list[Effect]:
    current, season = current_season(), match.battle.season
    assert season
    playing = current is not None and current == season and current.under_way
    season = current if current and playing else season
    before, notes = Standing.read(season, match), []
    if not playing:
        _correct_record(match, outcome, referee)
        notes.append({"kind": "record_only"})
    elif not match.battle.running:
        notes += _replace(season, match, outcome, referee)
    elif outcome:
        close_match(match, outcome, referee)
    else:
        call_off_battle(battle=match.battle)
    if playing and not season.under_way:
        notes.append({"kind": "season_ends"})
    return [*before.effects_until(Standing.read(season, match)), *notes]


def _replace(season: Season, match: Match, outcome: Outcome | None, referee: Player) -> list[Effect]:
    """Returns what could not be set right."""
    announce(events.TAKEN_BACK, match.battle, match.seats)
    reversal, missing = Reversal(season, match), Counter[int]()
    reversal.take_back()
    if outcome:
        missing = spend_ships(season, match, reversal.planet, reversal.ships_spent)
        apply_outcome(season, match, outcome, referee, spared=reversal.altered, before_control=reversal.collect)
    else:
        _annul(season, match, reversal, referee)
    reversal.finish()
    launch_attacks(season, reversal.planet)
    end_if_won(season)
    altered = Structure.objects.filter(pk__in=reversal.altered).order_by("pk").values()
    return [
        *amount_effects("influence_not_collected", +reversal.influence_owed),
        *amount_effects("influence_not_returned", -reversal.influence_owed),
        *amount_effects("ships_not_collected", reversal.ships_owed + missing),
        *(structure_effect("altered", row) for row in altered),
    ]


def _annul(season: Season, match: Match, reversal: Reversal, referee: Player) -> None:
    reversal.return_ships()
    match.changes = {}
    close(match.battle, match.seats, Battle.Status.CALLED_OFF, referee=referee, **ANNULLED)
    announce(battle_events.BATTLE_CALLED_OFF, match.battle, match.seats)
    if reversal.shadows_restored and not any(reversal.influence_owed.values()):
        around = Planet.objects.filter(pk__in=planets_around(season, match)).order_by("number")
        check_control(season, list(around), Cause.RULING)
    else:
        planet = Planet.objects.get(pk=reversal.planet.pk)
        check_control(season, [planet], Cause.RULING)
        recast_around(season, planet)


def _correct_record(match: Match, outcome: Outcome | None, referee: Player) -> None:
    """The galaxy of an ended season is history. The seats keep what they were paid, and get new ratings."""
    battle, seats = match.battle, match.seats
    take_back_ratings(match)
    columns = outcome.columns(match) if outcome else ANNULLED
    if outcome:
        columns["outcome"] = outcome.document | {"after_the_end": True}
    close(battle, seats, Battle.Status.FINISHED if outcome else Battle.Status.CALLED_OFF, referee=referee, **columns)
    if outcome:
        work_out_xp_and_rating(battle, seats)
    Seat.objects.bulk_update(seats, ["rating_change"])
    for seat in seats:
        Player.objects.filter(pk=seat.player_id).update(rating=F("rating") + (seat.rating_change or 0))
