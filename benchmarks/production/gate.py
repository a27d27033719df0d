"""How long a turn, a result and a trade hold the gate on a large site, beside an action that does nothing.

The times are the gate's own, as `/metrics` reports them. One over each is the most that any number of processes can do.
"""

import os
import statistics
from collections.abc import Callable

from battles.models import Battle
from benchmarks.support.history import busy_site
from benchmarks.support.measuring import MOST_MEGABYTES, at_most, peak_megabytes
from benchmarks.support.population import LARGE
from benchmarks.support.sites import Site
from benchmarks.support.trading import Traders
from core.actions import gate
from core.actions.jobs import run_due_jobs
from market.models import Side
from seasons.turns import run_turn_now
from tests.support.world import under_gate

TURNS = 3
ACTIONS = 100


def main() -> bool:
    Site()
    busy_site(LARGE)
    report()
    return at_most("this process's peak in MB, doing a worker's jobs", peak_megabytes(os.getpid()), MOST_MEGABYTES)


def report() -> None:
    turns, results, before = [], [], Battle.objects.count()
    for _ in range(TURNS):
        turns += holds(run_turn_now)
        results += holds(run_due_jobs)
    battles, traders = Battle.objects.count() - before, Traders()
    seconds = {
        "an action that does nothing": holds(lambda: [under_gate(lambda season: None) for _ in range(ACTIONS)]),
        # Every other hold is that of the resting order.
        "an order that trades": holds(lambda: [traders.time_a_trade(side) for side in Side.values * ACTIONS])[1::2],
        "a battle's result": results,
        "a turn": turns,
    }
    print(f"{LARGE}, all in the battle room; {battles // TURNS} battles a turn")
    for label, times in seconds.items():
        median, longest = statistics.median(times), max(times)
        print(f"{label:<28}{median * 1000:8.1f} ms, at worst {longest * 1000:.0f}: up to {1 / median:.1f} a second")
    print(f"A turn and its results together hold the gate for {(sum(turns) + sum(results)) / TURNS:.1f} s.")


def holds(work: Callable[[], object]) -> list[float]:
    """The seconds of each trip through the gate that `work` makes."""
    seconds: list[float] = []
    gate.observers.append(seconds.append)
    work()
    gate.observers.pop()
    return seconds
