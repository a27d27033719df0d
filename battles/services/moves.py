"""A player's orders. They lock only their battle."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from battles import engine
from battles.models import Battle, Seat
from battles.refusals import SENTENCES, refusing_illegal_orders
from battles.rules.stepping import Json, frame, step_to
from battles.selectors.live import commanders_in_person, position_of
from battles.services.fighting import set_timer
from battles.services.progress import lock_battle, store_step
from battles.services.seats import require_open, seat_of
from clans.models import Player
from core.actions.refusals import Forbidden, Malformed, Refusal


@transaction.atomic
def give_orders(
    *, player: Player, battle: Battle, turn: int, orders: Any, end_turn: bool, commander: int | None = None
) -> Battle:
    """All or none. Without `commander`, they are for the player's first one that has not ended the turn.

    They take the place of what that commander had planned.
    """
    battle = lock_battle(battle.pk)
    seats = list(battle.seats.all())
    seat = seat_of(player, seats)
    require_turn(battle, turn)
    moving = end_turn or not _only_votes(orders)
    if moving:
        require_in_person(seat)

    state = position_of(battle).state()
    commander = own_commander(battle, seat, state, commander)
    happenings: list[Json] = []
    with refusing_illegal_orders(state.rules, orders):
        entry = engine.play(state, commander, orders, end_turn, happenings)
    if not orders and not end_turn:
        return battle
    if moving:
        battle.planned_orders.filter(commander=commander).delete()
    if end_turn or not seat.gave_orders:
        seat.count_orders(end_turn=end_turn)
        seat.save(update_fields=["turns_in_person", "missed_turns", "gave_orders"])
    store_step(battle, seats, step_to(state, commanders_in_person(battle, seats), [entry], [frame(state, happenings)]))
    set_timer(battle, seats)
    return battle


def preview_orders(*, player: Player, battle: Battle, orders: Any = (), commander: int | None = None) -> Json:
    """The board and shop after these orders, and what ending the turn would then do. No dice are rolled."""
    seat = seat_of(player, list(battle.seats.all()))
    require_open(battle)
    state = position_of(battle).state()
    return forecast(state, own_commander(battle, seat, state, commander), orders)


def forecast(state: engine.State, commander: int, orders: Any) -> Json:
    trial = state.blind_copy()
    with refusing_illegal_orders(trial.rules, orders):
        ending = engine.preview(trial, commander, orders)
        if orders:
            engine.play(trial, commander, orders)
        return {**ending, "planned": engine.view(trial), "options": engine.options(trial, commander)}


def require_turn(battle: Battle, turn: int) -> None:
    require_open(battle)
    if battle.paused_at:
        raise Refusal("season_paused", _("The season is paused."))
    if turn != battle.turn:
        message = _("These orders are for turn %(given)s, but the battle is at turn %(turn)s.")
        raise Refusal("stale_turn", message, given=turn, turn=battle.turn)


def require_in_person(seat: Seat) -> None:
    if seat.autopilot:
        raise Refusal("on_autopilot", _("The autopilot has your seat. Take over first."))


def own_commander(battle: Battle, seat: Seat, state: engine.State, wanted: int | None) -> int:
    own = battle.commanders_of(seat.player_id)
    if wanted is None:
        return next((commander for commander in own if commander in engine.waiting(state)), own[0])
    if not 0 <= wanted < len(state.commanders):
        raise Malformed("unknown_commander", SENTENCES["unknown_commander"])
    if wanted not in own:
        raise Forbidden("not_your_commander", _("That commander is not yours."))
    return wanted


def _only_votes(orders: Any) -> bool:
    """A player on autopilot may still agree to resign."""
    return isinstance(orders, list) and all(isinstance(order, dict) and "resign" in order for order in orders)
