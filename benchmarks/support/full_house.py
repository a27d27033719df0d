"""A turn falls on the largest galaxy, with everybody in the battle room, while people trade and read.

The first release plays it without tabs, since it cannot carry them. This checkout plays it without and with 1,000.
"""

import asyncio
import json
import os
import re
import tempfile
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass, field
from itertools import count
from pathlib import Path

from playwright.async_api import async_playwright

from battles.models import Battle
from benchmarks.support import full_house_site
from benchmarks.support.history import analyse
from benchmarks.support.measuring import at_most
from benchmarks.support.population import Size
from benchmarks.support.tabs import OpenTabs, RealTab, allow_sockets, close_tabs, cookie, fetch, open_tabs, order
from benchmarks.support.versions import VersionedSite, export_first_release
from briefing.live.readers import Reader, page_state
from clans.models import Player
from core import clock
from core.actions import gate, jobs
from core.actions.current_season import require_season
from core.events import latest_event_id
from core.models import Season
from seasons.turns import turn_timer
from tests.support.site import ROOT

SIZE = Size(planets=5000, players=2000, clans=250)
ORDERS_A_SECOND, PAGES_A_SECOND = 5, 2
PAGES = ("/planets/{planet}/", "/", "/planets/{planet}/", "/battles/")
LONGEST_HOLD_SECONDS, SHARE_OF_RELEASE, SLOWEST_SECONDS = 0.5, 1 / 3, 1


@dataclass
class Figures:
    battles: int = 0
    # From the turn's commit to the last result.
    results_seconds: float = 0
    seconds: dict[str, list[float]] = field(default_factory=lambda: {"orders": [], "pages": []})
    errors: list[str] = field(default_factory=list)

    def percentile(self, name: str, share: float) -> float:
        return sorted(self.seconds[name])[int(len(self.seconds[name]) * share)]

    def __str__(self) -> str:
        waits = ", ".join(
            f"{len(times)} {name} with a median of {self.percentile(name, 0.5):.2f} s "
            f"and a 99th percentile of {self.percentile(name, 0.99):.2f} s"
            for name, times in self.seconds.items()
        )
        return f"{self.battles} results in {self.results_seconds:.1f} s; {waits}; {len(self.errors)} errors"


def measure(new_services: Callable[[], dict[str, str]]) -> bool:
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"  # Its few queries are quick.
    jobs.send_to_workers(False)
    allow_sockets()
    print(SIZE)
    with tempfile.TemporaryDirectory() as scratch:
        released = VersionedSite(export_first_release(Path(scratch, "release")), Path(scratch, "then"), new_services())
        print("The first release, no tabs:", before := play(released, with_tabs=False))
        unwatched = VersionedSite(ROOT, Path(scratch, "unwatched"), new_services())
        print(
            "This checkout, no tabs:", play(unwatched, with_tabs=False), f"; longest hold {longest_hold(unwatched)} s"
        )
        site = VersionedSite(ROOT, Path(scratch, "now"), new_services())
        print("This checkout, 1,000 tabs:", now := play(site, with_tabs=True), *now.errors[:3])
        hold = longest_hold(site)
    share = now.results_seconds / before.results_seconds
    print(f"For each result, that is {share * before.battles / now.battles:.2f} of the first release's time.")
    return all(
        [
            at_most("seconds of the longest hold", hold, LONGEST_HOLD_SECONDS),
            at_most("the time for all results, against the first release's", share, SHARE_OF_RELEASE),
            *(at_most(f"99th percentile of {it}", now.percentile(it, 0.99), SLOWEST_SECONDS) for it in now.seconds),
            at_most("errors", len(now.errors), 0),
        ]
    )


def longest_hold(site: VersionedSite) -> float:
    """The gate logs only its long holds."""
    return max(map(float, re.findall(r"held the gate for ([\d.]+) s", site.log)), default=gate.LONG_HOLD_SECONDS)


def play(site: VersionedSite, *, with_tabs: bool) -> Figures:
    people = json.loads(site.run_script(full_house_site.__file__, *astuple(SIZE)))
    with site.running() as url:
        return asyncio.run(_Scene(site, url, **people).play(with_tabs))


@dataclass
class _Scene:
    site: VersionedSite
    url: str
    sessions: list[str]
    tokens: list[str]
    figures: Figures = field(default_factory=Figures)

    async def play(self, with_tabs: bool) -> Figures:
        self.site.connect()
        if self.site.services:
            analyse()
        for number in range(len(PAGES)):
            await self.page(number)
        tasks = (await self.open_tabs())[1] if with_tabs else []
        await asyncio.sleep(3)
        turn = asyncio.create_task(self.turn())
        await asyncio.gather(
            self.steadily("orders", self.order, ORDERS_A_SECOND, turn),
            self.steadily("pages", self.page, PAGES_A_SECOND, turn),
            turn,
        )
        close_tabs(tasks)
        return self.figures

    async def open_tabs(self) -> OpenTabs:
        async with async_playwright() as playwright:
            await (real := RealTab()).open(playwright, self.url, self.sessions[0])
            await real.browser.close()
        season, players = require_season(), Player.objects.order_by("pk").values_list("pk", "clan", "role")
        states = (page_state(season, Reader(*player)) for player in players)
        watching = real.watching | {"since": latest_event_id(None)}
        return await open_tabs(self.url, watching, zip(self.sessions, states, strict=False))

    async def turn(self) -> None:
        Season.objects.update(next_turn_at=clock.now())
        turn_timer.schedule(1)
        async with asyncio.timeout(600):
            while not Battle.objects.exists():
                await asyncio.sleep(0.1)
            began = time.perf_counter()
            while Battle.objects.filter(season=1, status=Battle.Status.RUNNING).exists():
                await asyncio.sleep(0.1)
        self.figures.results_seconds, self.figures.battles = time.perf_counter() - began, Battle.objects.count()

    async def steadily(self, name: str, request: Callable, a_second: int, until: asyncio.Task[None]) -> None:
        """Nobody waits for another's answer."""

        async def once(number: int) -> None:
            try:
                self.figures.seconds[name].append(await request(number))
            except (RuntimeError, OSError) as error:
                self.figures.errors.append(repr(error))

        async with asyncio.TaskGroup() as requests:
            for number in count():
                requests.create_task(once(number))
                if (await asyncio.wait([until], timeout=1 / a_second))[0]:
                    break

    async def order(self, number: int) -> float:
        return await order(self.url, self.tokens[number % len(self.tokens)], planet=1 + number * 37 % SIZE.planets)

    async def page(self, number: int) -> float:
        path = PAGES[number % len(PAGES)].format(planet=1 + number * 41 % SIZE.planets)
        return await fetch(self.url, path, cookie(self.sessions[number % len(self.sessions)]))
