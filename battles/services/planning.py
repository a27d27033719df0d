"""What a commander means to order this turn. Only its player can read it, and a run-out clock plays it."""

from django.db import transaction
from django.utils.translation import gettext as _

from battles import engine
from battles.models import Battle, PlannedOrders
from battles.refusals import cause_of
from battles.rules.planned_orders import still_possible
from battles.rules.stepping import Json
from battles.selectors.live import planned_orders, position_of, running_clocks
from battles.services.moves import forecast, own_commander, require_in_person, require_turn
from battles.services.progress import lock_battle
from battles.services.seats import require_open, seat_of
from clans.models import Player
from core import clock
from core.actions.refusals import Malformed, Refusal


@transaction.atomic
def plan_orders(*, player: Player, battle: Battle, turn: int, orders: list[Json], commander: int | None = None) -> Json:
    """Replace the commander's planned orders, all or none. The battle does not move, so nobody else hears of it."""
    battle = lock_battle(battle.pk)
    seat = seat_of(player, list(battle.seats.all()))
    require_turn(battle, turn)
    require_in_person(seat)
    if any("resign" in order for order in orders):
        raise Malformed("resign_not_planned", _("A vote to resign cannot be planned. Give it as an order."))
    state = position_of(battle).state()
    commander = own_commander(battle, seat, state, commander)
    shown = _shown(state, commander, orders)
    # From that moment the battle's job may be playing what it has read.
    if clock.now() >= min(battle.deadline, running_clocks(battle, [seat]).get(commander, battle.deadline)):
        raise Refusal("time_is_up", _("Your time for this turn is up."))
    PlannedOrders.objects.update_or_create(
        battle=battle, commander=commander, defaults={"turn": turn, "orders": orders}
    )
    return shown


def review_planned_orders(*, player: Player, battle: Battle, commander: int | None = None) -> Json:
    """The planned orders that a run-out clock would play now."""
    seat = seat_of(player, list(battle.seats.all()))
    require_open(battle)
    state = position_of(battle).state()
    commander = own_commander(battle, seat, state, commander)
    orders, obstacle = still_possible(state, commander, planned_orders(battle, [commander]).get(commander, []))
    return _shown(state, commander, orders, dropped=cause_of(obstacle, state.rules) if obstacle else None)


def _shown(state: engine.State, commander: int, orders: list[Json], dropped: str | None = None) -> Json:
    plan = {"turn": state.turn, "commander": commander, "orders": orders, "dropped": dropped}
    return plan | forecast(state, commander, orders)
