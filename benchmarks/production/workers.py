"""Two workers beside one, each of one process, on the battles of a turn. It needs two idle cores."""

import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import redis

from battles.models import Battle
from benchmarks.support.history import analyse
from benchmarks.support.measuring import MOST_MEGABYTES, at_least, at_most, peak_megabytes
from benchmarks.support.population import Size, fill_room, populate
from benchmarks.support.sites import Site
from core.actions.jobs import send_due_jobs
from seasons.turns import run_turn_now
from tests.support.site import SiteProcess, wait_until

SIZE = Size(planets=500, players=600, clans=75)
ROUNDS = 3
LEAST_RATIO = 1.6


def main() -> bool:
    site = Site()
    fill_room(populate(SIZE))
    rates: dict[int, list[float]] = {1: [], 2: []}
    megabytes = 0.0
    for count in list(rates) * ROUNDS:
        run_turn_now()
        analyse()
        with idle_workers(site, count) as workers:
            rates[count].append(battles_a_second())
            megabytes = max(megabytes, *(peak_megabytes(child.pid) for each in workers for child in each.children()))
    print(f"{SIZE}; {Battle.objects.count() // (2 * ROUNDS)} battles a turn")
    for count, rounds in rates.items():
        print(f"{count} working: {', '.join(f'{rate:.1f}' for rate in rounds)} battles a second")
    ratio = statistics.median(two / one for one, two in zip(rates[1], rates[2], strict=True))
    return all(
        [at_least("two against one", ratio, LEAST_RATIO), at_most("a worker's peak in MB", megabytes, MOST_MEGABYTES)]
    )


@contextmanager
def idle_workers(site: Site, count: int) -> Iterator[list[SiteProcess]]:
    with redis.Redis.from_url(site.redis_url) as broker, ExitStack() as stack:
        workers = [stack.enter_context(site.running("worker", "--processes", 1)) for _ in range(count)]
        wait_until(lambda: sum(client["cmd"] == "brpop" for client in broker.client_list()) == count, what="workers")
        yield workers


def battles_a_second() -> float:
    running = Battle.objects.filter(status=Battle.Status.RUNNING)
    backlog, began = running.count(), time.perf_counter()
    send_due_jobs()
    wait_until(lambda: not running.exists(), what="the last result")
    return backlog / (time.perf_counter() - began)
