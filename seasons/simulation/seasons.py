"""Playing one season."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from campaign.selectors.victory import VictoryProgress
from core import clock
from core.actions.current_season import require_season
from core.actions.jobs import run_due_jobs
from seasons.creation import create_planned_season
from seasons.lifecycle import start_season
from seasons.plans import SeasonPlan
from seasons.simulation.reports import EARLY_TURN, Report, write_report

START = datetime(2030, 1, 7, 18, tzinfo=UTC)


def play_season(plan: SeasonPlan, *, turns: int, after_turn: Callable[[], None] = lambda: None) -> Report:
    """Play until the season is won or `turns` have passed, and audit it. Call it inside `scratch_site`."""
    early_leader = None
    with clock.manual(START) as time, _rare_collections():
        create_planned_season(plan=plan)
        season = start_season()
        run_due_jobs()
        while season.next_turn_at and season.turn < turns:
            time.time = season.next_turn_at
            run_due_jobs()
            season = require_season()
            if season.turn == EARLY_TURN:
                early_leader = VictoryProgress(season).best_of()
            after_turn()
        return write_report(season, early_leader)


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Queries make so many short-lived objects that the collector would keep walking all the others."""
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
