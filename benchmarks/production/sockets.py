"""How soon the last of 1,000 signed-in sockets hears of an event, beside a lone socket that has long been idle."""

import asyncio
import json
import resource
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from websockets.asyncio.client import ClientConnection, connect

from battles.events import TURN_ENDED
from benchmarks.support.measuring import MOST_MEGABYTES, at_most, peak_megabytes
from benchmarks.support.population import Size, populate
from benchmarks.support.sites import Site
from clans.models import Player
from core.events import latest_event_id, record
from core.web.sockets import Socket
from tests.support.site import session_key
from tests.support.world import under_gate

SIZE = Size(planets=200, players=1000, clans=125)
CONNECTING_AT_ONCE = 20
EVENTS = 10
# Between two rechecks, which would make up for a lost push, and far beyond every timeout of Redis.
IDLE_SECONDS = 0.6 * Socket.recheck_seconds
MOST_SECONDS = 1


class Crowd:
    def __init__(self, site: Site, url: str) -> None:
        self._url = f"ws{url.removeprefix('http')}/ws/events/"
        self._origin = url
        self._database = ThreadPoolExecutor(1, initializer=site.use)
        self._connecting = asyncio.Semaphore(CONNECTING_AT_ONCE)
        self.sockets: list[ClientConnection] = []

    async def join(self, key: str) -> None:
        cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={key}"}
        async with self._connecting:
            socket = await connect(
                self._url,
                origin=self._origin,
                additional_headers=cookie,
                ping_interval=None,
                proxy=None,
                open_timeout=60,
            )
            await socket.recv()
            self.sockets.append(socket)

    async def seconds_until_all_hear(self) -> float:
        """From before the action that records the event."""
        began = time.perf_counter()
        event_id = await asyncio.get_running_loop().run_in_executor(self._database, make_news)
        async with asyncio.timeout(60):
            for socket in self.sockets:
                while json.loads(await socket.recv())["latest"] < event_id:
                    pass
        return time.perf_counter() - began


def main() -> bool:
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, 4 * SIZE.players), hard_limit))
    site = Site()
    populate(SIZE)
    keys = [session_key(player) for player in Player.objects.all()]
    site.connection.inc_thread_sharing()
    with site.web() as web:
        idle, alone, together = asyncio.run(measure(Crowd(site, web.url), keys))
        megabytes = peak_megabytes(web.process.pid)
    print(f"median of {EVENTS} events: one socket {statistics.median(alone) * 1000:.0f} ms", end="; ")
    print(f"the last of {len(keys):,} {statistics.median(together) * 1000:.0f} ms")
    return all(
        [
            at_most(f"seconds for {len(keys):,} sockets, at worst", max(together), MOST_SECONDS),
            at_most(f"seconds for a socket that was idle for {IDLE_SECONDS:.0f}", idle, MOST_SECONDS),
            at_most("the web process's peak in MB", megabytes, MOST_MEGABYTES),
        ]
    )


async def measure(crowd: Crowd, keys: list[str]) -> tuple[float, list[float], list[float]]:
    await crowd.join(keys[0])
    await asyncio.sleep(IDLE_SECONDS)
    idle = await crowd.seconds_until_all_hear()
    alone = [await crowd.seconds_until_all_hear() for _ in range(EVENTS)]
    await asyncio.gather(*map(crowd.join, keys[1:]))
    together = []
    for _ in range(EVENTS):
        await asyncio.sleep(Socket.recheck_seconds / EVENTS)  # So that some events meet the rechecks.
        together.append(await crowd.seconds_until_all_hear())
    return idle, alone, together


def make_news() -> int:
    under_gate(lambda season: record(TURN_ENDED, turn=season.turn))
    return latest_event_id(None)
