"""Who plays a seat: its player, or the autopilot."""

from django.db import transaction
from django.utils.translation import gettext as _

from battles.models import Battle, Seat
from battles.rules.stepping import step_to
from battles.selectors.live import commanders_in_person, position_of
from battles.services.closing import require_running
from battles.services.fighting import set_timer
from battles.services.progress import lock_battle, store_change, store_step
from clans.models import Player
from core import clock
from core.actions.refusals import Forbidden, Refusal


@transaction.atomic
def set_autopilot(*, player: Player, battle: Battle, autopilot: bool) -> Battle:
    """Hand the player's commanders to the autopilot, or take them over."""
    battle = lock_battle(battle.pk)
    seats = list(battle.seats.all())
    seat = seat_of(player, seats)
    require_open(battle)
    if not autopilot and (battle.paused_at or clock.now()) >= battle.deadline:
        raise Refusal("past_deadline", _("The battle's deadline has passed."))
    if seat.autopilot != autopilot:
        _reseat(battle, seats, [seat], autopilot=autopilot)
    return battle


@transaction.atomic
def abandon_seats(player: Player) -> None:
    """For an account that is being closed: the autopilot finishes its battles."""
    in_person = Seat.objects.filter(player=player, autopilot=False, battle__status=Battle.Status.RUNNING)
    for battle_id in in_person.filter(battle__refereed=False).order_by("battle_id").values_list("battle_id", flat=True):
        battle = lock_battle(battle_id)
        if battle.running and battle.outcome is None:
            seats = list(battle.seats.all())
            _reseat(battle, seats, [seat_of(player, seats)], autopilot=True)


@transaction.atomic
def finish_on_autopilot(*, battle: Battle) -> None:
    """Bring the deadline forward to now, so that nobody can take over again."""
    battle = lock_battle(battle.pk)
    require_open(battle)
    seats = list(battle.seats.all())
    store_change(battle, seats, deadline=min(battle.deadline, battle.paused_at or clock.now()))
    _reseat(battle, seats, seats, autopilot=True)


def seat_of(player: Player, seats: list[Seat]) -> Seat:
    for seat in seats:
        if seat.player_id == player.pk:
            return seat
    raise Forbidden("spectator", _("You are only watching this battle."))


def require_open(battle: Battle) -> None:
    require_running(battle)
    if battle.refereed:
        raise Refusal("refereed", _("This battle is fought in another game, and a referee reports it."))
    if battle.outcome is not None:
        raise Refusal("battle_over", _("The battle is over."))


def _reseat(battle: Battle, seats: list[Seat], changing: list[Seat], *, autopilot: bool) -> None:
    for seat in changing:
        seat.autopilot, seat.missed_turns = autopilot, 0
        seat.save(update_fields=["autopilot", "missed_turns"])
    store_step(battle, seats, step_to(position_of(battle).state(), commanders_in_person(battle, seats), [], []))
    set_timer(battle, seats)
