"""A player's orders. They lock only their battle."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from battles import engine
from battles.models import Battle, Seat
from battles.refusals import refusing_illegal_orders
from battles.rules.stepping import Json, frame, step_to
from battles.selectors.live import commanders_in_person, position_of
from battles.services.fighting import set_timer
from battles.services.progress import lock_battle, store_step
from battles.services.seats import require_open, seat_of
from clans.models import Player
from core.actions.refusals import Forbidden, Refusal


@transaction.atomic
def give_orders(
    *, player: Player, battle: Battle, turn: int, orders: Any, end_turn: bool, commander: int | None = None
) -> Battle:
    """All or none. Without `commander`, they are for the player's first one that has not ended the turn."""
    battle = lock_battle(battle.pk)
    seats = list(battle.seats.all())
    seat = seat_of(player, seats)
    require_open(battle)
    if battle.paused_at:
        raise Refusal("season_paused", _("The season is paused."))
    if turn != battle.turn:
        message = _("These orders are for turn %(given)s, but the battle is at turn %(turn)s.")
        raise Refusal("stale_turn", message, given=turn, turn=battle.turn)
    if seat.autopilot and (end_turn or not _only_votes(orders)):
        raise Refusal("on_autopilot", _("The autopilot has your seat. Take over first."))

    state = position_of(battle).state()
    happenings: list[Json] = []
    with refusing_illegal_orders(state.rules, orders):
        entry = engine.play(state, _own_commander(battle, seat, state, commander), orders, end_turn, happenings)
    if not orders and not end_turn:
        return battle
    if end_turn:
        seat.turns_in_person, seat.missed_turns = seat.turns_in_person + 1, 0
    if end_turn or not seat.gave_orders:
        seat.gave_orders = True
        seat.save(update_fields=["turns_in_person", "missed_turns", "gave_orders"])
    store_step(battle, seats, step_to(state, commanders_in_person(battle, seats), [entry], [frame(state, happenings)]))
    set_timer(battle, seats)
    return battle


def preview_orders(*, player: Player, battle: Battle, orders: Any = (), commander: int | None = None) -> Json:
    """The board and shop after these orders, and what ending the turn would then do. No dice are rolled."""
    seat = seat_of(player, list(battle.seats.all()))
    require_open(battle)
    trial = position_of(battle).state().blind_copy()
    commander = _own_commander(battle, seat, trial, commander)
    with refusing_illegal_orders(trial.rules, orders):
        ending = engine.preview(trial, commander, orders)
        if orders:
            engine.play(trial, commander, orders)
        return {**ending, "planned": engine.view(trial), "options": engine.options(trial, commander)}


def _own_commander(battle: Battle, seat: Seat, state: engine.State, wanted: int | None) -> int:
    own = battle.commanders_of(seat.player_id)
    if wanted is None:
        return next((commander for commander in own if commander in engine.waiting(state)), own[0])
    if wanted not in own and 0 <= wanted < len(state.commanders):
        raise Forbidden("not_your_commander", _("That commander is not yours."))
    return wanted


def _only_votes(orders: Any) -> bool:
    """A player on autopilot may still agree to resign."""
    return isinstance(orders, list) and all(isinstance(order, dict) and "resign" in order for order in orders)
