"""A large turn's battles with nobody in person, fought and applied in groups, which share most of their queries."""

from battles.models import Battle, Seat
from battles.rules.stepping import autopilot_step
from battles.selectors.live import position_of
from battles.services.fighting import battle_timer, set_timer
from battles.services.progress import store_step
from battles.services.results import apply_results, seats_by_battle
from core.actions.giving_way import giving_way
from core.fast_queries.rows import read_rows
from core.processes.compute import compute_each


def set_timers(opened: list[tuple[Battle, list[Seat]]]) -> None:
    """For battles that have just begun. Those that people wait for go first."""
    unattended = []
    for battle, seats in opened:
        if battle.refereed or not all(seat.autopilot for seat in seats):
            set_timer(battle, seats)
        else:
            unattended.append(battle.pk)
    battle_timer.schedule_all(unattended)


@battle_timer.for_groups
def fight_together(battle_ids: list[int]) -> None:
    """Any that has been touched since it began, or is not decided in one step, goes back to its own timer."""
    battles, seats = read_rows(Battle, pk__in=battle_ids, revision=0), seats_by_battle(battle_ids)
    steps = compute_each(autopilot_step, [(position_of(battle), (), ()) for battle in battles], background=True)
    decided = []
    with giving_way():
        for battle, step in zip(battles, steps, strict=True):
            if store_step(battle, seats[battle.pk], step) and step.outcome:
                decided.append(battle.pk)
        for battle_id in sorted(set(battle_ids).difference(decided)):
            battle_timer.schedule(battle_id)
    with giving_way():
        apply_results(battle_ids=decided)
