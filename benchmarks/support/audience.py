"""1,000 signed-in players have the map open, while orders come in, a war is declared and a turn falls."""

import asyncio
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count

import psutil
from django.db.models import F
from playwright.async_api import async_playwright

from accounts.services.tokens import issue_token
from benchmarks.support.measuring import at_most
from benchmarks.support.population import Size, populate
from benchmarks.support.tabs import (
    OpenTabs,
    RealTab,
    SimulatedTab,
    allow_sockets,
    close_tabs,
    cookie,
    fetch,
    open_tabs,
    order,
)
from briefing.live.readers import Reader, page_state
from campaign.models import Wallet
from campaign.services.treaties import offer_treaty
from clans.models import Clan, Player
from core.events import latest_event_id
from seasons.turns import run_turn_now
from tests.support.site import SiteProcess, session_key

SIZE = Size(planets=500, players=1000, clans=125)
TRADERS = 50
ORDERS_A_SECOND = 5
PAGES_A_SECOND = 2
SECONDS = 15
MOST_SLOWDOWN, MOST_MILLISECONDS, MOST_SECONDS = 2, 2, 2


@dataclass
class People:
    sessions: list[str]
    states: list[str]
    tokens: list[str]


def prepare() -> People:
    season = populate(SIZE)
    Wallet.objects.update(credits=10**6 + F("player"))  # No two top bars are alike.
    players = list(Player.objects.order_by("pk"))
    return People(
        sessions=[session_key(player) for player in players],
        states=[page_state(season, Reader(player.pk, player.clan_id, player.role)) for player in players],
        tokens=[issue_token(player=player)[1] for player in players[:TRADERS]],
    )


def measure(web: SiteProcess, people: People, *, use_database: Callable[[], None]) -> bool:
    allow_sockets()
    print(SIZE)
    with ThreadPoolExecutor(1, initializer=use_database) as database:
        return asyncio.run(_Scene(web, people, database).play())


class _Scene:
    def __init__(self, web: SiteProcess, people: People, database: ThreadPoolExecutor) -> None:
        self.url, self.server, self.people = web.url, psutil.Process(web.process.pid), people
        self.database, self.numbers = database, count()

    async def play(self) -> bool:
        watching, alike = await self.compare_with_chromium()
        quiet = await self.traffic()
        tabs, tasks = await self.open_tabs(watching, len(self.people.sessions))
        busy = await self.traffic()
        cost = (busy["cpu"] - quiet["cpu"]) * 1000 / len(tabs) / (SECONDS * ORDERS_A_SECOND)
        verdicts = [alike, at_most("ms of server time a tab for an order", cost, MOST_MILLISECONDS)]
        for name in ("page", "order"):
            label = f"the median {name}, {busy[name] * 1000:.0f} ms against {quiet[name] * 1000:.0f}"
            verdicts.append(at_most(label, busy[name] / quiet[name], MOST_SLOWDOWN))
        for name, work, text in (("a war", _declare_war, "went to war"), ("a turn", run_turn_now, "Turn 1<")):
            seconds, cost = await self.until_all_hear(tabs, work, text)
            verdicts.append(at_most(f"seconds until the last tab hears of {name}", seconds, MOST_SECONDS))
            verdicts.append(at_most(f"ms of server time a tab for {name}", cost, MOST_MILLISECONDS))
        close_tabs(tasks)
        return all(verdicts)

    async def compare_with_chromium(self) -> tuple[dict[str, object], bool]:
        """A real tab and a simulated one of the same player see the same events, and must ask for the same."""
        async with async_playwright() as playwright:
            await (real := RealTab()).open(playwright, self.url, self.people.sessions[0])
            (twin,), tasks = await self.open_tabs(real.watching, 1)
            for work in (self.order, self.order, lambda: self.in_database(_make_an_offer)):
                await work()
                await asyncio.sleep(3)
            close_tabs(tasks)
            await real.browser.close()
        print(f"Chromium asked for {dict(real.requests)}, and its simulated twin for {dict(twin.requests)}")
        return real.watching, real.requests == twin.requests

    async def open_tabs(self, watching: dict[str, object], number: int) -> OpenTabs:
        since = await self.in_database(lambda: latest_event_id(None))
        pages = zip(self.people.sessions[:number], self.people.states, strict=False)
        return await open_tabs(self.url, watching | {"since": since}, pages)

    async def traffic(self) -> dict[str, float]:
        """The median seconds of a page and of an order, and the server's CPU seconds."""

        async def steadily(request: Callable[[], object], a_second: int, offset: float) -> float:
            async def at(moment: float) -> float:
                await asyncio.sleep(moment)
                return await request()  # type: ignore[misc]

            return statistics.median(
                await asyncio.gather(*(at(offset + n / a_second) for n in range(SECONDS * a_second)))
            )

        before = self.cpu_seconds()
        order, page = await asyncio.gather(
            steadily(self.order, ORDERS_A_SECOND, 0), steadily(self.page, PAGES_A_SECOND, 0.05)
        )
        return {"order": order, "page": page, "cpu": self.cpu_seconds() - before}

    async def until_all_hear(
        self, tabs: list[SimulatedTab], work: Callable[[], object], text: str
    ) -> tuple[float, float]:
        for tab in tabs:
            tab.awaited, tab.heard_at = text, None
        await asyncio.sleep(2)
        await self.in_database(work)
        began, before = time.perf_counter(), self.cpu_seconds()
        async with asyncio.timeout(60):
            while not all(tab.heard_at for tab in tabs):
                await asyncio.sleep(0.05)
        return max(tab.heard_at or 0 for tab in tabs) - began, (self.cpu_seconds() - before) * 1000 / len(tabs)

    async def order(self) -> float:
        number = next(self.numbers)
        return await order(self.url, self.people.tokens[number % TRADERS], planet=1 + number * 7 % SIZE.planets)

    async def page(self) -> float:
        return await fetch(self.url, "/planets/1/", cookie(self.people.sessions[1]))

    async def in_database(self, work: Callable[[], object]) -> object:
        return await asyncio.get_running_loop().run_in_executor(self.database, work)

    def cpu_seconds(self) -> float:
        times = self.server.cpu_times()
        return times.user + times.system


def _make_an_offer() -> None:
    offer_treaty(player=Player.objects.get(pk=1), clan=Clan.objects.get(pk=50), kind="research")


def _declare_war() -> None:
    offer_treaty(player=Player.objects.get(pk=1), clan=Clan.objects.get(pk=60), kind="war")
