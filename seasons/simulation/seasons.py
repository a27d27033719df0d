"""Playing one season."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from battles.services.room import enter_room
from campaign.selectors.victory import VictoryProgress
from clans.selectors.clans import roster
from core import clock
from core.actions.current_season import require_season
from core.actions.jobs import run_due_jobs
from core.chance import draw
from core.models import Season
from seasons.ai.play import strategists
from seasons.creation import create_planned_season
from seasons.lifecycle import start_season
from seasons.plans import SeasonPlan
from seasons.simulation.customer import Customer
from seasons.simulation.matches import MatchPlayers
from seasons.simulation.reports import EARLY_TURN, Report, write_report

START = datetime(2030, 1, 7, 18, tzinfo=UTC)


def play_season(
    plan: SeasonPlan, *, turns: int, after_turn: Callable[[], None] = lambda: None, idle_from: int | None = None
) -> Report:
    """Play until the season is won or `turns` have passed, and audit it. Call it inside `scratch_site`.

    From the turn `idle_from`, one clan stays in the room but gives no orders.
    """
    early_leader = idle_clan = None
    with clock.manual(START) as time, _rare_collections():
        create_planned_season(plan=plan)
        season = start_season()
        if idle_from == 0:
            idle_clan = _idle_one_clan(season)
        run_due_jobs()
        match_players = MatchPlayers(time, season) if season.rules.fought_elsewhere else None
        customer = Customer() if season.rules.market.enabled and not match_players else None
        while season.next_turn_at and season.turn < turns:
            if idle_from == season.turn + 1:
                idle_clan = _idle_one_clan(season)
            if match_players:
                match_players.play_until_the_turn(season)
                season = require_season()
            if season.next_turn_at is None:
                break
            time.time = season.next_turn_at
            run_due_jobs()
            season = require_season()
            if season.turn == EARLY_TURN:
                early_leader = VictoryProgress(season).best_of()
            if customer:
                customer.visit(season)
            after_turn()
        return write_report(season, early_leader, idle_clan, customer)


def _idle_one_clan(season: Season) -> int:
    """Take the strategist from a clan drawn from the seed, and withdraw its offers to fight anywhere."""
    strategist = draw(list(strategists(season).order_by("clan__name_key")), season.seed, "idle clan")
    strategist.delete()
    for player in roster(strategist.clan_id):
        enter_room(player=player, autopilot=True)
    return strategist.clan_id


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Queries make so many short-lived objects that the collector would keep walking all the others."""
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
