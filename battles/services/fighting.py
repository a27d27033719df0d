"""The job that moves a battle on: autopilots, clocks, the deadline, and at last the result."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction

from battles.matches.services.deadlines import advance_match, set_match_timer
from battles.models import Battle, Seat
from battles.rules.stepping import Json, autopilot_step
from battles.selectors.live import awaited, commanders_in_person, planned_orders, position_of, running_clocks
from battles.services.progress import lock_battle, store_step
from battles.services.results import apply_result
from battles.services.stopped_time import make_up_for_outage
from core import clock
from core.actions.jobs import job
from core.processes.compute import compute


@job("battle")
def battle_timer(battle_id: int) -> None:
    """Whoever changes a running battle sets this timer again, so a run that finds itself overtaken just stops."""
    battle = Battle.objects.filter(pk=battle_id, status=Battle.Status.RUNNING, paused_at=None).first()
    if battle is None:
        return
    if battle.refereed:
        # Stored by a release in which matches had no timer of their own.
        advance_match(battle_id=battle_id)
        return
    if _time_is_up(battle) and make_up_for_outage():
        battle_timer.schedule(battle_id)
        return
    if battle.outcome is None and not _step(battle):
        return
    if battle.outcome is not None and not battle.is_practice:
        apply_result(battle_id=battle_id)


@job("practice", queue="background", lease_seconds=60)
def unattended_practice(battle_id: int) -> None:
    """Nobody waits for a practice battle on autopilot, so it must not hold up those that people do wait for."""
    battle = Battle.objects.filter(pk=battle_id, status=Battle.Status.RUNNING).first()
    if battle is not None:
        _step(battle, background=True)


def set_timer(battle: Battle, seats: list[Seat]) -> None:
    """Look again when a clock or the deadline runs out, or at once if nobody is waited for."""
    if not battle.running:
        battle_timer.cancel(battle.pk)
    elif battle.refereed:
        set_match_timer(battle.match)
    elif battle.snapshot and awaited(battle, seats):
        battle_timer.schedule(battle.pk, min([battle.deadline, *running_clocks(battle, seats).values()]))
    elif battle.is_practice and all(seat.autopilot for seat in seats):
        unattended_practice.schedule(battle.pk)
    else:
        battle_timer.schedule(battle.pk)


def _time_is_up(battle: Battle) -> bool:
    return clock.now() >= min([battle.deadline, *map(datetime.fromisoformat, battle.clocks.values())])


def _step(battle: Battle, *, background: bool = False) -> bool:
    # Read after the battle: if a seat changes in between, the revision has risen and the step is dropped.
    seats, now = list(battle.seats.all()), clock.now()
    out_of_time = {commander for commander, ends_at in running_clocks(battle, seats).items() if ends_at <= now}
    overdue = now >= battle.deadline
    planned = _last_plans(battle, awaited(battle, seats) if overdue else out_of_time)
    changed = [seat for seat in seats if not seat.autopilot and _judge(battle, seat, out_of_time, planned, overdue)]
    in_person = commanders_in_person(battle, seats)
    position = position_of(battle)
    step = compute(autopilot_step, position, in_person, out_of_time & in_person, planned, background=background)
    with transaction.atomic():
        if not store_step(battle, seats, step):
            return False
        for seat in changed:
            seat.save(update_fields=["autopilot", "missed_turns", "last_missed_turn", "turns_in_person", "gave_orders"])
        if step.outcome is None:
            set_timer(battle, seats)
    return True


def _last_plans(battle: Battle, commanders: Collection[int]) -> dict[int, list[Json]]:
    """The lock waits for a plan that was accepted in the last instant."""
    if not commanders:
        return {}
    with transaction.atomic():
        lock_battle(battle.pk)
        return planned_orders(battle, commanders)


def _judge(battle: Battle, seat: Seat, out_of_time: set[int], planned: Collection[int], overdue: bool) -> bool:
    """A turn with planned orders was played in person. One without is missed, once however many commanders sat idle.

    Returns whether the seat changed.
    """
    own = set(battle.commanders_of(seat.player_id))
    played = own.intersection(planned)
    for _commander in played:
        seat.count_orders(end_turn=True)
    missed = seat.last_missed_turn != battle.turn and not out_of_time.isdisjoint(own - played)
    if overdue:
        seat.autopilot = True
    elif missed:
        seat.missed_turns, seat.last_missed_turn = seat.missed_turns + 1, battle.turn
        seat.autopilot = seat.missed_turns >= battle.rules.battle.missed_turn_limit
    return overdue or missed or bool(played)
